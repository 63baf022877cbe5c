// Has the engine draw one pixel for each of the screen's.

import { element, input } from "./dom.js";
import { onSlide } from "./slider.js";

const smallestStage = 8;

/**
 * Resolves once the stage can be seen and the engine has its size.
 * @param {import("./app.js").App} app
 * @returns {Promise<void>}
 */
export function followSize(app) {
  const cellSize = input("cell-size");
  if (element("stage").clientWidth < 500) cellSize.value = "6";
  let [width, height] = [1, 1];

  const resize = async () => {
    cellSize.title = `${cellSize.value} px`;
    app.size = [width, height, Math.round(cellSize.valueAsNumber * devicePixelRatio), Math.round(devicePixelRatio)];
    await app.look(() => app.engine.resize(...app.size));
  };
  /** An untouched soup is made again, so an address that holds the old one must follow. */
  const resizeAndKeep = () => resize().then(() => app.keeper.noteChange(location.hash !== ""));
  onSlide(cellSize, resizeAndKeep);

  return new Promise((resolve) => {
    let isFirst = true;
    const observer = new ResizeObserver(([entry]) => {
      // A stage that has collapsed, as in a hidden frame, has nothing to show.
      if (Math.min(entry.contentRect.width, entry.contentRect.height) < smallestStage) return;
      const exact = entry.devicePixelContentBoxSize?.[0];
      width = devicePixels(entry.contentRect.width, exact?.inlineSize);
      height = devicePixels(entry.contentRect.height, exact?.blockSize);
      resolve(isFirst ? resize() : resizeAndKeep());
      isFirst = false;
    });
    // Only this box changes when a window moves to a denser screen, but Safari lacks it.
    const hasDeviceBox = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    observer.observe(element("stage"), { box: hasDeviceBox ? "device-pixel-content-box" : "content-box" });
  });
}

/**
 * The browser's own count settles the rounding. It is ignored where it leaves out an emulated density.
 * @param {number} cssPixels
 * @param {number | undefined} counted
 */
function devicePixels(cssPixels, counted) {
  const estimate = cssPixels * devicePixelRatio;
  return Math.max(1, counted !== undefined && Math.abs(counted - estimate) <= 1 ? counted : Math.round(estimate));
}
