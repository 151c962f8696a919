/** Plays events out one by one: a caption, the card in question, and figures that change as told. */
/** @import {Data, GameEvent} from "../../types.js" */
/** @import {Pace} from "../../renderers/interface.js" */

import { fill, html } from "../../toolkit.js";
import { prefersStillness } from "../../ui/dom.js";
import { boostCard, card } from "./cards/card.js";
import { faceOf } from "./data.js";

/** Milliseconds for each type of event. Others take none. @type {Record<string, number>} */
const TIMES = {
  phase: 800,
  play: 600,
  ability: 600,
  form: 400,
  attack: 600,
  scheme: 700,
  thwart: 350,
  defend: 500,
  retaliate: 500,
  boost: 1200,
  strike: 700,
  damage: 600,
  heal: 500,
  prevent: 600,
  threat: 700,
  threat_removed: 500,
  status: 600,
  status_lost: 600,
  reveal: 2000,
  surge: 600,
  cancel: 700,
  enter: 350,
  defeat: 700,
  eliminated: 1200,
  completed: 1200,
  accelerate: 700,
  reshuffle: 800,
  option: 600,
  loop: 1500,
};

/** What floats up from a card. @type {Record<string, (event: GameEvent) => string>} */
const FLOATS = {
  damage: ({ amount }) => `−${amount}`,
  heal: ({ amount }) => `+${amount}`,
  threat: ({ amount }) => `+${amount}`,
  threat_removed: ({ amount }) => `−${amount}`,
  prevent: () => "Blocked",
  status: ({ status }) => status,
  defeat: () => "Defeated",
};

/** The cards that are held up to be read, and as what. @type {Record<string, string>} */
const HELD_UP = { reveal: "Revealed", play: "Played" };

/** @param {GameEvent} event */
export function duration({ type }) {
  return TIMES[type] ?? 0;
}

/** The view with what an event says has changed, until the true one comes. @param {Data} game @param {GameEvent} event @returns {Data} */
export function after(game, event) {
  const { type, card: id, player, total, amount } = event;
  const piece = game.cards[id];
  /** @param {Data} change */
  const changed = (change) => ({
    ...game,
    cards: { ...game.cards, [id]: { ...piece, ...change } },
  });
  if (["play", "pay", "discard"].includes(type) && game.hands[player]) {
    const gone = event.cards ?? [id];
    const kept = game.hands[player].filter((/** @type {string} */ each) => !gone.includes(each));
    return { ...game, hands: { ...game.hands, [player]: kept } };
  }
  if (type === "enter" && !piece && game.players[player] && faceOf(game, id).type === "minion") {
    const seat = { ...game.players[player], minions: [...game.players[player].minions, id] };
    return { ...changed(faceOf(game, id).numbers), players: { ...game.players, [player]: seat } };
  }
  if (type === "phase" || type === "deal") return { ...game, activation: undefined };
  if (!piece) return game;
  if (["attack", "scheme"].includes(type) && ["villain", "minion"].includes(faceOf(game, id).type))
    return { ...game, activation: { kind: type, enemy: id, player } };
  if (type === "defend" && game.activation)
    return { ...game, activation: { ...game.activation, defender: id } };
  if (type === "damage") return changed({ damage: total });
  if (type === "heal") return changed({ damage: Math.max(0, (piece.damage ?? 0) - amount) });
  if (type === "threat" || type === "threat_removed") return changed({ threat: total });
  if (type === "status") return changed({ status: [...(piece.status ?? []), event.status] });
  return game;
}

export class Stage {
  element = html("div", { class: "stage-layer", "aria-hidden": true });

  /** @param {string | undefined} id */
  #find(id) {
    return id
      ? this.element.parentElement?.querySelector(`.arena [data-card="${CSS.escape(id)}"]`)
      : undefined;
  }

  /** @param {Data} game @param {GameEvent} event @param {Pace} pace */
  async play(game, event, pace) {
    const { type } = event;
    const time = pace.scaled(duration(event));
    const actor = this.#find(event.card);
    actor?.scrollIntoView({ block: "nearest", inline: "nearest" });
    fill(
      this.element,
      HELD_UP[type] && card(game, event.card, { class: "large held-up" }, HELD_UP[type]),
      type === "boost" && boostCard(game, event.card, event.amount),
      type === "phase" && html("p", { class: `banner ${event.phase}` }, event.text),
    );
    if (actor && FLOATS[type]) this.#float(actor, type, FLOATS[type](event));
    if (actor && !prefersStillness()) this.#move(actor, event, time);
    await pace.wait(duration(event));
    fill(this.element);
  }

  /** @param {Element} over @param {string} type @param {string} text */
  #float(over, type, text) {
    const [box, frame] = [over, this.element].map((each) => each.getBoundingClientRect());
    const float = html("span", { class: `float float-${type}` }, text);
    float.style.setProperty("left", `${box.left + box.width / 2 - frame.left}px`);
    float.style.setProperty("top", `${box.top + box.height / 2 - frame.top}px`);
    this.element.append(float);
  }

  /** An attacker lunges, and what is hit shakes. @param {Element} actor @param {GameEvent} event @param {number} time */
  #move(actor, { type, target }, time) {
    const aim = this.#find(target);
    if (type === "damage") {
      actor.animate({ translate: ["0", "-6px", "6px", "-3px", "0"] }, time / 2);
    } else if (aim && ["strike", "attack", "thwart", "retaliate"].includes(type)) {
      const [from, to] = [actor, aim].map((each) => each.getBoundingClientRect());
      actor.animate(
        {
          translate: ["0 0", `${(to.x - from.x) / 6}px ${Math.sign(to.y - from.y) * 14}px`, "0 0"],
        },
        time,
      );
    } else {
      actor.animate({ filter: ["none", "brightness(1.7)", "none"] }, time);
    }
  }
}
