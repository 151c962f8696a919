/** Plays events out on the board, one at a time. */
/** @import {GameEvent} from "../../../types.js" */
/** @import {Pace} from "../../../renderers/interface.js" */
/** @import {Board} from "../board/board.js" */
/** @import {Screen} from "../screen.js" */
/** @import {Figure, Game} from "../data.js" */

import { prefersStillness } from "../../../ui/dom.js";
import { EFFECT_TIME, playEffect } from "../effects/effects.js";
import { Captions, readingTime } from "./captions.js";
import { flag, region, ring, trail } from "../board/overlays.js";
import { centreOf, directionOf, linePath } from "../board/squares.js";
import { path } from "../board/terrain.js";

/** Milliseconds for a square of a walk, and for the heading of a step of the Chaos phase. */
const STRIDE = 110;
const HEADING = 300;
/** What a player need not be told about their own assassin. */
const OBVIOUS = ["move", "face", "end"];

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
        name: event.name,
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
    case "calm":
      return changed({ status: "patrol", ready: false });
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
  if (event.type === "calm") return ["Calmed", "safe"];
  if (event.type === "wound") return ["Wounded", "attacked"];
  if (event.type === "death") return ["Dead", "attacked"];
  if (event.type === "stun") return [event.stunned ? "Stunned" : "Resists", "spotted"];
  if (event.type === "shrug" && event.saved) return ["Unharmed", "safe"];
  if (event.type === "heal" && event.healed) return ["Healed", "safe"];
  return undefined;
}

/** @param {GameEvent} event */
function walkingTime({ route = [] }) {
  return STRIDE * route.length;
}

export class Playback {
  captions = new Captions();
  /** The step of the Chaos phase being shown, if any. */
  step = "";
  #board;
  #screen;
  #sound;

  /** @param {Board} board @param {Screen} screen Holds the position on show. @param {() => AudioContext | undefined} sound */
  constructor(board, screen, sound) {
    this.#sound = sound;
    this.#board = board;
    this.#screen = screen;
  }

  clear() {
    this.step = this.#screen.game.chaos?.step ?? "";
    this.captions.clear();
  }

  /** Milliseconds that an event takes at normal speed. @param {GameEvent} event */
  duration(event) {
    if (event.type === "chaos") return HEADING;
    return Math.max(walkingTime(event), this.#captioned(event) ? readingTime(event) : 0);
  }

  /** @param {GameEvent} event */
  #captioned({ type, id, text }) {
    if (!text || ["chaos", "order", "chat", "table"].includes(type)) return false;
    return !(OBVIOUS.includes(type) && this.#screen.scene.mine.includes(id));
  }

  /** @param {GameEvent} event @param {Pace} pace */
  async play(event, pace) {
    const screen = this.#screen;
    if (event.type === "chaos") this.step = event.step;
    if (event.type === "round") this.step = "";
    const captioned = this.#captioned(event);
    if (captioned || event.type === "chaos")
      this.captions.show(this.step, captioned ? event : undefined, screen.game);
    if (event.route) await this.#walk(event, pace);
    // Once skipped, what is on show may no longer be the position that the event belongs to.
    if (!pace.scaled(1)) return;
    const before = screen.game;
    screen.game = after(before, event);
    const actor = screen.game.figures[event.id] ?? before.figures[event.id];
    const subject = screen.game.figures[event.target] ?? actor;
    const rest = this.duration(event) - walkingTime(event);
    if (subject && captioned) this.#look(subject, actor);
    else screen.redraw();
    const seen = subject?.board === this.#board.name ? subject : undefined;
    const time = pace.scaled(Math.min(rest, EFFECT_TIME));
    if (time) this.#board.flash(playEffect(before, event, seen?.at, time, this.#sound()), time);
    this.#decorate(event, seen, pace.scaled(rest));
    await pace.wait(rest);
  }

  /** @param {Figure} figure @param {Figure} [other] Also shown, if there is room. */
  #look({ board, at }, other) {
    // The board must keep still under a finger that is giving a bot an order.
    if (this.#screen.bots.addressed) return this.#screen.redraw();
    this.#board.name = board;
    this.#screen.redraw();
    this.#board.follow(other?.board === board ? [other.at, at] : [at]);
  }

  /** @param {GameEvent} event @param {Pace} pace */
  async #walk({ id, route }, pace) {
    const screen = this.#screen;
    let figure = screen.game.figures[id];
    this.#look(figure);
    const squares = [figure.at, ...route];
    if (figure.board === this.#board.name)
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
      if (!screen.bots.addressed) this.#board.follow([at]);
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
    if (attacker && attacker.board === subject.board)
      board.flash(
        path(
          event.id in this.#screen.game.assassins ? "tracer" : "tracer hostile",
          linePath([attacker.at, subject.at]),
        ),
        time,
      );
    if (event.type !== "death") board.flash(ring(subject.at, "acting"), time);
    if (word) board.flash(flag(subject.at, word[0], word[1]), time);
  }
}
