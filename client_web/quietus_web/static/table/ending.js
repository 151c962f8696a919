/** The dialog that tells how the game ended. */
/** @import {Data, TableInfo} from "../types.js" */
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
const MOST_NAMED = 2;

/** @param {TableInfo} table @param {string} role */
function playerOf({ players, seats, covered }, role) {
  return players[covered[role] ?? seats[role]]?.name;
}

/** The people who won, if they are few, played no other side, and had no bot beside them.
 * @param {TableInfo} table @param {string[]} side @returns {string[]} */
function winners({ players, seats, covered, role_info }, side) {
  const seated = Object.keys(seats).filter((role) => !role_info[role]?.served);
  const holder = (/** @type {string} */ role) => covered[role] ?? seats[role];
  const people = [...new Set(seated.filter((role) => side.includes(role)).map(holder))];
  const beaten = seated.filter((role) => !side.includes(role)).map(holder);
  const clear = people.every((id) => players[id] && !players[id].bot && !beaten.includes(id));
  return clear && people.length <= MOST_NAMED ? people.map((id) => players[id].name) : [];
}

/** Between rivals, the result is a role, a team, or a rival whom the game itself plays.
 * @param {TableInfo} table @param {Data} outcome */
function headline(table, { result, scores = {}, ranking }) {
  const side = table.roles.filter((role) => [role, table.role_info[role].team].includes(result));
  const ranked =
    Object.hasOwn(scores, result) || (Array.isArray(ranking) && ranking.includes(result));
  if (!side.length && !ranked) return HEADLINES[result] ?? titled(result);
  const names = winners(table, side);
  if (names.length > 1) return `${names.join(" and ")} win`;
  const label = side.length === 1 && table.role_info[result]?.label;
  return `${names[0] ?? (label || titled(result))} wins`;
}

/** The winner of a tie-break comes first.
 * @param {TableInfo} table @param {Record<string, number>} scores @param {string} result */
function scoreTable(table, scores, result) {
  const rows = Object.entries(scores)
    .toSorted(([one, a], [other, b]) => b - a || Number(other === result) - Number(one === result))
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
    headline(view.table, view.outcome),
    [
      html("p", { class: "reason" }, session.worded("outcome", reason)),
      scores && scoreTable(view.table, scores, result),
      story,
    ],
    "ending",
  );
  // Outside the content, so that it stays in sight while a long story scrolls.
  dialog.append(footer);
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
