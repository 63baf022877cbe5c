// Time, rules and the view.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock } from "../static/clock.js";
import { colors, desktop } from "./harness.js";
import { moving, scenario } from "./scenario.js";

scenario("opens alive, plots, pauses and undoes the run", moving, async (user, page) => {
  await user.reach(20);
  await user.press("Pause");
  await page.keyboard.press("g"); // its frame follows any that was under way
  const paused = await user.counters();
  const { counts } = await user.look();
  assert.ok(counts[colors.newborn] > 0 && counts[colors.dead] > 0);
  await user.frames(10);
  assert.deepEqual(await user.counters(), paused);
  assert.ok((await page.getAttribute("#plot-line", "points")).split(" ").length > 2);
  await user.press("Undo");
  assert.equal((await user.counters())[0], 0);
});

scenario("steps, ages, undoes, resets and clears", desktop, async (user, page) => {
  await page.uncheck("#lines");
  await user.choose("Blinker");
  assert.deepEqual((await user.look()).counts, { [colors.dead]: 800 * 800 - 3 * 64, [colors.newborn]: 3 * 64 });
  for (let i = 0; i < 13; i++) await page.keyboard.press("n");
  await user.press("Step");
  await user.expectCounters(14, 3);
  const aged = await user.look();
  assert.deepEqual([aged.counts[colors.old], aged.counts[colors.newborn]], [64, 2 * 64]);
  await user.press("Undo");
  await user.expectCounters(13, 3);
  assert.equal((await user.look()).lit.width, aged.lit.height);
  await user.keys("b", "b");
  await user.expectCounters(11, 3);
  await user.keys("z", "z", "z", "Shift+Z");
  await user.expectCounters(13, 3);
  await user.press("Reset");
  await user.expectCounters(0, 3);
  await user.press("Clear");
  await user.expectCounters(0, 0);
  assert.deepEqual(Object.keys((await user.look()).counts), [colors.dead]);
  await user.press("Undo");
  await user.expectCounters(0, 3);
});

scenario("is simple at first, has the classics first, and names every control", desktop, async (user, page) => {
  const buttons = await page.locator("button:visible").allTextContents();
  assert.deepEqual(buttons, ["Play", "Step", "Undo", "Reset", "Clear", "Shuffle", "Open…", "Copy link", "Save RLE", "Save PNG"]);
  const first = await page.locator("#pattern optgroup").first().locator("option").allTextContents();
  const populations = [];
  for (const name of first) {
    await user.choose(name);
    populations.push((await user.counters())[1]);
  }
  assert.deepEqual(populations, [5, 3, 6, 8, 48, 9, 5, 36, 7]);
  assert.ok((await page.locator("#pattern optgroup option").count()) >= 40);
  const nameless = await page.$$eval("button, input, select", (all) =>
    all.filter((e) => !(e.labels.length || e.ariaLabel || (e.matches("button") && e.textContent))).map((e) => e.id));
  assert.deepEqual(nameless, []);
});

scenario("shortcuts work with the Pattern list focused", desktop, async (user, page) => {
  await page.focus("#pattern");
  await user.choose("Glider");
  await user.keys("n", "p");
  assert.deepEqual(await user.counters(), [1, 5]);
  await user.keys("r");
  assert.deepEqual(await user.counters(), [0, 5]);
  await user.keys("c");
  assert.deepEqual(await user.counters(), [0, 0]);
  await page.dispatchEvent("#pattern", "pointerdown");
  await user.choose("Glider");
  await page.keyboard.press("Space");
  await user.reach(2);
});

test("the clock keeps time whatever the frames do", () => {
  const clock = new Clock();
  let now = 0;
  const run = (frames, gap, rate) => Array.from({ length: frames }, () => clock.due((now += gap), rate)).reduce((a, b) => a + b);
  clock.stop();
  run(1, 0, 37);
  assert.deepEqual([run(30, 1000 / 30, 37), run(144, 1000 / 144, 37), run(120, 1000 / 60, 1)], [37, 37, 2]);
  assert.ok(run(1, 3_600_000, 30) <= 8, "an hour's stall is not made up for");
  assert.ok(run(30, 1000 / 30, 30) <= 31, "and leaves no backlog");
});

