/** The two altars, with each house on its step. */
/** @import {Data} from "../../../types.js" */
/** @import {Board} from "../board.js" */

import { html } from "../../../toolkit.js";
import { emblem } from "../art/pieces.js";
import { glyph } from "../art/symbols.js";
import { entries } from "../board.js";
import { heroTags } from "./heroes.js";

/** @param {Board} board */
export function altars(board) {
  return entries(board.legend.altars).map(([name, { title, steps }]) => {
    /** @param {number} height */
    const standing = (height) =>
      html(
        "span",
        { class: "climbers" },
        board.roles
          .filter((role) => Math.min(board.game.houses[role].altars[name], steps.length) === height)
          .map(emblem),
      );
    /** @param {Data} step @param {number} index */
    const step = ({ gives, help }, index) => {
      const [what, count] = gives.blessing ? ["blessing", 1] : entries(gives)[0];
      const attributes = board.spot(
        `step:${name}:${index + 1}`,
        "step",
        `Step ${index + 1}: ${help}`,
      );
      return html(
        "div",
        attributes,
        html("span", {}, count > 1 && count, glyph(what)),
        html("i", {}, help),
        standing(index + 1),
      );
    };
    return html(
      "div",
      { class: `altar ${name}`, "data-key": name },
      html(
        "div",
        board.spot(`altar:${name}`, "idol"),
        html("b", {}, glyph("altar"), title),
        standing(0),
        heroTags(board, "altar", name),
      ),
      steps.map(step),
    );
  });
}
