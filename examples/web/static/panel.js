// Connects the panel's lists, boxes and fields to the engine.

import { element, find, input, select } from "./dom.js";
import { showCameraIfNeeded, showRule, showRuleError, shown } from "./status.js";

/** @typedef {import("./app.js").App} App */
/** @typedef {{name: string, kind: string}[]} Catalogue */

const classics = ["Glider", "Blinker", "Toad", "Beacon", "Pulsar", "LWSS", "R-pentomino", "Gosper glider gun", "Acorn"];

/**
 * @param {App} app
 * @param {Catalogue} catalogue
 */
export function connectPanel(app, catalogue) {
  const { engine } = app;
  const [pattern, stamp] = [select("pattern"), select("stamp")];
  pattern.append(...groupsOf(catalogue));
  pattern.onchange = () => app.load(() => engine.choose(pattern.value));
  stamp.append(...groupsOf(catalogue));
  stamp.onchange = () => app.look(() => engine.stamp(stamp.value));
  stamp.onblur = () => (stamp.value = ""); // so that the same one can be picked again

  connectRule(app);
  select("state").onchange = () => app.look(() => engine.setState(Number(select("state").value)));
  input("unbounded").onchange = () => app.act(() => engine.setUnbounded(input("unbounded").checked));
  input("lines").onchange = () => app.look(async () => {});
  element("tools").ontoggle = showCameraIfNeeded;
  find("go-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    input("target").blur(); // which gives the keys back, and puts a phone's away
    app.setPlaying(false);
    void app.act(() => engine.goTo(input("target").value));
  };
}

/** @param {Catalogue} catalogue */
function groupsOf(catalogue) {
  /**
   * @param {string} label
   * @param {Catalogue} entries
   */
  const groupOf = (label, entries) => {
    const group = Object.assign(document.createElement("optgroup"), { label });
    group.append(...entries.map(({ name }) => new Option(name, name)));
    return group;
  };
  const others = catalogue.filter(({ name }) => !classics.includes(name));
  const kinds = [...new Set(others.map((entry) => entry.kind))];
  return [
    groupOf("Start here", classics.flatMap((name) => catalogue.filter((entry) => entry.name === name))),
    ...kinds.map((kind) => groupOf(`More ${kind}s`, others.filter((entry) => entry.kind === kind))),
  ];
}

/** @param {App} app */
function connectRule(app) {
  /** @param {() => Promise<void>} change */
  const apply = async (change) => {
    const changed = await app.act(change, { complain: showRuleError });
    if (changed) showRule(shown().rule ?? ""); // in its usual spelling, and the next frame brings any new one
  };
  input("rule").onchange = () => apply(() => app.engine.setRule(input("rule").value));
  select("preset").onchange = () => apply(() => app.engine.setRuleAlone(select("preset").value));
}
