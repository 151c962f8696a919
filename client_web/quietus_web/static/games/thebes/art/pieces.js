/** Tiles, dice, archons and emblems, each drawn about the origin. */
/** @import {Data} from "../../../types.js" */
/** @import {Child} from "../../../ui/dom.js" */

import { html, svg } from "../../../toolkit.js";
import { glyph, symbol } from "./symbols.js";

export const SIDES = ["north", "east", "south", "west"];
const SQUEEZED = { textLength: 64, lengthAdjust: "spacingAndGlyphs" };

/** @param {Data} legend @param {Data} tile Its `kind`, its `roofs` as turned, and any `matches` and `owner`. */
export function tilePiece(legend, { kind, roofs, matches = [], owner }) {
  const { title } = legend.tiles[kind];
  /** @param {string} colour @param {number} side */
  const roof = (colour, side) =>
    colour &&
    svg(
      "g",
      { class: `roof ${colour}`, transform: `rotate(${side * 90})` },
      matches.includes(SIDES[side]) &&
        svg("rect", { class: "joint", x: -32, y: -51, width: 64, height: 8 }),
      svg("path", { d: "M-42-45h84l-11 12h-62z" }),
      [-24, 24].map((x) => symbol(legend.roofs[colour].shape, 9.5, x, -39)),
    );
  return [
    svg("rect", { class: `ground ${kind}`, x: -45, y: -45, width: 90, height: 90, rx: 4 }),
    roofs.map(roof),
    symbol(kind, 40, 0, -8),
    svg("text", { class: "tile-name", y: 26, ...(title.length > 7 && SQUEEZED) }, title),
    owner && seal(owner, 10, -29, -27),
  ];
}

/** A house's emblem on a disc of its colour. @param {string} role @param {number} r */
export function seal(role, r, x = 0, y = 0) {
  return svg(
    "g",
    { class: `piece ${role}`, transform: `translate(${x} ${y})` },
    svg("circle", { class: "body", r }),
    symbol(role, r * 1.5),
  );
}

/** A citizen is a cube, and a hoplite a shield. @param {string} role @param {Data} die */
export function diePiece(role, { kind, level }) {
  const shape =
    kind === "hoplite"
      ? svg("path", { class: "body", d: "M-15-15h30v13C15 9 8 15 0 19-8 15-15 9-15-2z" })
      : svg("rect", { class: "body", x: -14, y: -14, width: 28, height: 28, rx: 5 });
  return svg(
    "g",
    { class: `piece ${role}` },
    shape,
    svg("text", { class: "level", y: 7.5 }, level),
    seal(role, 6.5, 13, -13),
  );
}

/** @param {string} role */
export function archonPiece(role) {
  return svg(
    "g",
    { class: `piece ${role}` },
    svg("ellipse", { class: "shadow", cy: 21, rx: 18, ry: 5 }),
    svg("path", { class: "body", d: "M-7-10h14l9 31h-32z" }),
    svg("circle", { class: "body", cy: -16, r: 8.5 }),
    symbol(role, 17, 0, 9),
  );
}

/** A piece in a line of text. @param {string} kind @param {number} reach Half its width. @param {Child} piece */
export function inline(kind, reach, piece) {
  const viewBox = `${-reach} ${-reach} ${2 * reach} ${2 * reach}`;
  return svg("svg", { class: kind, viewBox, "aria-hidden": true }, piece);
}

/** @param {string} role */
export function emblem(role) {
  return inline("glyph", 12, seal(role, 11));
}

/** @param {string} role @param {Data} die */
export function smallDie(role, die) {
  return inline("small-die", 21, diePiece(role, die));
}

/** @param {Data} legend @param {string} kind @param {Data} [turned] Its `roofs` and `matches`. */
export function smallTile(legend, kind, turned = legend.tiles[kind]) {
  const { roofs, matches } = turned;
  return inline("small-tile", 50, tilePiece(legend, { kind, roofs, matches }));
}

/** @param {string} what @param {number | string} count */
export function amount(what, count) {
  return html("span", { class: "amount" }, count, glyph(what, what === "vp" ? "VP" : what));
}

/** @param {Data} legend @param {Data} house */
export function purse(legend, house) {
  const goods = house.purse ? /** @type {string[]} */ (legend.purse) : [];
  return html(
    "span",
    { class: "purse" },
    goods.map((what) => amount(what, house.purse[what])),
    amount("vp", house.vp),
  );
}
