// A small screen, and fingers.

import assert from "node:assert/strict";
import { colors, phone } from "./harness.js";
import { assertNear, middle, scenario } from "./scenario.js";

scenario("on a phone: sharp cells, no sideways scroll, and touches land after scrolling", phone, async (user, page) => {
  await page.uncheck("#lines");
  await user.press("Clear");
  const sizes = await page.evaluate(() => [document.documentElement.scrollWidth, document.getElementById("canvas").width]);
  assert.deepEqual(sizes, [390, 3 * 390]);
  await page.evaluate(() => scrollTo(0, 150));
  await user.frames();
  assert.equal(await page.evaluate(() => scrollY), 150);
  await page.touchscreen.tap(100, 120);
  const { counts, lit } = await user.look();
  assert.deepEqual(Object.keys(counts).sort(), [colors.dead, colors.newborn]);
  assert.equal(counts[colors.newborn], 18 * 18);
  assertNear(middle(lit), [100, 120], 3);
  await user.touch([[100, 200]], [[100, 230]], [[100, 260]]);
  await user.expectCounters(0, 12);
  assert.equal(await page.evaluate(() => scrollY), 150);
});

scenario("a double tap does not zoom the page, and a pinch zooms the plane", phone, async (user, page) => {
  const zoomable = await page.$$eval("body, body *", (all) => all.filter((e) => getComputedStyle(e).touchAction === "auto").length);
  assert.equal(zoomable, 0);
  await user.choose("Glider");
  const session = await page.context().newCDPSession(page);
  for (const id of ["canvas", "step"]) {
    await page.locator(`#${id}`).scrollIntoViewIfNeeded();
    const [x, y] = middle(await page.locator(`#${id}`).boundingBox());
    await session.send("Input.synthesizeTapGesture", { x, y, tapCount: 2, gestureSourceType: "touch" });
  }
  await user.frames(20);
  assert.equal(await page.evaluate(() => visualViewport.scale), 1);

  await user.setUnbounded(true);
  await page.evaluate(() => scrollTo(0, 0));
  await user.frames();
  await user.touch([[170, 300], [220, 300]], [[150, 300], [240, 300]], [[144, 300], [246, 300]]);
  await user.expectText("extent", /^36 px a cell$/);
  assert.equal(await page.evaluate(() => visualViewport.scale), 1);
});

scenario("a second finger keeps the stroke, and a pinch draws nothing", phone, async (user, page) => {
  await user.press("Clear");
  await page.evaluate(() => scrollTo(0, 0));
  await user.frames();
  await user.touch([[100, 200]], [[100, 260]], [[100, 260], [200, 260]], [[90, 260], [210, 260]]);
  await user.expectCounters(0, 11);
  await user.touch([[250, 300]], [[250, 300], [300, 300]], [[240, 300], [310, 300]]);
  assert.deepEqual(await user.counters(), [0, 11]);
});

scenario("a scroll that starts on a slider only scrolls, and a message is always in view", phone, async (user, page) => {
  const before = [await user.text("extent"), await user.text("speed-text"), await page.inputValue("#cell-size")];
  for (const id of ["speed", "cell-size"]) {
    await page.locator(`#${id}`).evaluate((slider) => slider.scrollIntoView({ block: "center" }));
    await user.frames();
    const { x, y, width, height } = await page.locator(`#${id}`).boundingBox();
    const scrolled = await page.evaluate(() => scrollY);
    await user.touch(...[0, 20, 40, 60, 60, 60].map((down) => [[x + 0.9 * width, y + height / 2 + down]]));
    await page.waitForFunction((scrolled) => scrollY < scrolled, scrolled);
  }
  await user.settle();
  assert.deepEqual([await user.text("extent"), await user.text("speed-text"), await page.inputValue("#cell-size")], before);

  await page.evaluate(() => (window.setTimeout = () => 0)); // so that the message stays
  await user.press("Copy link");
  await user.expectText("message", /copied/);
  const { y } = await page.locator("#message").boundingBox();
  assert.ok(y > 0 && (await page.evaluate(() => scrollY)) > 200, `the message is at ${y}`);

  await page.locator("#speed").tap({ position: { x: 2, y: 18 } });
  await user.expectText("speed-text", /^1 a second$/);
});
