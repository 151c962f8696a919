/** What the browser client knows of the assassins. The front page loads this file, so it is small. */
/** @import {Data} from "../../types.js" */
/** @import {Renderer, TableApi} from "../../renderers/interface.js" */

import { randomId } from "../../storage.js";

export const cover = "cover.svg";
export const tutorial = { mission: "tutorial" };
export const styles = [
  "terrain",
  "scenery",
  "tokens",
  "overlays",
  "effects",
  "screen",
  "briefing",
  "orders",
  "playback",
  "cards",
  "intentions",
  "story",
].map((part) => `styles/${part}.css`);

/** @param {Data} options */
export function shownOptions(options) {
  return { ...options, mission: options.title };
}

/** @param {Data} options */
export function completeOptions(options) {
  if (!("mission" in options)) return options;
  // Without a seed of its own, "a new fortress" would be the same all day.
  const mission = options.mission === "generated" ? `generated:${randomId(4)}` : options.mission;
  // Starting squares that were picked for another map are forgotten.
  return { ...options, mission, start: null };
}

/** @param {TableApi} table @returns {Promise<Renderer>} */
export async function createRenderer(table) {
  const [{ Screen }, { KEYS, press }, { story }] = await Promise.all([
    import("./screen.js"),
    import("./input/keys.js"),
    import("./panels/story.js"),
  ]);
  const screen = new Screen(table);
  addEventListener("keydown", (event) => press(screen, event), { signal: table.left });
  return {
    element: screen.element,
    panel: { title: "Card", element: screen.panel },
    show: (scene) => screen.show(scene),
    animate: (event, pace) => screen.playback.play(event, pace),
    duration: (event) => screen.playback.duration(event),
    signal: (signal) => screen.signal(signal),
    hint: (hint) => screen.hint(hint),
    story,
    keys: KEYS,
  };
}
