/** The hex map: the land, who holds it, what stands on it, and what the player can do there. */
/** @import {Data} from "../../../types.js" */
/** @import {Pace} from "../../../renderers/interface.js" */

import { fill, html, prefersStillness, svg } from "../../../ui/dom.js";
import { Camera } from "../../../renderers/camera.js";
import { buildingArt, characterArt, crest, terrainArt } from "./art.js";
import {
  around,
  boundsOf,
  centreOf,
  EDGES,
  hexAt,
  outline,
  RADIUS,
  stepFrom,
  towards,
} from "./geometry.js";
import { describe } from "../labels.js";

/** @typedef {{price?: number, allowed: boolean}} Mark */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const SHORT_NAMES = { monastery: "Monastery", archaeological_site: "Arch. Site" };
export const FLASH = 700;

export class HexMap {
  #land = svg("g");
  #marks = svg("g", { class: "marks", "aria-hidden": true });
  #effects = svg("g", { class: "effects", "aria-hidden": true });
  /** @type {Data} */
  #hexes = {};
  #bounds = "";
  #camera;
  #pick;

  /** @param {(at: string) => void} pick Called with "" for the sea. @param {(at: string) => void} ping */
  constructor(pick, ping) {
    this.#pick = pick;
    const board = svg(
      "svg",
      { role: "group", "aria-label": "Map", onkeydown: (event) => this.#press(event) },
      patterns(),
      this.#land,
      this.#marks,
      this.#effects,
    );
    this.#camera = new Camera(
      board,
      {
        tap: (point) => pick(hexAt(this.#hexes, point)),
        hold: (point) => ping(hexAt(this.#hexes, point)),
      },
      2.4,
    );
    this.element = html(
      "div",
      { class: "field-of-play continent" },
      board,
      this.#camera.controls(),
    );
  }

  /** @param {Data} game A view or a preview. */
  show(game) {
    if (game.hexes === this.#hexes) return;
    const hexes = (this.#hexes = game.hexes);
    const names = Object.keys(hexes).sort();
    const coast = (/** @type {string} */ kind) =>
      svg(
        "g",
        { class: kind },
        names.map((at) => svg("path", { d: outline(), transform: placed(hexes[at]) })),
      );
    fill(
      this.#land,
      coast("shelf"),
      coast("shallows"),
      coast("shore"),
      names.map((at, index) => tile(game, at, index === 0)),
    );
    const bounds = boundsOf(hexes);
    if (JSON.stringify(bounds) !== this.#bounds) this.#camera.fit(bounds);
    this.#bounds = JSON.stringify(bounds);
  }

  /** @param {Map<string, Mark>} marks @param {string} picked */
  mark(marks, picked) {
    const on = (/** @type {string} */ at) => ({
      "data-key": at,
      transform: placed(this.#hexes[at]),
    });
    fill(
      this.#marks,
      picked && svg("path", { ...on(picked), class: "picked", d: outline(RADIUS - 1) }),
      [...marks].map(([at, { price, allowed }]) =>
        svg(
          "g",
          { ...on(at), class: allowed ? "open" : "dear" },
          price === undefined && svg("path", { class: "ring", d: outline(RADIUS - 8) }),
          price !== undefined && [
            svg("rect", { class: "tag", x: -18, y: 29, width: 36, height: 16, rx: 8 }),
            svg("circle", { class: "tag", cx: 5, cy: 32, r: 12.5 }),
            svg("text", { y: 41 }, price, svg("tspan", {}, " CP")),
          ],
        ),
      ),
    );
  }

  /** Draws the eye to a hex, with a word for what happens there. @param {string} at @param {string} word @param {Pace} [pace] */
  async flash(at, word, pace) {
    if (!Object.hasOwn(this.#hexes, at)) return;
    this.#camera.reveal(centreOf(this.#hexes[at]));
    const duration = pace ? pace.scaled(FLASH) : 2 * FLASH;
    const ring = svg("path", { d: outline() });
    const effect = svg(
      "g",
      { transform: placed(this.#hexes[at]) },
      ring,
      svg("text", { y: 5 }, word),
    );
    this.#effects.append(effect);
    if (!prefersStillness()) ring.animate({ scale: [1.7, 1, 1], opacity: [0, 1, 1] }, duration);
    await (pace?.wait(FLASH) ?? new Promise((resolve) => setTimeout(resolve, duration)));
    effect.remove();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const from = /** @type {Element} */ (event.target).getAttribute("data-key");
    const way = event.key === "Enter" || event.key === " " ? [0, 0] : ARROWS[event.key];
    if (!from || !way) return;
    event.preventDefault();
    const at = stepFrom(this.#hexes, from, way[0], way[1]);
    /** @type {SVGElement} */ (this.#land.querySelector(`[data-key="${at}"]`)).focus();
    this.#camera.reveal(centreOf(this.#hexes[at]));
    this.#pick(at);
  }
}

/** @param {Data} place */
function placed(place) {
  const { x, y } = centreOf(place);
  return `translate(${x.toFixed(1)} ${y})`;
}

function patterns() {
  const stripes = {
    id: "blight",
    width: 9,
    height: 9,
    patternUnits: "userSpaceOnUse",
    patternTransform: "rotate(35)",
  };
  return svg(
    "defs",
    {},
    svg(
      "pattern",
      stripes,
      svg("path", { d: "M0 0h9v9h-9z", fill: "#a3122a77" }),
      svg("path", { d: "M0 0h3v9h-3z", fill: "#2a000a44" }),
    ),
  );
}

/** @param {Data} game @param {string} at @param {boolean} first The one hex that the tab key reaches. */
function tile(game, at, first) {
  const place = game.hexes[at];
  const neighbours = around(game.hexes, at);
  const terrain = game.legend.terrains[place.terrain];
  const frontier = EDGES.filter((edge) => neighbours.get(edge)?.owner !== place.owner);
  const border = frontier
    .map((edge) => `M${towards(edge - 30, RADIUS - 2.5)}L${towards(edge + 30, RADIUS - 2.5)}`)
    .join("");
  /** @param {string} transform @param {SVGElement[]} art @param {string} [kind] */
  const piece = (transform, art, kind) => svg("g", { transform, class: kind }, art);
  return svg(
    "g",
    {
      "data-key": at,
      class: `hex ${place.owner} ${place.terrain}`,
      transform: placed(place),
      role: "button",
      tabindex: first ? 0 : -1,
      "aria-label": describe(game, at),
    },
    svg("path", { class: terrain.special ? "ground special" : "ground", d: outline() }),
    svg("path", { class: "hold", d: outline() }),
    svg("g", {}, terrainArt(place.terrain, neighbours)),
    svg("path", { class: "border", d: border }),
    piece("translate(0 -37) scale(0.52)", crest(place.owner)),
    svg("text", { class: "name", x: -26, y: -17 }, at),
    terrain.special &&
      svg("text", { class: "place", y: 26 }, SHORT_NAMES[place.terrain] ?? terrain.label),
    place.building && piece("translate(-22 11)", buildingArt(place.building), "building"),
    place.character && piece("translate(26 -3)", characterArt(place.character)),
  );
}
