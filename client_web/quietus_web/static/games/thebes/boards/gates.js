/** The wall, with each gate's threat or holder. */
/** @import {Data} from "../../../types.js" */
/** @import {Board} from "../board.js" */

import { svg } from "../../../toolkit.js";
import { seal } from "../art/pieces.js";
import { symbol } from "../art/symbols.js";
import { entries } from "../board.js";
import { percent } from "../names.js";
import { PITCH, WALL, shift } from "./geometry.js";

/** The middle of what is written beside a gate, from the wall. */
const BESIDE = 76;

/** @param {Board} board */
export function gates(board) {
  const wall = `M${WALL} -18V708`;
  return svg(
    "g",
    { "data-key": "gates" },
    svg("path", { class: "wall", d: wall }),
    svg("path", { class: "battlements", d: wall }),
    entries(board.game.gates).map(([row, gate]) => {
      const y = (Number(row) - 0.5) * PITCH;
      const attributes = board.spot(
        `gate:${row}`,
        gate.status === "threatened" ? "gate threatened" : "gate",
      );
      return svg(
        "g",
        { ...attributes, transform: shift({ x: WALL, y }) },
        gate.status === "threatened" &&
          svg("rect", { class: "danger", x: -WALL, y: -49, width: WALL, height: 98 }),
        svg("rect", { class: "notice", x: 18, y: -47, width: 113, height: 94, rx: 7 }),
        symbol("gate", 40),
        gate.status === "threatened" ? threat(board, gate) : past(row, gate),
      );
    }),
  );
}

/** @param {string} kind @param {number} y @param {string | number} text */
function line(kind, y, text, x = BESIDE) {
  return svg("text", { class: kind, x, y }, text);
}

/** @param {Board} board @param {Data} gate */
function threat(board, { round, least, most, defence }) {
  const role = board.me ?? board.shown;
  const { strength, chance } = defence[role];
  const others = board.roles.filter((other) => other !== role);
  const odds = chance === 1 ? "safe" : chance ? "unsure" : "lost";
  return [
    line("when", -29, `Round ${round}`),
    line("attack", -11, `Attack ${least}–${most}`),
    svg("rect", { class: `odds ${odds}`, x: 23, y: -4, width: 104, height: 26, rx: 13 }),
    seal(role, 10, 36, 9),
    line("chance", 15, `${strength} · ${percent(chance)}`, 86),
    others.flatMap((other, index) => {
      const x = BESIDE + (index - (others.length - 1) / 2) * 36;
      return [seal(other, 8, x - 9, 34), line("when", 39, defence[other].strength, x + 8)];
    }),
  ];
}

/** @param {string} row @param {Data} gate */
function past(row, { status, holder }) {
  if (status === "quiet") return line("name", 5, `Gate ${row}`);
  return [
    holder ? seal(holder, 17, BESIDE, -12) : symbol("unrest", 36, BESIDE, -12),
    line("name", 27, `Gate ${row} ${holder ? "held" : "fell"}`),
  ];
}
