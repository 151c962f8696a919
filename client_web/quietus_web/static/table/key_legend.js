/** The list of a table's keyboard shortcuts. */
/** @import {Renderer} from "../renderers/interface.js" */

import { openDialog } from "../ui/dialogs.js";
import { html } from "../ui/dom.js";

const KEYS = [
  ["H", "Hint"],
  ["U", "Undo"],
  ["Shift+U", "Undo the whole turn"],
  ["Esc", "Skip what is playing out"],
  ["[ ]", "Replay: a step back, or forward"],
  ["{ }", "Replay: a round back, or forward"],
  ["C", "Chat"],
  ["R", "Rules"],
  ["?", "These keys"],
];

/** @param {Renderer} renderer */
export function openKeys(renderer) {
  const rows = [...(renderer.keys ?? []), ...KEYS].map(([keys, meaning]) => [
    html(
      "dt",
      {},
      keys.split(" ").map((key) => html("kbd", {}, key)),
    ),
    html("dd", {}, meaning),
  ]);
  openDialog("Keys", html("dl", { class: "outline" }, rows));
}
