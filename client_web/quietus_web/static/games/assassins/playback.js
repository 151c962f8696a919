/** Plays events out on the board, one at a time, with their dice and cards. */
/** @import {GameEvent} from "../../types.js" */
/** @import {Pace} from "../contract.js" */
/** @import {Board} from "./board.js" */
/** @import {Figure, Game} from "./data.js" */

import { fill, html, prefersStillness, svg } from "../../ui/dom.js";
import { flag, region, ring, trail } from "./overlays.js";
import { centreOf, directionOf, linePath } from "./squares.js";
import { path } from "./terrain.js";

/** @type {Record<string, string>} */
const CHAOS_STEPS = {
  ritual: "Ritual",
  events: "Events",
  patrols: "Patrols",
  hunters: "Hunters",
  spread: "Alert",
};

/** Milliseconds that an event stays up. One that is not listed passes at once. @type {Record<string, number>} */
const BEATS = {
  alert: 550,
  attack: 1100,
  card: 1500,
  chaos: 300,
  control: 1100,
  death: 650,
  enter: 650,
  heal: 900,
  hunt: 300,
  leave: 700,
  no_entry: 600,
  over: 900,
  patrol: 250,
  pick: 900,
  recover: 400,
  reveal: 1000,
  ritual: 700,
  round: 500,
  shrug: 900,
  steps: 800,
  stun: 650,
  tactic: 800,
  teleport: 700,
  unmask: 500,
  wound: 600,
};
const STRIDE = 85;

/** The places of a die's pips on a grid of three by three, for each face. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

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

/**
 * The position after an event, as far as the board shows it. The server's patch has the last word.
 *
 * @param {Game} game @param {GameEvent} event @returns {Game}
 */
function after(game, event) {
  const { id, facing } = event;
  /** @param {Partial<Figure>} change */
  const changed = (change, who = id) => ({
    ...game,
    figures: { ...game.figures, [who]: { ...game.figures[who], ...change } },
  });
  /** @param {string[]} ids */
  const without = (ids) => ({
    ...game,
    figures: Object.fromEntries(
      Object.entries(game.figures).filter(([each]) => !ids.includes(each)),
    ),
  });
  switch (event.type) {
    case "enter":
      return changed({
        kind: event.kind,
        board: event.board,
        at: event.at,
        facing,
        status: event.status,
        wounds: 0,
      });
    case "ritual": {
      const familiar = {
        kind: "familiar",
        board: "temple",
        at: event.at,
        facing: "n",
        status: "ritual",
        wounds: 0,
      };
      return {
        ...(event.at ? changed(familiar, "familiar") : without(["familiar"])),
        ritual: event.ritual,
      };
    }
    case "reveal":
      return {
        ...game,
        rooms: {
          ...game.rooms,
          [event.site]: { name: event.name, pad: event.pad, device: event.device },
        },
      };
    case "round":
      return { ...game, round: event.round };
    case "control":
      return { ...game, control: true };
    case "death":
    case "leave":
      return without(event.ids ?? [id]);
    case "teleport":
      return changed({ board: "temple", at: event.at });
    case "wound":
    case "heal":
      return changed({ wounds: event.wounds });
    case "alert":
      return changed({ status: "alert" });
    case "stun":
      return event.stunned ? changed({ status: "stunned", ready: false }) : game;
    case "recover":
      return changed({ status: "active" });
    default:
      return game.figures[id] && facing
        ? changed({ facing, ...(event.reaction && { ready: false }) })
        : game;
  }
}

/** The word that floats over the figure concerned. @param {GameEvent} event @returns {[string, string] | undefined} */
function callout(event) {
  if (event.type === "alert") return ["!", "spotted"];
  if (event.type === "wound") return ["Wounded", "attacked"];
  if (event.type === "death") return ["Dead", "attacked"];
  if (event.type === "stun") return [event.stunned ? "Stunned" : "Resists", "spotted"];
  if (event.type === "shrug" && event.saved) return ["Unharmed", "safe"];
  if (event.type === "heal" && event.healed) return ["Healed", "safe"];
  return undefined;
}

export class Playback {
  element = html("div", { class: "playback" });
  /** The step of the Chaos phase being shown, if any. */
  step = "";
  #board;
  #screen;

  /** @param {Board} board @param {{game: Game, redraw: () => void}} screen Holds the position on show. */
  constructor(board, screen) {
    this.#board = board;
    this.#screen = screen;
  }

