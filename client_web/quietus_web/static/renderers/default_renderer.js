/** Plays any game from its view, its choices and the texts of its events. */
/** @import {Renderer, TableApi} from "./interface.js" */

import { fill, html } from "../ui/dom.js";
import { outline } from "../ui/outline.js";
import { commandPanel } from "./command_panel.js";

/** @param {TableApi} table @returns {Renderer} */
export function createRenderer(table) {
  const position = html("section", { class: "position", "aria-label": "Position", tabindex: 0 });
  const commands = commandPanel(table);
  return {
    element: html("div", { class: "generic" }, position, commands.element),
    show(scene) {
      const shown = scene.view.game ?? scene.view.preview ?? {};
      fill(position, Object.keys(shown).length > 0 && outline(shown));
      commands.show(scene);
    },
  };
}
