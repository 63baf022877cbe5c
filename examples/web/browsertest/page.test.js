// The page, end to end. Nothing here depends on how fast the machine is.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { colors, desktop, launch, phone, root } from "./harness.js";

const site = await launch();
after(() => site.close());

const glider = "bo$2bo$3o!";
const moving = { ...desktop, reducedMotion: "no-preference" };

function scenario(name, options, body, ...rest) {
  test(name, async () => {
    const user = await site.visit(options, ...rest);
    try {
      await body(user, user.page);
    } finally {
      await user.leave();
    }
  });
}

const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

function assertNear(got, want, slack) {
  assert.ok(got.every((n, i) => Math.abs(n - want[i]) <= slack), `${got} is not within ${slack} of ${want}`);
}

scenario("opens alive, plots, pauses and undoes the run", moving, async (user, page) => {
  await user.reach(20);
  await user.press("Pause");
  const paused = await user.counters();
  const { counts } = await user.look();
  assert.ok(counts[colors.newborn] > 0 && counts[colors.dead] > 0);
  await user.frames(10);
  assert.deepEqual(await user.counters(), paused);
  assert.ok((await page.getAttribute("#plot-line", "points")).split(" ").length > 2);
  await user.press("Undo");
  assert.equal((await user.counters())[0], 0);
});

scenario("Space plays after a pattern is picked with the mouse", desktop, async (user, page) => {
  await page.focus("#pattern");
  await page.dispatchEvent("#pattern", "pointerdown");
  await user.choose("Glider");
  await page.keyboard.press("Space");
  await user.reach(2);
});

scenario("steps, ages, undoes, resets and clears", desktop, async (user, page) => {
  await page.uncheck("#lines");
  await user.choose("Blinker");
  assert.deepEqual((await user.look()).counts, { [colors.dead]: 800 * 800 - 3 * 64, [colors.newborn]: 3 * 64 });
  await page.mouse.click(960, 30); // out of the list, which has its own keys
  for (let i = 0; i < 13; i++) await page.keyboard.press("n");
  await user.press("Step");
  await user.expectCounters(14, 3);
  const aged = await user.look();
  assert.deepEqual([aged.counts[colors.old], aged.counts[colors.newborn]], [64, 2 * 64]);
  await user.press("Undo");
  await user.expectCounters(13, 3);
  assert.equal((await user.look()).lit.width, aged.lit.height);
  await user.press("Reset");
  await user.expectCounters(0, 3);
  await user.press("Clear");
  await user.expectCounters(0, 0);
  assert.deepEqual(Object.keys((await user.look()).counts), [colors.dead]);
  await user.press("Undo");
  await user.expectCounters(0, 3);
});

