/** One house: its goods, dice, helpers and estate, or Antigone's cards. */
/** @import {Data} from "../../../types.js" */
/** @import {Board} from "../board.js" */

import { button, html } from "../../../toolkit.js";
import { emblem, purse, smallDie, smallTile } from "../art/pieces.js";
import { glyph } from "../art/symbols.js";
import { entries } from "../board.js";
import { heroTags } from "./heroes.js";

/** @param {Board} board @param {(role: string) => void} show Turns to another house. */
export function estate(board, show) {
  const { shown, legend, game } = board;
  const house = game.houses[shown];
  const tabs = board.roles.map((role) =>
    button([emblem(role), html("bdi", {}, board.name(role))], () => show(role), {
      "aria-pressed": role === shown,
      "data-key": role,
    }),
  );
  const key =
    house.estate &&
    html("span", board.spot("term:strength", "token key"), "S = the die's strength");
  return [
    html("div", { class: "houses", role: "group", "aria-label": "Whose estate" }, tabs, key),
    html(
      "div",
      { class: shown === board.me ? "supply own" : "supply" },
      supply(board, house),
      purse(legend, house),
    ),
    house.estate
      ? entries(legend.grid.estate).map(([row, spaces]) => estateRow(board, row, spaces))
      : antigone(board),
  ];
}

/** Only the viewer's own pieces can be picked. @param {Board} board @param {string} pick */
function own(board, pick) {
  return board.shown === board.me ? pick : `${pick}:${board.shown}`;
}

/** @param {Board} board @param {Data} house */
function supply(board, { supply, helpers = [], councillors, hand }) {
  return html(
    "span",
    { class: "pieces" },
    supply.map((/** @type {Data} */ die) =>
      html(
        "span",
        board.spot(own(board, `die:${die.name}`), "token", `Level ${die.level} ${die.kind}`),
        smallDie(board.shown, die),
      ),
    ),
    helpers.map((/** @type {number} */ strength) =>
      html(
        "span",
        board.spot(own(board, `helper:${strength}`), "token", `Helper of strength ${strength}`),
        glyph("helper"),
        strength,
      ),
    ),
    board.shown !== board.me &&
      html(
        "span",
        board.spot(`house:${board.shown}`, "token"),
        hand,
        glyph("contract", "contracts"),
      ),
    councillors > 0 &&
      html(
        "span",
        board.spot("term:unrest", "token"),
        councillors,
        glyph("council", "councillor tiles"),
      ),
  );
}

/** @param {Board} board @param {string} row @param {string[]} spaces */
function estateRow(board, row, spaces) {
  const { legend, shown, selection } = board;
  const { estate } = board.game.houses[shown];
  const leftmost = spaces.find((space) => estate[space].tile);
  const cards = spaces.map((space) => {
    const { tile, die, helper } = estate[space];
    const { title, help } = legend.actions[space];
    const movable = space === leftmost && selection.legal.has(`row:${row}`);
    const pick = movable ? `row:${row}` : `${die ? "die" : "action"}:${space}`;
    const attributes = board.spot(own(board, pick), tile ? "plot covered" : "plot");
    if (tile)
      return html(
        "div",
        attributes,
        smallTile(legend, tile),
        html("span", {}, html("b", {}, legend.tiles[tile].title), html("i", {}, `over ${title}`)),
      );
    return html(
      "div",
      attributes,
      die ? smallDie(shown, die) : glyph(helper ? "helper" : space, helper ? "A helper" : ""),
      html("span", {}, html("b", {}, title), html("i", {}, help)),
    );
  });
  return html(
    "div",
    { class: "estate-row", "data-key": row },
    cards,
    heroTags(board, "row", row, shown),
  );
}

/** @param {Board} board */
function antigone({ game, legend }) {
  const { destiny, challenges, deck, played } = game.antigone;
  const { cleared } = game.houses.antigone;
  const built = entries(cleared).map(([row, count]) => `${count} ${row}`);
  const titles = challenges.map((/** @type {string} */ name) => legend.challenges[name].title);
  return html(
    "div",
    { class: "rival" },
    html(
      "p",
      {},
      html("b", {}, `Her destiny is ${legend.destinies[destiny].title}. `),
      legend.destinies[destiny].help,
    ),
    titles.length > 0 && html("p", {}, `Challenges: ${titles.join(", ")}.`),
    html("p", {}, `Tiles built: ${built.join(", ")}. Cards in her deck: ${deck}.`),
    played.length > 0 && html("b", {}, "Played since her last shuffle, latest first"),
    html(
      "ul",
      {},
      played.toReversed().map((/** @type {string} */ card) => html("li", {}, legend.cards[card])),
    ),
  );
}
