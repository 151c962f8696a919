/** The parts of the board. A wide screen shows them all, and a small one a page at a time. */
/** @import {Board} from "./board.js" */

import { button, fill, html, svg } from "../../toolkit.js";
import { glyph } from "./art/symbols.js";
import { altars } from "./boards/altars.js";
import { city } from "./boards/city.js";
import { contracts } from "./boards/contracts.js";
import { council } from "./boards/council.js";
import { estate } from "./boards/estate.js";
import { fate } from "./boards/fate.js";
import { VIEW_BOX, inCity } from "./boards/geometry.js";
import { heroes } from "./boards/heroes.js";
import { capital } from "./names.js";

/** Each page's picture. */
// prettier-ignore
const PAGES = {
  city: "gate", estate: "estate", contracts: "contract", council: "council", altars: "altar",
  heroes: "hero", fate: "prosperity",
};
/** Where each kind of pick, and each part that a lesson is about, is found. @type {Record<string, string>} */
// prettier-ignore
const HOMES = {
  cell: "city", space: "city", gate: "city", gates: "city", action: "estate", die: "estate",
  helper: "estate", row: "estate", supply: "estate", contract: "contracts", hand: "contracts",
  monument: "council", altar: "altars", step: "altars", hero: "heroes", round: "fate",
};

/** @param {string} pick Or a lesson's `look`. @returns {string | undefined} */
export function pageOf(pick) {
  const [kind, name] = pick.split(":");
  return inCity(name) ? "city" : kind in PAGES ? kind : HOMES[kind];
}

export class Pages {
  #city = svg("g");
  /** Lies over the city, for previews. */
  overlay = svg("g", { class: "overlay" });
  #tabs = html("nav", { class: "pages", "aria-label": "Parts of the board" });
  #parts = Object.fromEntries(
    Object.keys(PAGES).map((page) => [
      page,
      html("section", { "data-page": page, "aria-label": capital(page) }),
    ]),
  );
  #boards = html("div", { class: "boards" });
  #open = "city";
  /** The player has turned to a page, which others' moves must not take from them. */
  #reading = false;
  /** @type {Set<string | undefined>} */
  #lit = new Set();

  constructor() {
    const { city, fate, ...rest } = this.#parts;
    city.append(svg("svg", { class: "city", viewBox: VIEW_BOX }, this.#city, this.overlay));
    this.#boards.append(fate, ...Object.values(rest));
    this.element = html("div", { class: "field-of-play" }, this.#tabs, city, this.#boards);
  }

  /** @param {Board} board @param {(role: string) => void} showHouse @param {string} [look] */
  draw(board, showHouse, look = "") {
    const parts = this.#parts;
    fill(this.#city, city(board));
    fill(parts.estate, estate(board, showHouse));
    for (const [page, part] of Object.entries({ contracts, council, altars, heroes, fate }))
      fill(parts[page], part(board));
    for (const [page, part] of Object.entries(parts))
      part.classList.toggle("taught", page === pageOf(look));
    const choosing = Object.keys(board.game.city.tiles).some((cell) =>
      board.selection.legal.has(`cell:${cell}`),
    );
    this.#city.classList.toggle("choosing", choosing);
    this.#lit = new Set([...board.selection.lit].map(pageOf));
    this.open(this.#open);
  }

  /** @param {string} page */
  open(page) {
    this.#open = page;
    this.element.dataset.open = page;
    for (const [name, part] of Object.entries(this.#parts))
      part.classList.toggle("open", name === page);
    const tabs = Object.entries(PAGES).map(([name, picture]) =>
      button([glyph(picture), capital(name)], () => this.#turnTo(name), {
        class: this.#lit.has(name) ? "calls" : "",
        "aria-pressed": name === page,
      }),
    );
    fill(this.#tabs, tabs);
  }

  /** @param {string} page */
  #turnTo(page) {
    this.#reading = page !== "city";
    this.open(page);
  }

  /** As `reveal`, for a move that is playing out. @param {string[]} picks */
  follow(picks) {
    if (!this.#reading) this.reveal(picks);
  }

  /** Turns to the page that has these picks, the city before any other, and scrolls to them. @param {string[]} picks */
  reveal(picks) {
    const pages = picks.map(pageOf).filter((page) => page !== undefined);
    const page = pages.includes("city") ? "city" : pages[0];
    this.#reading = false;
    if (!page) return;
    this.open(page);
    for (const scroller of [this.#parts.city, this.#boards]) scrollTo(scroller, picks);
  }
}

/** Centres those of these picks that it shows, unless they are in view. @param {HTMLElement} scroller @param {string[]} picks */
function scrollTo(scroller, picks) {
  const boxes = [...scroller.querySelectorAll("[data-pick]")]
    .filter((spot) => picks.includes(spot.getAttribute("data-pick") ?? ""))
    .map((spot) => spot.getBoundingClientRect())
    .filter((box) => box.height);
  const top = Math.min(...boxes.map((box) => box.top));
  const bottom = Math.max(...boxes.map((box) => box.bottom));
  const frame = scroller.getBoundingClientRect();
  if (top < frame.top || bottom > frame.bottom)
    scroller.scrollTop += (top + bottom - frame.top - frame.bottom) / 2;
}
