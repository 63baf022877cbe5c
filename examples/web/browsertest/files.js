// Opening and saving.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { desktop, root } from "./harness.js";
import { glider, scenario, site } from "./scenario.js";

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
  await user.drop("Still.rule", "@RULE Still\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n");
  await user.expectText("message", /^The rule is now Still/);
});

scenario("a bad file says why and leaves the board", desktop, async (user) => {
  await user.choose("Pulsar");
  await user.press("Step");
  const before = [await user.counters(), await user.look()];
  for (const [name, content] of Object.entries({
    "prose.txt": "Dear reader, this is no pattern.",
    "empty.rle": "",
    "count.rle": "x = 1, y = 1\n99999999999999999999o!",
    "wires.rle": "x = 1, y = 1, rule = Langtons-Loops\nA!",
    "vast.rle": "x = 1, y = 1, rule = B3/S23:T16000,16000\no!",
  })) {
    await user.open(name, content);
    await user.expectText("message", new RegExp(`^${name} was not opened: .`));
    assert.deepEqual([await user.counters(), await user.look()], before);
  }
});

scenario("saves RLE and PNG under the pattern's name", desktop, async (user) => {
  await user.choose("Glider");
  await user.setRule("B36/S23");
  const rle = await user.save("Save RLE");
  assert.equal(rle.name, "glider.rle");
  assert.match(rle.content.toString(), /x = 3, y = 3, rule = B36\/S23\nbo\$2bo\$3o!/);
  const { content: png } = await user.save("Save PNG");
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ["PNG", 800, 800]);
  for (const [name, want] of Object.entries({ "Rule 2.5": "rule-2.5.rle", "ग्लाइडर": "ग्लाइडर.rle", "../?": "life.rle" })) {
    await user.drop("file", `#N ${name}\n${glider}`);
    await user.settle();
    assert.equal((await user.save("Save RLE")).name, want);
  }
});

scenario("a file too large for the torus opens on the plane, even past 64 bits", desktop, async (user, page) => {
  const levels = Array.from({ length: 97 }, (_, i) => `${i + 4} ${`${i + 1} `.repeat(4)}`);
  await user.open("blocks.mc", ["[M2]", "**$**$", ...levels].join("\n"));
  await user.expectCounters(0, 4 ** 98);
  assert.equal(await page.isChecked("#unbounded"), true);
  assert.ok((await user.look()).lit.width >= 400);
  await user.press("Step");
  await user.expectCounters(1, 4 ** 98);
  assert.match((await user.save("Save .mc, a macrocell file")).content.toString(), /^\[M2\]/);
  await user.choose("Glider");
  assert.equal(await page.isChecked("#unbounded"), false);
});

scenario("a very large board runs, and a file that waits for it is seen to be loading", desktop, async (user, page) => {
  await user.setRule("B3/S23:T4096,4096");
  assert.ok((await user.counters())[1] > 4_000_000);
  await user.press("Step");
  assert.equal((await user.counters())[0], 1);
  await user.press("Undo");
  assert.equal((await user.counters())[0], 0);

  const release = await user.stallAt("open");
  await user.open("glider.rle", glider);
  await user.expectText("busy-text", /^Opening…/);
  assert.equal(await page.isVisible("#stop"), true);
  await release();
  await user.expectCounters(0, 5);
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

scenario("the static site works under any path", desktop, async (user) => {
  await user.expectCounters(0, 36);
}, `${site.address}some/deep/path/#pattern=Gosper+glider+gun`, async (page) => {
  const out = path.join(site.temp, "site");
  execFileSync(site.program, ["-out", out], { cwd: site.temp });
  await page.context().route("**/*", (route) => {
    const [, name] = new URL(route.request().url()).pathname.match(/^\/some\/deep\/path\/(.*)/) ?? [];
    return name === undefined ? route.abort() : route.fulfill({ path: path.join(out, name || "index.html") });
  });
});
