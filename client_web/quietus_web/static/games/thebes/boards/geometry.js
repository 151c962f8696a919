/** Where things lie in the drawing of the city. */

export const PITCH = 100;
/** The middle of the wall, east of the last column. */
export const WALL = 416;
export const VIEW_BOX = "-18 -18 566 726";

/** The middle of a cell, or of the die space between two. @param {string} place */
export function pointOf(place) {
  const cells = place.split("-");
  const mean = (/** @type {(cell: string) => number} */ index) =>
    (cells.reduce((sum, cell) => sum + index(cell), 0) / cells.length + 0.5) * PITCH;
  return { x: mean((cell) => cell.charCodeAt(0) - 97), y: mean((cell) => Number(cell[1]) - 1) };
}

/** An archon stands to one side of its tile's picture. @param {string} cell */
export function standOf(cell) {
  const { x, y } = pointOf(cell);
  return { x: x + 23, y: y - 16 };
}

/** @param {{x: number, y: number}} point */
export function shift({ x, y }) {
  return `translate(${x} ${y})`;
}

/** @param {string} place */
export function inCity(place) {
  return /^[a-d]\d/.test(place ?? "");
}
