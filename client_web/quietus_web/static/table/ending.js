/** The dialog that tells how the game ended. */
/** @import {TableInfo} from "../types.js" */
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

/** @param {TableInfo} table @param {string} role */
function playerOf({ players, seats, covered }, role) {
  return players[covered[role] ?? seats[role]]?.name;
}

/** Between rivals, the result is a role or a team. @param {TableInfo} table @param {string} result */
function headline(table, result) {
  if (table.roles.includes(result)) return `${table.role_info[result].label} wins`;
  return HEADLINES[result] ?? titled(result);
}

/** @param {TableInfo} table @param {Record<string, number>} scores */
function scoreTable(table, scores) {
  const rows = Object.entries(scores)
    .toSorted(([, a], [, b]) => b - a)
    .map(([role, score]) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, table.role_info[role]?.label ?? titled(role)),
        html("td", {}, html("bdi", {}, playerOf(table, role))),
        html("td", {}, score.toLocaleString("en-GB")),
      ),
    );
  const heads = ["Seat", "Player", "Score"].map((head) => html("th", { scope: "col" }, head));
  return html(
    "table",
    { class: "scores", "aria-label": "Scores" },
    html("thead", {}, html("tr", {}, heads)),
    html("tbody", {}, rows),
  );
}

/** @param {TableSession} session @param {Renderer} renderer */
export function openEnding(session, renderer) {
  const { view } = session.follower;
  if (!view.outcome) return;
  const { result, reason, scores, ...rest } = view.outcome;
  const story =
    view.game && (renderer.story?.(view) ?? (Object.keys(rest).length > 0 && outline(rest)));
  const footer = html("footer");
  const dialog = openDialog(
    headline(view.table, result),
    [
      html("p", { class: "reason" }, reason),
      scores && scoreTable(view.table, scores),
      story,
      footer,
    ],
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