scenario("has the classics first, and names every control", desktop, async (user, page) => {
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

scenario("draws and rubs out with the mouse, leaving no gaps", desktop, async (user) => {
  await user.press("Clear");
  await user.drag([84, 44], [244, 44]);
  await user.expectCounters(0, 21);
  assert.deepEqual((await user.look()).lit, { x: 80, y: 40, width: 21 * 8 - 1, height: 7 });
  await user.drag([84, 44], [116, 44]);
  await user.expectCounters(0, 16);
  await user.press("Undo");
  await user.expectCounters(0, 21);
});

scenario("a resize re-seeds in the middle and keeps what was drawn", desktop, async (user, page) => {
  await user.choose("Pulsar");
  await user.press("Step");
  await user.expectText("extent", /^100×100 torus$/);
  await page.setViewportSize({ width: 960, height: 480 });
  await user.expectText("extent", /^80×60 torus$/);
  await user.expectCounters(0, 48);
  assertNear(middle((await user.look()).lit), [320, 240], 8);
  await page.mouse.click(420, 100);
  await page.setViewportSize(desktop.viewport);
  await user.expectText("extent", /^100×100 torus$/);
  await user.expectCounters(0, 49);
  assert.equal((await user.look()).lit.y, 96 + 160);
});

scenario("keeps time whatever the frames do", desktop, async (user, page) => {
  await user.choose("Blinker");
  const run = (frames, gap) => page.evaluate(([frames, gap]) => {
    const before = Number(document.getElementById("generation").textContent);
    while (frames-- > 0) window.frame(gap);
    return Number(document.getElementById("generation").textContent) - before;
  }, [frames, gap]);
  // From here on the test is the display.
  await page.evaluate(() => new Promise((resolve) => {
    let now = 0;
    window.requestAnimationFrame = (callback) => resolve(void (window.frame = (gap) => callback((now += gap))));
  }));
  await page.evaluate(() => document.getElementById("play").click());
  await run(1, 0);
  assert.equal(await run(30, 1000 / 30), 30);
  assert.equal(await run(144, 1000 / 144), 30);
  assert.ok((await run(1, 3_600_000)) <= 8, "an hour's stall is not made up for");
  assert.ok((await run(30, 1000 / 30)) <= 31, "and leaves no backlog");
  await page.press("#speed", "Home");
  assert.equal(await run(120, 1000 / 60), 2);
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
    assert.deepEqual([await page.inputValue("#rule"), await page.inputValue("#preset")], [value, value]);
  }
  await page.selectOption("#preset", { label: "Brian's Brain" });
  await user.press("Step");
  assert.equal((await user.look()).counts[colors.dying], 5 * 49);
  await page.click("#unbounded");
  await user.press("Step");
  await user.reach(1);
  await user.setRule("B02/S/C3");
  await user.expectText("rule-error", /needs a torus/);
  assert.equal(await page.isChecked("#unbounded"), true);
});

scenario("opens, drops and pastes patterns, and their text stays text", desktop, async (user, page) => {
  await user.open("row.cells.gz", gzipSync("!Name: Row\r\nOOOOOOO\r\n"));
  await user.expectCounters(0, 7);
  const markup = "<img src=x onerror=alert(1)>";
  await user.drop("marked.rle", `#N ${markup}\n#C <b>${markup}</b>\nx = 3, y = 3, rule = B36/S23\n${glider}`);
  await user.expectCounters(0, 5);
  assert.deepEqual([await user.text("own-pattern"), await user.text("about")], [markup, `<b>${markup}</b>`]);
  assert.equal(await page.inputValue("#rule"), "B36/S23");
  await user.drop(markup, "not a pattern");
  await user.expectText("message", /^<img/);
  assert.equal(await page.locator("img[src=x], b").count(), 0);
  await user.paste("xs4_33");
  await user.expectCounters(0, 4);
});

scenario("a bad file says why and leaves the board", desktop, async (user) => {
  await user.choose("Pulsar");
  await user.press("Step");
  const before = [await user.counters(), await user.look()];
  for (const [name, content] of Object.entries({
    "prose.txt": "Dear reader, this is no pattern.",
    "empty.rle": "",
    "blank.rle": "x = 0, y = 0\n!",
    "count.rle": "x = 1, y = 1\n99999999999999999999o!",
    "wires.rle": "x = 1, y = 1, rule = Langtons-Loops\nA!",
    "vast.rle": "x = 1, y = 1, rule = B3/S23:T16000,16000\no!",
  })) {
    await user.open(name, content);
    await user.expectText("message", new RegExp(`^${name} was not opened: .`));
    assert.deepEqual([await user.counters(), await user.look()], before);
  }
});

scenario("pasting or typing in the rule box touches only the rule box", desktop, async (user, page) => {
  await user.choose("Pulsar");
  await page.fill("#rule", "");
  await user.paste(glider);
  await page.keyboard.type(" cns");
  await user.frames(10);
  assert.equal(await page.inputValue("#rule"), `${glider} cns`);
  assert.deepEqual(await user.counters(), [0, 48]);
});

scenario("saves RLE and PNG, and a link restores cells and rule", desktop, async (user, page) => {
  await user.choose("Glider");
  await user.setRule("B36/S23");
  const rle = await user.save("Save RLE");
  assert.equal(rle.name, "glider.rle");
  assert.match(rle.content.toString(), /x = 3, y = 3, rule = B36\/S23\nbo\$2bo\$3o!/);
  const { content: png } = await user.save("Save PNG");
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ["PNG", 800, 800]);

  await page.mouse.click(300, 300);
  await user.press("Copy link");
  await user.expectText("message", /copied/);
  const friend = await site.visit(phone, await page.evaluate(() => navigator.clipboard.readText()));
  await friend.expectCounters(0, 6);
  assert.equal(await friend.page.inputValue("#rule"), "B36/S23");
  await friend.page.evaluate(() => (location.hash = "pattern=<b>bold</b>"));
  await friend.expectText("message", /link was not opened.*<b>bold/);
  await friend.expectCounters(0, 6);
  await friend.leave();
});