  clear() {
    this.step = this.#screen.game.chaos?.step ?? "";
    this.element.replaceChildren();
  }

  /** @param {GameEvent} event @param {Pace} pace */
  async play(event, pace) {
    const screen = this.#screen;
    if (event.type === "chaos") this.step = event.step;
    if (event.type === "round") this.step = "";
    const beat = BEATS[event.type] ?? 0;
    if (beat) this.#caption(event);
    if (event.route) await this.#walk(event, pace);
    // Once skipped, what is on show may no longer be the position that the event belongs to.
    if (!pace.scaled(1)) return;
    const before = screen.game;
    screen.game = after(before, event);
    const subject = screen.game.figures[event.target ?? event.id] ?? before.figures[event.id];
    if (subject && beat) this.#look(subject);
    else screen.redraw();
    this.#decorate(event, subject, pace.scaled(beat));
    await pace.wait(beat);
  }

  /** @param {Figure} figure */
  #look({ board, at }) {
    this.#board.name = board;
    this.#screen.redraw();
    this.#board.reveal(at);
  }

  /** @param {GameEvent} event @param {Pace} pace */
  async #walk({ id, route }, pace) {
    const screen = this.#screen;
    let figure = screen.game.figures[id];
    this.#look(figure);
    const squares = [figure.at, ...route];
    this.#board.flash(
      trail(id in screen.game.assassins ? "walked" : "walked hostile", squares),
      pace.scaled(STRIDE * route.length + 300),
    );
    const still = prefersStillness();
    for (const at of still ? route.slice(-1) : route) {
      if (!pace.scaled(1)) return;
      const [from, to] = [figure.at, at]
        .map(centreOf)
        .map(({ x, y }) => `translate(${x}px, ${y}px)`);
      figure = { ...figure, at, facing: directionOf(figure.at, at) };
      screen.game = { ...screen.game, figures: { ...screen.game.figures, [id]: figure } };
      this.#board.draw(screen.game);
      if (!still) this.#board.tokenOf(id)?.animate({ transform: [from, to] }, pace.scaled(STRIDE));
      await pace.wait(still ? STRIDE * route.length : STRIDE);
    }
  }

  /** @param {GameEvent} event @param {Figure | undefined} subject @param {number} time */
  #decorate(event, subject, time) {
    const [board, { figures, content }] = [this.#board, this.#screen.game];
    if (event.type === "reveal" && board.name === "sanctum") {
      board.flash(
        region("revealing", content.boards.sanctum.sites?.[event.site].squares ?? []),
        time,
      );
    }
    if (!subject || !time) return;
    const word =
      event.type === "attack"
        ? event.hit
          ? ["Hit", "attacked"]
          : ["Miss", "plain"]
        : callout(event);
    const attacker = event.type === "attack" && figures[event.id];
    if (attacker)
      board.flash(
        path(
          event.id in this.#screen.game.assassins ? "tracer" : "tracer hostile",
          linePath([attacker.at, subject.at]),
        ),
        time,
      );
    board.flash(ring(subject.at, event.type === "death" ? "burst" : "acting"), time);
    if (word) board.flash(flag(subject.at, word[0], word[1]), time);
  }

  /** @param {GameEvent} event */
  #caption(event) {
    /** @type {number[]} */
    const dice = event.dice ?? [];
    const best = event.type === "attack" ? dice.indexOf(Math.max(...dice)) : -1;
    const card = event.type === "card" && this.#screen.game.content.cards[event.card];
    const steps = Object.entries(CHAOS_STEPS).map(([key, name]) =>
      html("li", { "aria-current": key === this.step }, name),
    );
    // A fresh key starts the dice rolling and the card turning anew.
    const key = String(performance.now());
    fill(
      this.element,
      this.step && html("ol", { class: "chaos-steps", "aria-label": "Chaos phase" }, steps),
      card
        ? html(
            "div",
            { class: card.psychic ? "event-card psychic" : "event-card", "data-key": key },
            html("span", { class: "label" }, card.psychic ? "Psychic event" : "Event"),
            html("h3", {}, card.title),
            html("p", {}, card.text),
          )
        : event.type !== "chaos" &&
            html(
              "div",
              { class: "caption", "data-key": key },
              dice.map((face, index) => die(face, best < 0 || index === best)),
              html("p", {}, event.text),
            ),
    );
  }
}
