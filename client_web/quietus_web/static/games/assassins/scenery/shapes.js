/**
 * The pieces that scenery is drawn from. A drawing is a list of layers, and a layer is one path in
 * one material of scenery.css. There are no filters and nothing moves, so a phone can pan it.
 *
 * @typedef {[style: string, d: string]} Layer Its style is a material, then `etch` for an outline
 *   and `thick` for a broad one.
 */

import { svg } from "../../../ui/dom.js";

/** @param {Layer[]} layers @param {string} [transform] @param {string} [kind] */
export function drawing(layers, transform, kind) {
  return svg(
    "g",
    { class: kind, transform },
    layers.map(([style, d]) => svg("path", { class: `paint ${style}`, d })),
  );
}

/** @param {number} x @param {number} y @param {number} width @param {number} height */
export function box(x, y, width, height) {
  return `M${x} ${y}h${width}v${height}h${-width}z`;
}

/** @param {number} x @param {number} y @param {number} r @param {number} [down] For an ellipse. */
export function disc(x, y, r, down = r) {
  return `M${x - r} ${y}a${r} ${down} 0 10${2 * r} 0a${r} ${down} 0 10${-2 * r} 0z`;
}

/** @param {number} x @param {number} y @param {number} r */
export function lozenge(x, y, r) {
  return `M${x} ${y - r}l${r} ${r}l${-r} ${r}l${-r} ${-r}z`;
}

/** A pointed arch that stands on `y`. @param {number} x @param {number} y @param {number} half Of its width. @param {number} height */
export function arch(x, y, half, height) {
  return `M${x - half} ${y}v${half - height}q0 ${-half / 2} ${half} ${-half}q${half} ${half / 2} ${half} ${half}V${y}z`;
}

/** A shape at each `step` from one number to another. @param {number} from @param {number} to @param {number} step @param {(at: number, index: number) => string} shape */
export function row(from, to, step, shape) {
  const length = Math.floor((to - from) / step) + 1;
  return Array.from({ length }, (_, index) => shape(from + index * step, index)).join("");
}

/** The point at a distance from the origin, so many turns clockwise from the top. @param {number} turns @param {number} r @returns {[number, number]} */
export function polar(turns, r) {
  const angle = turns * 2 * Math.PI;
  return [Math.round(Math.sin(angle) * r * 10) / 10, Math.round(-Math.cos(angle) * r * 10) / 10];
}

/** @param {number} count @param {number} inner @param {number} outer */
export function spokes(count, inner, outer) {
  return row(0, count - 1, 1, (n) => `M${polar(n / count, inner)}L${polar(n / count, outer)}`);
}

/** A number from 0 to 99 that looks random, and is always the same for these two. @param {number} x @param {number} y */
export function scatter(x, y) {
  const mixed = Math.imul(x * 73856093 + y * 19349663, 0x45d9f3b) >>> 0;
  return (Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 8) % 100;
}

const LIGHTS = ["flame", "warp", "ghost", "spark"];

/** The gradients that `glow` refers to. */
export function lights() {
  return LIGHTS.map((light) =>
    svg(
      "radialGradient",
      { id: `${light}-light`, class: `light ${light}` },
      [0, 0.45, 1].map((offset) => svg("stop", { offset })),
    ),
  );
}

/** A pool of light. @param {string} light @param {{x: number, y: number}} centre @param {number} rx */
export function glow(light, { x, y }, rx, ry = rx) {
  return svg("ellipse", { cx: x, cy: y, rx, ry, fill: `url(#${light}-light)` });
}
