/** The game's story in numbers. */
/** @import {View} from "../../../types.js" */
/** @import {Game} from "../data.js" */

import { html } from "../../../ui/dom.js";
import { titled } from "../../../ui/wording.js";
import { portrait } from "../board/tokens.js";
import { scoreSheet } from "./score.js";

const COLUMNS = ["kills", "hits", "wounds", "rooms", "steps", "tactics"];

/** @param {View} view */
export function story({ table, game: position }) {
  /** @type {Game & {stats: Record<string, number>}} */
  const game = position;
  const kills = table.roles.reduce((sum, id) => sum + game.assassins[id].stats.kills, 0);
  const totals = [
    ["Rounds", game.round],
    ["Ritual", `${game.ritual}/${game.content.ritual_end}`],
    ["Kills", kills],
    ["Alerts", game.stats.alerts],
    ["Events", game.stats.cards],
  ];
  /** @param {string} id */
  const row = (id) => {
    const { stats, activation } = game.assassins[id];
    const player = table.players[table.seats[id]]?.name ?? "";
    const who = html(
      "div",
      {},
      table.role_info[id].label,
      html("small", {}, activation === "dead" ? `${player}, fell` : player),
    );
    return html(
      "tr",
      { class: activation === "dead" ? "fallen" : undefined },
      html("th", { scope: "row" }, html("div", { class: "row" }, portrait(id), who)),
      COLUMNS.map((key) =>
        html("td", {}, key === "hits" ? `${stats.hits}/${stats.attacks}` : stats[key]),
      ),
    );
  };
  const head = html(
    "tr",
    {},
    html("td"),
    COLUMNS.map((key) => html("th", { class: "label", scope: "col" }, titled(key))),
  );
  return [
    scoreSheet(game),
    html(
      "dl",
      { class: "totals" },
      totals.map(([label, value]) =>
        html("div", {}, html("dt", { class: "label" }, label), html("dd", {}, value)),
      ),
    ),
    html(
      "div",
      { class: "scrolls" },
      html("table", { class: "story" }, head, table.roles.map(row)),
    ),
  ];
}
