/** The dialog that tells how the game ended. */
/** @import {Data, TableInfo} from "../types.js" */
/** @import {Renderer} from "../renderers/interface.js" */
/** @import {TableSession} from "./table_session.js" */

import { openDialog } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { outline } from "../ui/outline.js";
import { steady } from "../ui/taps.js";
import { figure, titled } from "../ui/wording.js";
import { isLadderOffer, kindSection } from "./kind.js";
import { offerButton } from "./offers.js";

/** @type {Record<string, string>} */
const HEADLINES = { won: "Victory", lost: "Defeat", closed: "Table closed" };
const MOST_NAMED = 2;
const TOLD_APART = ["result", "reason", "scores", "next"];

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
        html("td", {}, figure(score)),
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

/** @param {number} score @param {Data[]} items */
function scoreItems(score, items) {
  /** @param {string} label @param {number} points @param {string} [detail] */
  const row = (label, points, detail) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label, detail && html("small", {}, detail)),
      html("td", {}, figure(points)),
    );
  const rows = items.map(({ label, points, detail }) => row(label, points, detail));
  return html(
    "table",
    { class: "scores", "aria-label": "Score" },
    html("tbody", {}, rows),
    html("tfoot", {}, row("Score", score)),
  );
}

/** For a game whose board tells no story: all that the outcome holds. @param {Data} outcome */
function plainStory({ score, score_items: items = [], ...outcome }) {
  const rest = Object.entries(outcome).filter(([key]) => !TOLD_APART.includes(key));
  return [
    typeof score === "number" && scoreItems(score, items),
    rest.length > 0 && outline(Object.fromEntries(rest)),
  ];
}

/** @param {TableSession} session @param {string} result */
export function hasLost(session, result) {
  const { role_info: info } = session.table;
  const won = (/** @type {string} */ role) => [role, info[role].team].includes(result);
  const mine = session.mine();
  return mine.length > 0 && !["won", "draw", "closed"].includes(result) && !mine.some(won);
}

/** Alone, the player keeps their seats and begins. A group meets in the lobby.
 * @param {TableSession} session @param {Data} options */
async function goOn(session, options) {
  const { game, players } = session.table;
  const created = await session.send("create", { game, options });
  const playAlone = Object.values(players).filter((player) => !player.bot).length === 1;
  if (created) session.visit({ table: created.table }, { playAlone, seats: session.mine() });
}

/** @param {TableSession} session @param {Data} outcome @param {() => void} close */
function waysOn(session, { next, result }, close) {
  const { offers, may_review: reviewable } = session.status.latest;
  const mayCreate = session.follower.connection.greeting.may_create !== false;
  const leads = next && session.me && mayCreate && result !== "closed";
  const invites = reviewable && hasLost(session, result);
  const review = () => (close(), session.replay());
  return [
    button("Look at the board", close),
    reviewable &&
      button(invites ? "See where it turned" : "Review the game", review, {
        class: invites && !leads && "primary",
        "data-key": "review",
      }),
    offers
      .filter((offer) => !isLadderOffer(offer))
      .map((offer, index) => offerButton(session, offer, index === 0 && !leads && !invites)),
    leads &&
      button(next.label, () => goOn(session, next.options), { class: "primary", "data-key": "on" }),
  ];
}

/** @param {TableSession} session @param {Renderer} renderer */
export function openEnding(session, renderer) {
  const { view } = session.follower;
  if (!view.outcome) return;
  const { outcome } = view;
  const { result, reason, scores } = outcome;
  const story = view.game && (renderer.story?.(view) ?? plainStory(outcome));
  const kind = html("section", { class: "table-kind" });
  const footer = html("footer");
  const dialog = openDialog(
    headline(view.table, view.outcome),
    [
      html("p", { class: "reason" }, session.worded("outcome", reason)),
      kind,
      scores && scoreTable(view.table, scores, result),
      story,
    ],
    "ending",
  );
  // Outside the content, so that it stays in sight while a long story scrolls.
  dialog.append(footer);
  dialog.dataset.result = result;
  session.drawWhileOpen(dialog, () => {
    steady(kind, kindSection(session));
    steady(
      footer,
      waysOn(session, outcome, () => dialog.close()),
    );
  });
}
