/** The teammates that bots play: what each means to do, and the one that is being given an order. */
/** @import {Intent} from "../../../types.js" */
/** @import {Scene, TableApi} from "../../../renderers/interface.js" */
/** @import {Game} from "../data.js" */
/** @import {Screen} from "../screen.js" */

import { toast } from "../../../ui/notices.js";
import { figureAt, shortName } from "../data.js";

/** Orders that need no square, with their keys and what they mean. */
export const PLAIN_ORDERS = [
  { order: "hold", key: "d", words: "hold this square" },
  { order: "quiet", key: "q", words: "keep out of sight" },
  { order: "free", key: "f", words: "act freely" },
];

/** The order that picking a square gives. @param {Game} game @param {string} board @param {string} square */
export function orderAt(game, board, square) {
  const id = figureAt(game, board, square);
  if (!id || id === "familiar") return `go ${square} ${board}`;
  return `${id in game.assassins ? "follow" : "attack"} ${id}`;
}

/** An order in words that follow "to". @param {Game} game @param {string} order */
export function orderWords(game, order) {
  const [verb, object, board] = order.split(" ");
  if (verb === "go") return `go to ${object}${board === "temple" ? " in the Temple" : ""}`;
  if (object) return `${verb} ${shortName(game, object)}`;
  return PLAIN_ORDERS.find((plain) => plain.order === verb)?.words ?? verb;
}

/** Gives the addressed bot the order that this square means. Its own square means none. @param {Screen} screen @param {string} square */
export function instructAt(screen, square) {
  const { game, board, bots } = screen;
  if (figureAt(game, board.name, square) === bots.addressed) screen.cancel();
  else instruct(screen, orderAt(game, board.name, square));
}

/** After a refusal the bot is still addressed, so a second try cannot move anyone. @param {Screen} screen @param {string} order */
export async function instruct(screen, order) {
  const { game, bots } = screen;
  const role = bots.addressed;
  if (!role || !(await bots.send(role, order))) return;
  toast(`${shortName(game, role)} is told to ${orderWords(game, order)}.`);
  if (bots.addressed === role) screen.cancel();
}

export class Bots {
  /** Whether a bot plays any role. */
  seated = false;
  /** The role to which the next pick on the board is an order. @type {string | undefined} */
  addressed;
  /** @type {Record<string, Intent>} */
  intents = {};
  /** What the intents were last asked about. @type {unknown[]} */
  #asked = [];
  /** @type {Record<string, string>} */
  #stored = {};
  /** Who was selected before a bot was addressed. */
  #commander = "";
  #table;
  #changed;

  /** @param {TableApi} table @param {() => void} changed */
  constructor(table, changed) {
    this.#table = table;
    this.#changed = changed;
  }

  /** @param {Scene} scene */
  follow({ view, replay, current }) {
    const { players, seats, covered, orders, status } = view.table;
    const botIn = (/** @type {string} */ role) => players[seats[role]]?.bot;
    this.#stored = orders ?? {};
    const asked = [view.game, orders, seats, covered];
    this.seated = view.table.roles.some(botIn);
    if (replay || status !== "playing" || !this.seated) {
      [this.intents, this.#asked] = [{}, []];
    } else if (
      !this.#asked.length ||
      (current && asked.some((part, at) => part !== this.#asked[at]))
    ) {
      // While moves play out, a fresh intent would give their end away.
      this.#load(asked);
    }
    if (this.addressed && !(this.#takesOrders(this.addressed) && view.game.figures[this.addressed]))
      this.addressed = undefined;
  }

  /** @param {unknown[]} asked */
  async #load(asked) {
    this.#asked = asked;
    const intents = await this.#table.intents();
    if (asked !== this.#asked) return;
    this.intents = intents;
    this.#changed();
  }

  /** Addresses the role, if it takes this player's orders, and else nobody. @param {Game} game @param {string} role */
  address(game, role, selected = "") {
    if (!this.addressed) this.#commander = selected;
    this.addressed = this.#takesOrders(role) && role in game.figures ? role : undefined;
    return this.addressed;
  }

  /** Addresses nobody, and tells which of the player's own to select. @param {Scene} scene */
  dismiss({ view, mine }) {
    this.addressed = undefined;
    const own = [this.#commander, ...mine].filter((role) => mine.includes(role));
    return own.find((role) => view.waiting.includes(role)) ?? own[0] ?? this.#commander;
  }

  /** @param {string} role */
  #takesOrders(role) {
    return !!this.intents[role]?.may_instruct;
  }

  /** @param {string} role @returns {string | undefined} */
  orderOf(role) {
    return role in this.intents ? this.intents[role].order : this.#stored[role];
  }

  /** Whether it was accepted. @param {string} role @param {string} order */
  async send(role, order) {
    const accepted = await this.#table.instruct(role, order);
    if (accepted) this.#load([...this.#asked]);
    return accepted;
  }
}
