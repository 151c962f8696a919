/** The heroes on display, and the tags of those who stand somewhere. */
/** @import {Board} from "../board.js" */

import { html } from "../../../toolkit.js";
import { emblem } from "../art/pieces.js";
import { glyph } from "../art/symbols.js";
import { entries } from "../board.js";

/** @param {Board} board */
export function heroes(board) {
  return entries(board.game.heroes).map(([name, { owner }]) => {
    const { title, help } = board.legend.heroes[name];
    return html(
      "div",
      board.spot(`hero:${name}`, owner ? "champion taken" : "champion"),
      html("b", {}, owner ? emblem(owner) : glyph("hero"), title),
      html("i", {}, help),
    );
  });
}

/** @param {Board} board @param {string} stands @param {string} at @param {string} [role] Only this house's. */
export function heroTags(board, stands, at, role) {
  return board
    .heroesAt(stands, at)
    .filter(([, { owner }]) => !role || owner === role)
    .map(([name, { owner }]) =>
      html(
        "span",
        role ? board.spot(`about:${name}`, "hero-tag") : { class: "hero-tag" },
        emblem(owner),
        board.legend.heroes[name].title,
      ),
    );
}
