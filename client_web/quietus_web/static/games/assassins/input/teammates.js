/** Pings, and the routes that players are considering: ours going out, and theirs coming in. */
/** @import {Data} from "../../../types.js" */
/** @import {TableApi} from "../../../renderers/interface.js" */
/** @import {Game} from "../data.js" */

import { svg } from "../../../ui/dom.js";
import { flag, ring, trail } from "../board/overlays.js";
import { isSquare } from "../board/squares.js";

/** Milliseconds that the mouse must rest on a route before the others are told. */
const REST = 120;
const LIFETIMES = { ping: 5000, pointer: 30_000 };

/** @typedef {{kind: "ping" | "pointer", name: string, board: string, squares: string[], role?: string}} Mark */

export class Teammates {
  /** @type {Map<string, Mark>} */
  #marks = new Map();
  #wanted = "{}";
  /** What the others were last told. @type {Data} */
  #sent = {};
  /** What they had been told when the latest order was given. @type {Data | undefined} */
  #sentInTime;
  #timer = 0;
  #table;
  #changed;

  /** @param {TableApi} table @param {() => void} changed */
  constructor(table, changed) {
    this.#table = table;
    this.#changed = changed;
  }

  /** Tells the others of the route in mind, or that there is none. @param {Data} pointer */
  point(pointer) {
    const wanted = JSON.stringify(pointer);
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (wanted === JSON.stringify(this.#sent)) return;
      this.#sent = pointer;
      this.#table.signal("pointer", pointer);
    }, REST);
  }

  /** A route that is told from now on may reach the others after the order's result. */
  noteOrder() {
    this.#sentInTime = this.#sent;
  }

  /** Another client wrote the data, so it may be anything. @param {Data} signal @param {string} name @returns {Mark | undefined} */
  receive({ kind, player, data }, name) {
    const key = `${kind} ${player}`;
    const squares = kind === "ping" ? [data.square] : data.route;
    const valid =
      Array.isArray(squares) &&
      squares.length > 0 &&
      squares.every(isSquare) &&
      ["sanctum", "temple"].includes(data.board);
    /** @type {Mark | undefined} */
    const mark = valid
      ? {
          kind,
          name,
          board: data.board,
          squares,
          role: typeof data.role === "string" ? data.role : undefined,
        }
      : undefined;
    if (mark) {
      this.#marks.set(key, mark);
      setTimeout(
        () => this.#marks.get(key) === mark && this.#marks.delete(key) && this.#changed(),
        LIFETIMES[mark.kind],
      );
    } else {
      this.#marks.delete(key);
    }
    this.#changed();
    return mark;
  }

  /**
   * A route means nothing once the position has changed. Every screen drops one whose walker has
   * moved, so ours then needs no withdrawing.
   *
   * @param {Game} before @param {Game} game
   */
  forgetRoutes(before, game) {
    const role = this.#sent === this.#sentInTime && this.#sent.role;
    if (role && before.figures[role]?.at !== game.figures[role]?.at) this.#sent = {};
    for (const [key, { kind }] of this.#marks) if (kind === "pointer") this.#marks.delete(key);
  }

  /** @param {Game} game @param {string} board */
  overlay(game, board) {
    const here = [...this.#marks].filter(([, mark]) => mark.board === board);
    return here.map(([key, { kind, name, squares, role = "" }]) => {
      const last = squares[squares.length - 1];
      const walker = Object.hasOwn(game.assassins, role) ? game.figures[role] : undefined;
      const shape =
        kind === "ping"
          ? ring(last, "ping")
          : trail("theirs", walker ? [walker.at, ...squares] : squares);
      return svg(
        "g",
        { class: `${kind} ${walker ? role : ""}`, "data-key": key },
        shape,
        flag(last, [...name].slice(0, 12).join(""), "plain"),
      );
    });
  }
}
