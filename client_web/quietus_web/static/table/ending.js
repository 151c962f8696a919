/** @import {Renderer} from "../renderers/interface.js" */
/** @import {TableSession} from "./table_session.js" */

import { openDialog } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { outline } from "../ui/outline.js";
import { steady } from "../ui/taps.js";
import { titled } from "../ui/wording.js";
import { offerButton } from "./offers.js";

/** @type {Record<string, string>} */
const HEADLINES = { won: "Victory", lost: "Defeat", closed: "Table closed" };

/** @param {TableSession} session @param {Renderer} renderer */
export function openEnding(session, renderer) {
  const { view } = session.follower;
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
      session.status.latest.offers.map((offer, index) => offerButton(session, offer, index === 0)),
    );
  draw();
  session.status.addEventListener("change", draw);
  dialog.addEventListener("close", () => session.status.removeEventListener("change", draw));
}
