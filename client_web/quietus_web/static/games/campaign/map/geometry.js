/** Where hexes lie, in the units of the drawing. They stand on a point, and odd rows are shifted. */
/** @import {Data} from "../../../types.js" */
/** @import {Point} from "../../../renderers/camera.js" */

export const RADIUS = 50;
const WIDTH = RADIUS * Math.sqrt(3);
const SEA = 24;

/** @param {Data} place @returns {Point} */
export function centreOf({ column, row }) {
  return { x: (column + (row % 2) / 2) * WIDTH, y: row * RADIUS * 1.5 };
}

/** The point at this distance and angle, which runs clockwise from the east. @param {number} degrees @param {number} distance */
export function towards(degrees, distance) {
  const angle = (degrees * Math.PI) / 180;
  return `${(Math.cos(angle) * distance).toFixed(1)} ${(Math.sin(angle) * distance).toFixed(1)}`;
}

/** The angles at which a hex's six edges face. */
export const EDGES = [0, 60, 120, 180, 240, 300];

/** @param {number} radius */
export function outline(radius = RADIUS) {
  return `M${EDGES.map((edge) => towards(edge + 30, radius)).join("L")}Z`;
}

/** A hex's neighbours, by the edge beyond which they lie. @param {Data} hexes @param {string} at @returns {Map<number, Data>} */
export function around(hexes, at) {
  const here = centreOf(hexes[at]);
  return new Map(
    hexes[at].neighbours.map((/** @type {string} */ name) => {
      const { x, y } = centreOf(hexes[name]);
      const degrees = Math.round((Math.atan2(y - here.y, x - here.x) * 180) / Math.PI);
      return [(degrees + 360) % 360, hexes[name]];
    }),
  );
}

/** @param {Data} hexes @param {Point} point */
export function hexAt(hexes, point) {
  const gap = (/** @type {string} */ at) => {
    const { x, y } = centreOf(hexes[at]);
    return Math.hypot(x - point.x, y - point.y);
  };
  const [nearest] = Object.keys(hexes).sort((a, b) => gap(a) - gap(b));
  return gap(nearest) <= RADIUS ? nearest : "";
}

/** The nearest hex in a direction, across any gap. @param {Data} hexes @param {string} at @param {number} across @param {number} down */
export function stepFrom(hexes, at, across, down) {
  const rows = (/** @type {string} */ name) => hexes[name].row - hexes[at].row;
  const columns = (/** @type {string} */ name) => hexes[name].column - hexes[at].column;
  const distance = (/** @type {string} */ name) =>
    Math.abs(rows(name)) * 100 + Math.abs(columns(name));
  const ahead = Object.keys(hexes).filter(
    (name) => rows(name) * down > 0 || (!rows(name) && columns(name) * across > 0),
  );
  return ahead.sort((a, b) => distance(a) - distance(b))[0] ?? at;
}

/** The land, with some sea round it. @param {Data} hexes */
export function boundsOf(hexes) {
  const centres = Object.values(hexes).map(centreOf);
  const [xs, ys] = [centres.map(({ x }) => x), centres.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - WIDTH / 2 - SEA, Math.min(...ys) - RADIUS - SEA];
  return {
    x,
    y,
    width: Math.max(...xs) + WIDTH / 2 + SEA - x,
    height: Math.max(...ys) + RADIUS + SEA - y,
  };
}