scenario("on the plane, acorn reaches 633 cells and time goes exponential", desktop, async (user, page) => {
  await user.choose("Acorn");
  await page.check("#unbounded");
  await user.fullSpeed();
  await user.press("Play");
  await user.reach(5206);
  assert.equal((await user.counters())[1], 633);
  await user.press("Pause");
  await user.press("Fit");
  await user.expectText("extent", /cells wide/);
  const { lit } = await user.look();
  assert.ok(Math.max(lit.width, lit.height) > 300 && lit.x > 0 && lit.x + lit.width < 800, JSON.stringify(lit));
  await page.check("#exponential");
  await user.press("Play");
  await user.reach(2 ** 64);
  assert.equal((await user.counters())[1], 633);
});

scenario("the plane pans, zooms about the pointer, fits and takes drawing", desktop, async (user, page) => {
  await page.uncheck("#lines");
  await user.choose("Block");
  await page.check("#unbounded");
  const expectLit = (want) => user.eventually(async () => assert.deepEqual(Object.values((await user.look()).lit), want));
  await expectLit([392, 392, 16, 16]);
  await user.drag([100, 100], [143, 87]);
  await expectLit([435, 379, 16, 16]);
  await page.mouse.move(435, 379);
  await page.mouse.wheel(0, -200);
  await expectLit([435, 379, 32, 32]);
  await user.press("Draw");
  await page.mouse.click(435 + 40, 379 + 8);
  await expectLit([435, 379, 48, 32]);
  await page.keyboard.press("f");
  await expectLit([388, 392, 24, 16]);
  await page.keyboard.press("ArrowRight");
  await expectLit([288, 392, 24, 16]);
});

scenario("a file too large for the torus opens on the plane, even past 64 bits", desktop, async (user, page) => {
  const levels = Array.from({ length: 97 }, (_, i) => `${i + 4} ${`${i + 1} `.repeat(4)}`);
  await user.open("blocks.mc", ["[M2]", "**$**$", ...levels].join("\n"));
  await user.expectCounters(0, 4 ** 98);
  assert.equal(await page.isChecked("#unbounded"), true);
  assertNear(Object.values((await user.look()).lit), [144, 144, 512, 512], 1);
  await user.press("Step");
  await user.expectCounters(1, 4 ** 98);
  assert.match((await user.save("Save .mc, a macrocell file")).content.toString(), /^\[M2\]/);
  await user.choose("Glider");
  assert.equal(await page.isChecked("#unbounded"), false);
});

const galaxy = path.join(root, "../shared/bench/patterns/metapixel-galaxy.mc.gz");
if (existsSync(galaxy)) {
  scenario("the metapixel galaxy can be explored", desktop, async (user) => {
    await user.open("galaxy.mc.gz", readFileSync(galaxy));
    await user.expectText("extent", /cells wide/);
    assert.ok(Object.keys((await user.look()).counts).length > 5, "it is shaded by density");
    await user.press("Zoom in", 6);
    await user.expectText("extent", /px a cell/);
    await user.press("Play");
    await user.reach(3);
  });
}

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

  await page.check("#unbounded");
  await page.evaluate(() => scrollTo(0, 0));
  await user.frames();
  await user.touch([[170, 300], [220, 300]], [[150, 300], [240, 300]], [[144, 300], [246, 300]]);
  await user.expectText("extent", /^36 px a cell$/);
  assert.equal(await page.evaluate(() => visualViewport.scale), 1);
});

scenario("the static site works under any path", desktop, async (user) => {
  await user.expectCounters(0, 36);
}, `${site.address}some/deep/path/#pattern=Gosper+glider+gun`, async (page) => {
  const out = path.join(site.temp, "site");
  execFileSync(site.program, ["-out", out], { cwd: site.temp });
  await page.route("**/*", (route) => {
    const [, name] = new URL(route.request().url()).pathname.match(/^\/some\/deep\/path\/(.*)/) ?? [];
    return name === undefined ? route.abort() : route.fulfill({ path: path.join(out, name || "index.html") });
  });
});
