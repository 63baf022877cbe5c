// Copying cells and links. A browser may refuse the clipboard, so the page also has one of its own.

import { input, say } from "./dom.js";
import { addressOf, fieldsOf } from "./keeper.js";
import { shown, toolsAreOpen } from "./status.js";

/** @typedef {import("./app.js").App} App */

/** The cells that were last copied here, and whether they reached the system's clipboard. */
let copied = { text: "", refused: false };
// Once the user has been elsewhere, the system's clipboard may hold something newer.
addEventListener("blur", () => (copied.refused = false));

/**
 * Resolves to whether the browser allowed it.
 * @param {string} text
 */
async function write(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {App} app
 * @param {() => Promise<void>} [remove] is called once the cells are safe, to make it a cut
 */
export function copy(app, remove) {
  return app.act(async () => {
    const text = await app.engine.copy();
    copied = { text, refused: true };
    await remove?.();
    copied.refused = !(await write(text));
    say(copied.refused ? "Copied, for this page only: the browser refused the clipboard." : "Copied.");
  });
}

/**
 * Returns the cells that a paste should place among the others, or nothing if it should open as a new pattern.
 * @param {string} text from the system's clipboard
 */
export function cellsToPlace(text) {
  if (copied.refused || !text) return copied.text;
  const isOurs = text.replaceAll("\r", "") === copied.text;
  return isOurs || shown().selected || toolsAreOpen() ? text : "";
}

/** @param {App} app */
export function pasteFromButton(app) {
  say("");
  return app.look(async () => {
    let text = copied.text;
    try {
      if (!copied.refused) text = await navigator.clipboard.readText();
    } catch {
      // The page's own is all that there is.
    }
    if (!text) throw new Error("There is nothing to paste, or the browser refused the clipboard. Try Ctrl+V.");
    await app.engine.paste(text);
  });
}

/** @param {App} app */
export function copyLink(app) {
  return app.act(async () => {
    const link = addressOf(fieldsOf(await app.engine.link(!app.playing)));
    const field = Object.assign(input("link"), { value: link, hidden: false });
    if (await write(link)) return say("Link copied.");
    field.focus();
    field.select();
    say("The browser refused the clipboard. The link is selected, ready to copy.");
  });
}
