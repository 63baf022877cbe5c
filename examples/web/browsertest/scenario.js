// What every file of scenarios shares: one server and one Chromium.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { desktop, launch } from "./harness.js";

export const site = await launch();
after(() => site.close());

export const glider = "bo$2bo$3o!";
export const moving = { ...desktop, reducedMotion: "no-preference" };

export function scenario(name, options, body, ...rest) {
  test(name, async () => {
    const user = await site.visit(options, ...rest);
    try {
      await body(user, user.page);
    } finally {
      await user.leave();
    }
  });
}

export const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

export function assertNear(got, want, slack) {
  assert.ok(got.every((n, i) => Math.abs(n - want[i]) <= slack), `${got} is not within ${slack} of ${want}`);
}
