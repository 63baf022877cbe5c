// Work outlives a resize, a link, a reload and the engine.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { desktop, phone } from "./harness.js";
import { assertNear, middle, moving, scenario, site } from "./scenario.js";

scenario("a resize seeds an untouched preset again, and leaves work as it is", desktop, async (user, page) => {
  await user.choose("Pulsar");
  await page.setViewportSize({ width: 960, height: 480 });
  await user.expectText("extent", /^80×60 torus$/);
  assertNear(middle((await user.look()).lit), [320, 240], 8);
  await user.drag([20, 20], [36, 20]);
  await user.press("Step", 3);
  await page.mouse.click(620, 460);
  await page.setViewportSize({ width: 720, height: 800 });
  await page.waitForFunction(() => document.getElementById("canvas").width === 400);
  await page.fill("#cell-size", "20");
  assert.deepEqual([await user.counters(), await user.text("extent")], [[3, 52], "80×60 torus"]);
});

scenario("a link opens paused, as the same world, in another window", desktop, async (user, page) => {
  await user.choose("Glider");
  await user.setRule("B36/S23");
  await user.goTo("196"); // when it lies across the corner
  await user.settle();
  await user.press("Copy link");
  await user.expectText("message", /copied/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const friend = await site.visit({ ...phone, reducedMotion: "no-preference" }, link);
  const shown = [await friend.counters(), await friend.text("play"), await friend.text("extent"), await friend.page.inputValue("#rule")];
  assert.deepEqual(shown, [[196, 5], "Play", "100×100 torus", "B36/S23"]);
  await friend.keys("n", "n", "n", "n");
  await friend.expectCounters(200, 5);

  await friend.page.evaluate((link) => (location.href = link.slice(0, -9)), link);
  await friend.expectText("message", /cut short/);
  await friend.page.evaluate(() => (location.hash = "pattern=<b>bold</b>"));
  await friend.expectText("message", /link was not opened.*<b>bold/);
  await friend.expectCounters(200, 5);
  await friend.leave();
});

scenario("Reload and Back give the latest work, which the address names", desktop, async (user, page) => {
  const first = page.url();
  await page.mouse.click(20, 20);
  const drawn = await user.nextAddress(first);
  await page.reload();
  await user.ready();
  assert.deepEqual([await user.counters(), await page.isDisabled("#undo")], [[0, 6], true]);

  await page.evaluate(() => (location.hash = "pattern=Acorn"));
  await user.expectCounters(0, 7);
  await page.goBack();
  await user.expectCounters(0, 6);
  assert.equal(page.url(), drawn);
  await page.goto("about:blank");
  await page.goBack();
  await user.ready();
  await user.expectCounters(0, 6);
}, `${site.address}#pattern=Glider`);

scenario("an engine that is dead or stuck starts again from the last board", desktop, async (user, page) => {
  const first = page.url();
  await page.mouse.click(20, 20);
  await user.nextAddress(first);
  await page.workers()[0].evaluate(() => void setTimeout(() => { throw new Error("out of memory"); }));
  await user.expectText("message", /engine stopped.*out of memory.*started again/);
  await user.expectCounters(0, 6);
  await user.stallAt("step");
  await user.press("Step");
  await user.press("Stop");
  await user.press("Restart");
  await user.expectCounters(0, 6);
  await user.goTo("1");
  await user.expectCounters(1, 5);
  user.problems = user.problems.filter((problem) => !problem.includes("out of memory"));
}, `${site.address}#pattern=Glider`);

const releaseLinks = readFileSync(new URL("../internal/board/testdata/release_links.txt", import.meta.url), "utf8");
const [, gliderLink] = releaseLinks.match(/^2 5 B3\/S23 false (#.*)/m);

scenario("a link of the first release opens and plays", moving, async (user) => {
  await user.reach(10);
  assert.equal((await user.counters())[1], 5);
}, site.address + gliderLink);
