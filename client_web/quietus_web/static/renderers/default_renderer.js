/** Plays any game from its view, its choices and the texts of its events. */
/** @import {Renderer, Stage} from "../games/contract.js" */

import { fill, html } from "../ui/dom.js";
import { titled } from "../ui/wording.js";
import { commandPanel } from "./command_panel.js";

/** Plain data as nested lists. @param {unknown} value @returns {Node | string} */
export function outline(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value !== "object" || value === null) return String(value);
  const entries = Object.entries(value);
  if (!entries.length) return "None";
  if (!Array.isArray(value)) {
    return html(
      "dl",
      { class: "outline" },
      entries.map(([key, part]) => [html("dt", {}, titled(key)), html("dd", {}, outline(part))]),
    );
  }
  if (value.every((part) => typeof part !== "object")) return value.join(", ");
  return html(
    "ol",
    {},
    value.map((part) => html("li", {}, outline(part))),
  );
}

/** @param {Stage} stage @returns {Renderer} */
export function createRenderer(stage) {
  const position = html("section", { class: "position", "aria-label": "Position", tabindex: 0 });
  const commands = commandPanel(stage);
  return {
    element: html("div", { class: "generic" }, position, commands.element),
    show(scene) {
      fill(position, outline(scene.view.game ?? scene.view.preview ?? {}));
      commands.show(scene);
    },
  };
}