scenario("a hidden tab keeps its board, and does not make up the time", desktop, async (user, page) => {
  await user.choose("Blinker");
  await page.fill("#speed", "37");
  assert.equal(await user.text("speed-text"), "37 a second");
  await user.keys("[", "Space");
  assert.equal(await user.text("speed-text"), "30 a second");
  await user.reach(3);
  // A headless tab is never hidden, so this does what a browser would: it gives no frames, for an hour.
  await page.evaluate(() => new Promise((resolve) => {
    const setHidden = (value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (withheld) => {
      window.unhide = () => {
        setHidden(false);
        window.requestAnimationFrame = (callback) => request((now) => callback(now + 3_600_000));
        requestAnimationFrame(withheld);
      };
      history.replaceState(null, "");
      resolve(setHidden(true));
    };
  }));
  await user.eventually(async () => assert.ok(await page.evaluate(() => history.state?.board)));
  const [hiddenAt] = await user.counters();
  await page.evaluate(() => window.unhide());
  await user.reach(hiddenAt + 3);
  assert.ok((await user.counters())[0] < 30 * 3600);
});

scenario("rules: presets, an inline error and dying states", desktop, async (user, page) => {
  await user.choose("Glider");
  await user.setRule("B9/S23");
  await user.expectText("rule-error", /^rule "B9/);
  await user.press("Step", 4);
  await user.expectCounters(4, 5);
  await user.setRule("highlife");
  assert.deepEqual([await page.inputValue("#rule"), await user.text("rule-error")], ["B36/S23", ""]);
  for (const value of await page.$$eval("#preset option:not([hidden])", (all) => all.map((option) => option.value))) {
    await page.selectOption("#preset", value);
    await user.settle();
    assert.deepEqual([await page.inputValue("#rule"), await page.inputValue("#preset")], [value, value]);
  }
  await page.selectOption("#preset", { label: "Brian's Brain" });
  await user.press("Step");
  assert.equal((await user.look()).counts[colors.dying], 5 * 49);
  await user.setUnbounded(true);
  await page.selectOption("#preset", { label: "Star Wars" });
  await user.press("Step");
  assert.equal((await user.counters())[0], 6);
  await user.setRule("B02/S/C3");
  await user.expectText("rule-error", /needs a torus/);
  assert.equal(await page.isChecked("#unbounded"), true);
});

scenario("on the plane, acorn reaches 633 cells and time goes exponential", desktop, async (user, page) => {
  await user.choose("Acorn");
  await user.setUnbounded(true);
  await user.fullSpeed();
  await user.press("Play");
  await user.reach(5206);
  assert.equal((await user.counters())[1], 633);
  await user.press("Pause");
  await user.press("Fit");
  await user.expectText("extent", /cells wide/);
  assert.equal(await page.getAttribute("#fit", "aria-pressed"), "true");
  const { lit } = await user.look();
  assert.ok(Math.max(lit.width, lit.height) > 300 && lit.x > 0 && lit.x + lit.width < 800, JSON.stringify(lit));
  await page.check("#exponential");
  await user.press("Play");
  await user.reach(2 ** 64);
  assert.equal((await user.counters())[1], 633);
  await user.press("Reset");
  await user.expectText("extent", /^8 px a cell$/);
});

scenario("the torus pans and zooms about the pointer, and takes drawing", desktop, async (user, page) => {
  await page.uncheck("#lines");
  await user.choose("Block");
  const expectLit = (want) => user.eventually(async () => assert.deepEqual(Object.values((await user.look()).lit), want));
  await expectLit([392, 392, 16, 16]);
  await user.keys("m");
  await user.drag([100, 100], [643, 87]);
  await expectLit([135, 379, 16, 16]);
  assert.equal(await page.isVisible("#edge-mark"), true);
  await page.mouse.move(135, 379);
  await page.mouse.wheel(0, -200);
  await expectLit([135, 379, 32, 32]);
  await user.press("Draw");
  await page.mouse.click(135 + 40, 379 + 8);
  await expectLit([135, 379, 48, 32]);
  await user.keys("f");
  await expectLit([392, 392, 24, 16]);
  assert.deepEqual([await page.isVisible("#edge-mark"), await page.isVisible("#camera")], [false, false]);
  await user.keys("ArrowRight");
  await expectLit([292, 392, 24, 16]);
});

scenario("goes to a generation, says what this is, and stops long work", desktop, async (user, page) => {
  await user.choose("R-pentomino");
  await user.keys("i");
  assert.match(await user.text("report"), /methuselah.*lifespan1103/);
  await user.setUnbounded(true);
  await user.goTo("1e12");
  await user.expectCounters(1e12, 116);

  await user.setRule("B34/S34");
  await user.keys("s"); // a soup that grows slowly, and never settles
  const start = await user.counters();
  await user.goTo("1e15");
  await user.expectText("busy-text", /^Running… generation [1-9]/);
  await user.press("Stop");
  assert.ok((await user.counters())[0] > 0);
  await user.press("Undo");
  await user.expectCounters(...start);
  await page.locator("#busy").waitFor({ state: "hidden" });
});
