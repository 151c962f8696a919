/** Asks for the prices that are on show, and keeps them until they may have changed. */
/** @import {Data} from "../../types.js" */
/** @import {Scene, TableApi} from "../../renderers/interface.js" */

import { buyer, spender } from "./cards/inspector.js";

export class Prices {
  /** The parts of the view that the answers go with. @type {unknown[]} */
  #basis = [];
  /** @type {Map<string, Promise<Data | undefined>>} */
  #answers = new Map();
  #table;

  /** @param {TableApi} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * By side and hex: those of the whole map while a side spends, and else of the picked hex.
   *
   * @param {Scene} scene The one that the server would answer about. @param {string} picked
   * @returns {Promise<Data>}
   */
  async shown({ view: { game }, mine }, picked) {
    if (!game) return {};
    const side = spender(game, mine);
    if (!side && !Object.hasOwn(game.hexes, picked)) return {};
    const question = side ? `prices ${side}` : `prices ${buyer(game, picked, mine)} ${picked}`;
    const basis = [game.turn, game.phase, game.hexes, game.teams, side && game.queue];
    if (basis.some((part, index) => part !== this.#basis[index]))
      [this.#basis, this.#answers] = [basis, new Map()];
    const answers = this.#answers;
    if (!answers.has(question)) answers.set(question, this.#table.ask(question));
    const answer = await answers.get(question);
    if (!answer) answers.delete(question);
    return answer?.prices ?? {};
  }
}
