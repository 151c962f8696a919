/** The key to the map. */
/** @import {Data} from "../../../types.js" */

import { html } from "../../../ui/dom.js";
import { buildingArt, characterArt, crest, inline, terrainArt } from "./art.js";
import { piece, SIDES, worthOf } from "../labels.js";

/** @param {Data} game A view or a preview. */
export function mapKey({ hexes, legend }) {
  const special = new Map(
    Object.values(hexes)
      .filter((place) => legend.terrains[place.terrain].special)
      .map((place) => [place.terrain, place]),
  );
  return html(
    "section",
    { class: "card map-key", "data-key": "key", "aria-label": "Key to the map" },
    html(
      "p",
      { class: "faint" },
      "The side with more power at the end wins. Pick a hex to learn about it.",
    ),
    SIDES.map((side) => piece(inline(crest(side)), `${legend.owners[side].label} hex`)),
    piece(inline(characterArt("imperium"), 22), "A side's character"),
    [...special].map(([terrain, place]) =>
      piece(inline(terrainArt(terrain), 30), legend.terrains[terrain].label, worthOf(place)),
    ),
    Object.entries(legend.buildings).map(([name, { label, price, help }]) =>
      piece(inline(buildingArt(name)), `${label}, ${price} CP`, help),
    ),
  );
}
