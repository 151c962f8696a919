/** The rounds, and how each will end. */
/** @import {Data} from "../../../types.js" */
/** @import {Board} from "../board.js" */

import { html } from "../../../toolkit.js";
import { glyph } from "../art/symbols.js";
import { entries } from "../board.js";
import { percent } from "../names.js";

/** @param {Data} legend @param {Data} fate @returns {{title: string, help: string}} */
export function describeFate(legend, { kind, tile, gates, least, most }) {
  if (kind === "conflict") {
    const attacked = gates === 1 ? "One gate is" : `${gates} gates are`;
    return {
      title: "Conflict",
      help: `${attacked} attacked, with a strength of ${least} to ${most}.`,
    };
  }
  return (
    legend.prosperity[tile] ?? { title: "Unseen", help: "A prosperity tile, not yet in sight." }
  );
}

/** @param {Board} board */
export function fate(board) {
  const { game, legend } = board;
  return entries(game.fate).map(([round, each]) => {
    const { title, help } = describeFate(legend, each);
    const past = Number(round) < game.round || game.phase === "over";
    const when = past ? "past" : Number(round) === game.round ? "now" : "";
    return html(
      "div",
      board.spot(`round:${round}`, `omen ${each.kind} ${when}`),
      html("span", {}, round, glyph(each.kind)),
      html("b", {}, title),
      html("i", {}, help, threats(board, Number(round))),
    );
  });
}

/** @param {Board} board @param {number} round */
function threats({ game, me, shown }, round) {
  return entries(game.gates)
    .filter(([, gate]) => gate.status === "threatened" && gate.round === round)
    .map(([row, { defence }]) => {
      const { strength, chance } = defence[me ?? shown];
      return ` Gate ${row}: strength ${strength}, holds ${percent(chance)}.`;
    });
}
