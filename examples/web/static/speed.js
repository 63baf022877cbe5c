// The speed control.

import { input, setText } from "./dom.js";
import { onSlide } from "./slider.js";

/** The slider has a place for each whole rate up to this, and then one for each of the higher rates. */
const evenRates = 60;
const higherRates = [90, 120, 180, 250, 500, 1000, 2000, 4000, 10_000, 30_000, 100_000, Infinity];
/** The keys go through these places, and then each higher one. */
const lowNotches = [1, 2, 4, 8, 15, 30, 60];
const firstRate = 30;

/** @param {import("./app.js").App} app */
export function connectSpeed(app) {
  const slider = input("speed");
  const read = () => {
    const place = slider.valueAsNumber;
    app.rate = place <= evenRates ? place : higherRates[place - evenRates - 1];
    const text = app.rate === Infinity ? "as fast as it goes" : `${app.rate.toLocaleString("en")} a second`;
    setText("speed-text", text);
    slider.setAttribute("aria-valuetext", text);
  };
  slider.max = String(evenRates + higherRates.length);
  slider.valueAsNumber = firstRate;
  onSlide(slider, read);
  read();
}

/** @param {1 | -1} direction */
export function changeSpeed(direction) {
  const slider = input("speed");
  const place = slider.valueAsNumber;
  const notches = [...lowNotches, ...higherRates.map((_, i) => evenRates + 1 + i)];
  if (direction < 0) notches.reverse();
  slider.valueAsNumber = notches.find((notch) => Math.sign(notch - place) === direction) ?? place;
  slider.dispatchEvent(new Event("input"));
}
