/** @import {Renderer, Stage} from "../contract.js" */

import { KEYS, press } from "./keys.js";
import { Screen } from "./screen.js";
import { story } from "./story.js";

/** @param {Stage} stage @returns {Renderer} */
export function createRenderer(stage) {
  const screen = new Screen(stage);
  addEventListener("keydown", (event) => press(screen, event), { signal: stage.left });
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
