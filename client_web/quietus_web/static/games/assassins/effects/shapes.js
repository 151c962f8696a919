/** The shapes that several effects share, about the origin. */

import { disc, polar, row } from "../scenery/shapes.js";

/** @param {number} r */
export const circle = (r) => disc(0, 0, r);

/** @param {number} points @param {number} inner @param {number} outer */
export function star(points, inner, outer) {
  const corner = (/** @type {number} */ n) => polar(n / points / 2, n % 2 ? inner : outer);
  return `${row(0, 2 * points - 1, 1, (n) => `${n ? "L" : "M"}${corner(n)}`)}z`;
}

/** Drops, flung unevenly up to `r` away. @param {number} count @param {number} r @param {number} size */
export function drops(count, r, size) {
  return row(0, count - 1, 1, (n) =>
    disc(...polar(n / count, r * (1 - (n % 3) / 5)), size * (1 - (n % 2) / 3)),
  );
}

/** From the cause to the origin. @param {number} far */
export const beam = (far) => `M${16 - far} 0H0`;

/** A jagged `beam`. @param {number} far */
export const lightning = (far) =>
  `M${16 - far} 0${row(26 - far, -6, 11, (x, n) => `L${x} ${[-7, 5, -3, 8][n % 4]}`)}L0 0`;

/** A wavy `beam`. @param {number} far */
export const ripple = (far) => `M${16 - far} 0q4-9 8 0${row(32 - far, 0, 8, () => "t8 0")}`;
