/** The words, dice and cards that go with what is playing out. */
/** @import {GameEvent} from "../../../types.js" */
/** @import {Game} from "../data.js" */

import { fill, html, svg } from "../../../ui/dom.js";

const CHAOS_STEPS = {
  ritual: "Ritual",
  events: "Events",
  patrols: "Patrols",
  hunters: "Hunters",
  spread: "Alert",
};

/** The places of a die's pips on a grid of three by three, for each face. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** Milliseconds that an event's caption stays up at normal speed. @param {GameEvent} event */
export function readingTime({ type, text }) {
  return type === "card" ? 3000 : Math.max(1000, Math.min(2200, 24 * text.length));
}

/** @param {number} face @param {boolean} counts */
function die(face, counts) {
  const pips = [...(PIPS[face] ?? "")]
    .map(Number)
    .map((place) =>
      svg("circle", { cx: 6 + (place % 3) * 6, cy: 6 + Math.floor(place / 3) * 6, r: 2.1 }),
    );
  const label = { role: "img", "aria-label": `Die: ${face}` };
  return svg(
    "svg",
    { class: counts ? "die" : "die spare", viewBox: "0 0 24 24", ...label },
    svg("rect", { width: 24, height: 24, rx: 5 }),
    pips,
  );
}

/** @param {GameEvent} event @param {Game} game @param {number} key A fresh one starts the dice rolling, and the card turning. */
function caption(event, game, key) {
  const card = event.type === "card" && game.content.cards[event.card];
  if (card)
    return html(
      "div",
      { class: card.psychic ? "event-card psychic" : "event-card", "data-key": key },
      html("span", { class: "label" }, card.psychic ? "Psychic event" : "Event"),
      html("h3", {}, card.title),
      html("p", {}, card.text),
    );
  /** @type {number[]} */
  const dice = event.dice ?? [];
  const best = event.type === "attack" ? dice.indexOf(Math.max(...dice)) : -1;
  return html(
    "div",
    { class: "caption", "data-key": key },
    dice.map((face, index) => die(face, best < 0 || index === best)),
    html("p", {}, event.text),
  );
}

export class Captions {
  element = html("div", { class: "playback" });
  /** The latest event, and the one before it, which stays for slow readers. @type {GameEvent[]} */
  #events = [];
  #count = 0;

  clear() {
    this.#events = [];
    this.element.replaceChildren();
  }

  /** @param {string} step Of the Chaos phase, if any. @param {GameEvent | undefined} event @param {Game} game */
  show(step, event, game) {
    if (event) {
      this.#events = [event, ...this.#events.slice(0, 1)];
      this.#count++;
    }
    const [latest, earlier] = this.#events;
    const steps = Object.entries(CHAOS_STEPS).map(([key, name]) =>
      html("li", { "aria-current": key === step }, name),
    );
    fill(
      this.element,
      step && html("ol", { class: "chaos-steps", "aria-label": "Chaos phase" }, steps),
      latest && caption(latest, game, this.#count),
      earlier && latest.type !== "card" && html("p", { class: "previous faint" }, earlier.text),
    );
  }
}
