/** @import {Renderer} from "../games/contract.js" */
/** @import {Sitting} from "./table_session.js" */

import { outline } from "../renderers/default_renderer.js";
import { openDialog } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { steady } from "../ui/taps.js";
import { titled } from "../ui/wording.js";
import { offerButton } from "./offers.js";

/** @type {Record<string, string>} */
const HEADLINES = { won: "Victory", lost: "Defeat", closed: "Table closed" };

/** @param {Sitting} sitting @param {Renderer} renderer */
export function openEnding(sitting, renderer) {
  const { view } = sitting.follower;
  if (!view.outcome) return;
  const { result, reason, ...rest } = view.outcome;
  const story =
    view.game && (renderer.story?.(view) ?? (Object.keys(rest).length > 0 && outline(rest)));
  const footer = html("footer");
  const dialog = openDialog(
    HEADLINES[result] ?? titled(result),
    [html("p", { class: "reason" }, reason), story, footer],
    "ending",
  );
  dialog.dataset.result = result;
  const draw = () =>
    steady(
      footer,
      button("Look at the board", () => dialog.close()),
      sitting.status.latest.offers.map((offer, index) => offerButton(sitting, offer, index === 0)),
    );
  draw();
  sitting.status.addEventListener("change", draw);
  dialog.addEventListener("close", () => sitting.status.removeEventListener("change", draw));
}
