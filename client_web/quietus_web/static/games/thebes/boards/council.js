/** The monuments, with their seats and what they would score. */
/** @import {Data} from "../../../types.js" */
/** @import {Board} from "../board.js" */

import { html } from "../../../toolkit.js";
import { emblem } from "../art/pieces.js";
import { glyph } from "../art/symbols.js";
import { entries, heading } from "../board.js";

/** @param {Board} board */
export function council(board) {
  const monuments = entries(board.game.council).map(([number, each]) =>
    monument(board, number, each),
  );
  return [
    heading("Council", "A citizen promoted past 5 takes a seat, and scores at the end"),
    html("div", { class: "monuments" }, monuments),
  ];
}

/** @param {Board} board @param {string} number @param {Data} monument */
function monument(board, number, { tile, seats, unrest, councillors, counts }) {
  const { title, help } = board.legend.monuments[tile];
  const role = board.me ?? board.shown;
  /** @param {Data} seat */
  const seat = ({ rate, owner, hero }) =>
    html(
      "span",
      { class: "place", title: owner ? board.name(owner) : "An empty seat" },
      owner && emblem(owner),
      hero && glyph("hero", board.legend.heroes[hero].title),
      `×${rate}`,
    );
  return html(
    "div",
    board.spot(`monument:${number}`, "monument"),
    html("b", {}, title),
    html("i", {}, help, " ", html("span", { class: "count" }, emblem(role), ` ${counts[role]}`)),
    html(
      "span",
      { class: "places" },
      seats.map(seat),
      unrest &&
        html("span", { class: "place" }, glyph("unrest", "Unrest"), councillors.map(emblem)),
    ),
  );
}
