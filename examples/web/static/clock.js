// Turns frames, however they come, into generations at a steady rate.

/** A longer gap, in milliseconds, is a stall or a hidden tab, and is not made up for. */
const longestFrame = 250;

export class Clock {
  /** @type {number | null} */
  #previous = null;
  #owed = 0;

  /**
   * Returns the whole generations that have come due. Those that the caller has no time for are dropped.
   * @param {number} now in milliseconds
   * @param {number} rate generations a second, which may be Infinity
   */
  due(now, rate) {
    const previous = this.#previous ?? now;
    const elapsed = Math.max(now - previous, 0);
    this.#previous = previous + elapsed;
    if (rate === Infinity) return rate;
    this.#owed += (Math.min(elapsed, longestFrame) * rate) / 1000;
    const whole = Math.floor(this.#owed);
    this.#owed -= whole;
    return whole;
  }

  stop() {
    this.#previous = null;
    // Starting from a half keeps jitter from making steps uneven when the rate equals the frame rate.
    this.#owed = 0.5;
  }
}
