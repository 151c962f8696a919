/** @import {Renderer} from "../games/contract.js" */
/** @import {Sitting} from "./sitting.js" */

import { outline } from "../games/generic.js";
import { adopt } from "../memory.js";
import { openDialog } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { titled } from "../ui/wording.js";

/** @type {Record<string, string>} */
const HEADLINES = { won: "Victory", lost: "Defeat", closed: "Table closed" };

/** @param {Sitting} sitting @param {Renderer} renderer */
export function openEnding(sitting, renderer) {
  const { view } = sitting.follower;
  if (!view.outcome) return;
  const { result, reason, ...rest } = view.outcome;
  const story =
    view.game && (renderer.story?.(view) ?? (Object.keys(rest).length > 0 && outline(rest)));
  const footer = html(
    "footer",
    {},
    button("Look at the board", () => dialog.close()),
    rematchButton(sitting),
  );
  const dialog = openDialog(
    HEADLINES[result] ?? titled(result),
    [html("p", { class: "reason" }, reason), story, footer],
    "ending",
  );
  dialog.dataset.result = result;
}

/** @param {Sitting} sitting */
export function rematchButton(sitting) {
  const called = sitting.table.rematch;
  if (!sitting.me)
    return (
      called &&
      html("a", { class: "button primary", href: `#${called.watch}` }, "Watch the rematch")
    );
  const go = async () => {
    if (!sitting.table.rematch) await sitting.send("rematch");
    const next = sitting.table.rematch?.table;
    if (!next) return;
    adopt(next, sitting.follower.connection.token);
    location.hash = `/${next}`;
  };
  return button(called ? "Join the rematch" : "Rematch", go, { class: "primary" });
}
