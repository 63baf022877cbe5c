// Patterns in and out: files, drops, pastes and downloads.

import { cellsToPlace } from "./clipboard.js";
import { input, isTextField } from "./dom.js";
import { shown } from "./status.js";

/** @typedef {import("./app.js").App} App */

const largestFile = 64 << 20;

/** @param {File} file */
const isRuleFile = (file) => /\.(rule|table|tree)$/i.test(file.name);

/**
 * Opens any rule files, which a pattern may need, and then the first pattern. It is shown paused.
 * @param {App} app
 * @param {File[]} files
 */
async function open(app, files) {
  const pattern = files.find((file) => !isRuleFile(file));
  const wasPlaying = app.playing;
  app.setPlaying(false);
  const opened = await app.load(async () => {
    for (const file of [...files.filter(isRuleFile), ...(pattern ? [pattern] : [])]) {
      if (file.size > largestFile) throw new Error(`${file.name} was not opened: it is over ${largestFile >> 20} MB`);
      await app.engine.open(new Uint8Array(await file.arrayBuffer()), file.name);
    }
  });
  const hasNewPattern = opened && pattern;
  if (wasPlaying && !hasNewPattern) app.setPlaying(true);
}

/** @param {App} app */
export function connectOpening(app) {
  const picker = input("file");
  picker.onchange = () => {
    if (picker.files?.length) void open(app, [...picker.files]);
    picker.value = ""; // or choosing the same file again would do nothing
  };

  /**
   * @param {DataTransfer} data
   * @param {string} name what to call it if it is text
   */
  const receive = (data, name) => {
    const text = data.getData("text/plain");
    if (data.files.length > 0) void open(app, [...data.files]);
    else if (text) void open(app, [new File([text], name)]);
  };
  document.addEventListener("paste", (event) => {
    const data = event.clipboardData;
    if (!data || isTextField(event.target)) return;
    event.preventDefault();
    const cells = data.files.length > 0 ? "" : cellsToPlace(data.getData("text/plain"));
    if (cells) void app.act(() => app.engine.paste(cells));
    else receive(data, "Pasted text");
  });
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    const data = event.dataTransfer;
    if (!data || (data.files.length === 0 && isTextField(event.target))) return;
    event.preventDefault();
    receive(data, "Dropped text");
  });
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
}

/**
 * @param {App} app
 * @param {string} extension
 */
export function saveFile(app, extension) {
  return app.act(async () => download(new Blob([await app.engine.save(extension)]), extension));
}

/** @param {App} app */
export function savePicture(app) {
  app.canvas.toBlob((png) => png && download(png, ".png"));
}

/**
 * Names the file after the pattern, in whatever script that has: "Rule 2.5" gives rule-2.5.rle.
 * @param {Blob} content
 * @param {string} extension
 */
function download(content, extension) {
  const words = (shown().name ?? "").toLowerCase().replace(/['’]/g, "").match(/[\p{L}\p{M}\p{N}]+(\.[\p{L}\p{M}\p{N}]+)*/gu);
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: (words?.join("-") ?? "life") + extension }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
