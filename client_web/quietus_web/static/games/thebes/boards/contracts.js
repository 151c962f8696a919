/** The contracts in hand and on display. */
/** @import {Board} from "../board.js" */

import { html } from "../../../toolkit.js";
import { amount } from "../art/pieces.js";
import { glyph } from "../art/symbols.js";
import { heading } from "../board.js";
import { heroTags } from "./heroes.js";

/** What a contract asks and pays. @param {Board} board @param {string} name */
export function contractFace({ legend }, name) {
  const { goods, vp, colour } = legend.contracts[name];
  return [
    html(
      "span",
      { class: `band ${colour}` },
      glyph(legend.roofs[colour].shape, colour),
      amount("vp", vp),
    ),
    html(
      "span",
      { class: "goods" },
      goods.map((/** @type {string} */ good) => glyph(good, good)),
    ),
  ];
}

/** @param {Board} board @param {string} name */
function card(board, name) {
  if (!name) return html("div", { class: "contract gap" });
  return html(
    "div",
    board.spot(`contract:${name}`, "contract"),
    contractFace(board, name),
    html("i", {}, board.legend.contracts[name].reward),
    heroTags(board, "contract", name),
  );
}

/** @param {Board} board */
export function contracts(board) {
  const { game, me, shown } = board;
  const { display, deck } = game.contracts;
  const role = game.hands[shown] ? shown : (me ?? shown);
  const { hand, fulfilled } = game.houses[role];
  /** @type {string[] | undefined} */
  const known = game.hands[role];
  const hidden = () =>
    html("div", { class: "contract back" }, glyph("contract", "A hidden contract"));
  const held = known?.map((name) => card(board, name)) ?? Array.from({ length: hand ?? 0 }, hidden);
  /** @param {string} name */
  const mark = (name) => {
    const { colour } = board.legend.contracts[name];
    return html(
      "span",
      { class: `fulfilled ${colour}` },
      glyph(board.legend.roofs[colour].shape, colour),
    );
  };
  const pile = html("span", board.spot("contract:deck", "token"), `Deck: ${deck}`);
  return [
    html(
      "div",
      { class: "hand" },
      heading(role === me ? "Your contracts" : `${board.name(role)}'s contracts`, [
        `${fulfilled.length} fulfilled`,
        fulfilled.toSorted().map(mark),
      ]),
      html("div", { class: "contract-row" }, held.length ? held : html("i", {}, "None in hand.")),
    ),
    html(
      "div",
      { class: "display" },
      heading("Contracts on display", pile),
      html(
        "div",
        { class: "contract-row" },
        display.map((/** @type {string} */ name) => card(board, name)),
      ),
    ),
  ];
}
