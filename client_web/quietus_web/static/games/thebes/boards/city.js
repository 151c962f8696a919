/** The city: its cells, tiles, dice, heroes and archons. */
/** @import {Board} from "../board.js" */

import { svg } from "../../../toolkit.js";
import { archonPiece, diePiece, seal, tilePiece } from "../art/pieces.js";
import { symbol } from "../art/symbols.js";
import { entries } from "../board.js";
import { gates } from "./gates.js";
import { PITCH, pointOf, shift, standOf } from "./geometry.js";

/** @param {Board} board */
export function city(board) {
  /** @type {{columns: string[], rows: number[]}} */
  const { columns, rows } = board.legend.grid;
  const cells = rows.flatMap((row) => columns.map((column) => `${column}${row}`));
  /** @param {string} text @param {number} x @param {number} y */
  const mark = (text, x, y) => svg("text", { class: "coordinate", x, y }, text);
  return [
    svg("rect", { class: "land", x: -18, y: -18, width: 434, height: 726, rx: 8 }),
    columns.map((column, index) => mark(column, (index + 0.5) * PITCH, -4)),
    rows.map((row) => mark(String(row), -8, (row - 0.5) * PITCH + 5)),
    gates(board),
    cells.map((name) => cell(board, name)),
    Object.keys(board.legend.grid.spaces).map((name) => space(board, name)),
    entries(board.game.houses).map(([role, { archon }]) =>
      svg(
        "g",
        { class: "archon", "data-key": role, transform: shift(standOf(archon)) },
        archonPiece(role),
      ),
    ),
  ];
}

/** @param {Board} board @param {string} name */
function cell(board, name) {
  const tile = board.game.city.tiles[name];
  const label = `${tile ? board.legend.tiles[tile.kind].title : "Empty cell"} ${name}`;
  return svg(
    "g",
    {
      ...board.spot(`cell:${name}`, tile ? "cell built" : "cell", label),
      transform: shift(pointOf(name)),
    },
    tile
      ? svg("g", {}, tilePiece(board.legend, tile))
      : svg("rect", { class: "plot", x: -44, y: -44, width: 88, height: 88, rx: 5 }),
    heroes(board, "cell", name, 44),
    svg("rect", { class: "halo", x: -46, y: -46, width: 92, height: 92, rx: 6 }),
  );
}

/** An empty space is drawn only while it can be picked. @param {Board} board @param {string} name */
function space(board, name) {
  const die = board.game.city.dice[name];
  const hero = heroes(board, "space", name, 32);
  if (!die && !hero.length && !board.selection.legal.has(`space:${name}`)) return undefined;
  const label = die
    ? `${board.name(die.owner)}'s level ${die.level} ${die.kind} on ${name}`
    : `Die space ${name}`;
  const attributes = board.spot(`${die ? "die" : "space"}:${name}`, die ? "die" : "space", label);
  return svg(
    "g",
    { ...attributes, transform: shift(pointOf(name)) },
    svg("circle", { class: "reach", r: board.selection.lit.has(`space:${name}`) ? 26 : 16 }),
    svg("circle", { class: "halo", r: die ? 24 : 10 }),
    die && diePiece(die.owner, die),
    hero,
  );
}

/** @param {Board} board @param {string} stands @param {string} at @param {number} size */
function heroes(board, stands, at, size) {
  return board
    .heroesAt(stands, at)
    .map(([, { owner }]) =>
      svg("g", {}, symbol("hero", size), seal(owner, 8, size / 2, -size / 2)),
    );
}
