/** Squares' names, and their places in the drawing. */
/** @import {Point} from "../../../renderers/camera.js" */
/** @import {Layout} from "../data.js" */

export const SIZE = 40;

/** @type {Record<string, number>} */
export const ANGLES = { n: 0, e: 90, s: 180, w: 270 };

/** @type {Record<string, Point>} */
export const STEPS = {
  n: { x: 0, y: -1 },
  e: { x: 1, y: 0 },
  s: { x: 0, y: 1 },
  w: { x: -1, y: 0 },
};

/** @param {unknown} name @returns {name is string} */
export function isSquare(name) {
  return typeof name === "string" && /^[a-z]{1,2}\d{1,3}$/.test(name);
}

/** The column and row, from 0. @param {string} square @returns {Point} */
export function cellOf(square) {
  const letters = square.replace(/\d+/, "");
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0);
  return { x: column - 1, y: Number(square.slice(letters.length)) - 1 };
}

/** @param {number} x @returns {string} */
export function columnName(x) {
  return (x >= 26 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(97 + (x % 26));
}

/** @param {Layout} layout @param {Point} cell */
export function squareAt({ width, height }, { x, y }) {
  return x >= 0 && y >= 0 && x < width && y < height ? `${columnName(x)}${y + 1}` : undefined;
}

/** @param {string} square @returns {Point} */
export function centreOf(square) {
  const { x, y } = cellOf(square);
  return { x: (x + 0.5) * SIZE, y: (y + 0.5) * SIZE };
}

/** @param {string[]} squares @returns {Point} */
export function middleOf(squares) {
  const points = squares.map(centreOf);
  const mean = (/** @type {"x" | "y"} */ axis) =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}

/** A transform that puts the origin on a square's centre. @param {string} square */
export function onto(square, facing = "n") {
  const { x, y } = centreOf(square);
  return `translate(${x} ${y}) rotate(${ANGLES[facing]})`;
}

/** @param {string} from @param {string} to */
export function directionOf(from, to) {
  const [a, b] = [cellOf(from), cellOf(to)];
  return b.x > a.x ? "e" : b.x < a.x ? "w" : b.y > a.y ? "s" : "n";
}

/** A path through the squares' centres. @param {string[]} squares */
export function linePath(squares) {
  return squares
    .map(centreOf)
    .map(({ x, y }, index) => `${index ? "L" : "M"}${x} ${y}`)
    .join("");
}

/** A path that fills the squares. @param {string[]} squares */
export function areaPath(squares, inset = 0) {
  const side = SIZE - 2 * inset;
  return squares
    .map(cellOf)
    .map(({ x, y }) => `M${x * SIZE + inset} ${y * SIZE + inset}h${side}v${side}h${-side}z`)
    .join("");
}

/** A path along one side of a square. @param {Point} cell @param {string} side */
export function sidePath({ x, y }, side) {
  const [left, top] = [(x + Number(side === "e")) * SIZE, (y + Number(side === "s")) * SIZE];
  return `M${left} ${top}${"ns".includes(side) ? "h" : "v"}${SIZE}`;
}

/** A path round the region that the squares make. @param {string[]} squares */
export function borderPath(squares, sides = "nesw") {
  const cells = squares.map(cellOf);
  const inside = new Set(cells.map(({ x, y }) => `${x} ${y}`));
  /** @param {Point} cell */
  const open = (cell) =>
    [...sides].filter((side) => !inside.has(`${cell.x + STEPS[side].x} ${cell.y + STEPS[side].y}`));
  return cells.flatMap((cell) => open(cell).map((side) => sidePath(cell, side))).join("");
}
