/** Names and small pieces that several parts of the campaign's screen show. */
/** @import {Data} from "../../types.js" */

import { html } from "../../ui/dom.js";
import { crest, inline } from "./map/art.js";

export const SIDES = ["imperium", "chaos"];

/** @param {string} owner @param {string} text */
export function flagged(owner, text) {
  return html("span", { class: `flagged ${owner}` }, inline(crest(owner)), html("span", {}, text));
}

/** @param {SVGElement} picture @param {string} name @param {string} [help] */
export function piece(picture, name, help) {
  return html("div", { class: "row" }, picture, html("p", {}, name, html("small", {}, help)));
}

/** @param {Data} place @returns {string | undefined} */
export function worthOf({ power }) {
  return power && `Power ${power.imperium} to the Imperium, ${power.chaos} to Chaos`;
}

/** @param {Data} game @param {string} side @returns {string} */
export function traitOf(game, side) {
  const { trait = "none" } = game.teams[side].character;
  return trait === "none" ? "Character" : game.legend.traits[trait].label;
}

/** All that is on a hex, for those who cannot see it. @param {Data} game @param {string} at */
export function describe(game, at) {
  const { terrain, owner, building, character } = game.hexes[at];
  const { terrains, owners, buildings } = game.legend;
  const parts = [
    at,
    terrains[terrain].label,
    owners[owner].label,
    buildings[building]?.label,
    character && traitOf(game, character),
  ];
  return parts.filter(Boolean).join(", ");
}

/** A price or an income, line by line. @param {Data[]} items @param {string} label @param {number} total */
export function bill(items, label, total) {
  /** @param {string} name @param {string} points */
  const row = (name, points) =>
    html("tr", {}, html("th", { scope: "row" }, name), html("td", {}, points));
  const signed = (/** @type {number} */ points, /** @type {number} */ index) =>
    points < 0 ? `−${-points}` : `${index ? "+" : ""}${points}`;
  return html(
    "table",
    { class: "bill" },
    html(
      "tbody",
      {},
      items.map((item, index) => row(item.label, signed(item.points, index))),
    ),
    html("tfoot", {}, row(label, `${total} CP`)),
  );
}
