/** The player's place at a table: what they may do there, and the way to do it. */
/** @import {Data, GameInfo, View} from "../types.js" */
/** @import {Stage} from "../games/contract.js" */
/** @import {Follower} from "../net/follower.js" */

import { adopt } from "../memory.js";
import { complain } from "../ui/notices.js";
import { isSecondTap } from "../ui/taps.js";

export class Sitting {
  /** The `seq` of the position on the screen. */
  seen = 0;
  #acting = false;

  /** @param {Follower} follower @param {GameInfo} game */
  constructor(follower, game) {
    this.follower = follower;
    this.game = game;
  }

  get table() {
    return this.follower.view.table;
  }

  /** The player's id, which is empty for a spectator. */
  get me() {
    return this.follower.spectator ? "" : this.follower.connection.player;
  }

  get host() {
    return this.table.host === this.me;
  }

  /** @param {View} view */
  mine({ table } = this.follower.view) {
    return table.roles.filter((role) => table.seats[role] === this.me);
  }

  /** The player's roles that the game waits for. @param {View} view */
  awaited(view) {
    const running = view.table.status === "playing" && !view.table.paused;
    return running ? this.mine(view).filter((role) => view.waiting.includes(role)) : [];
  }

  /** Resolves with the reply, or shows the refusal. @param {string} type @param {Data} fields @returns {Promise<Data | undefined>} */
  async send(type, fields = {}) {
    if (isSecondTap()) return undefined;
    return this.follower.request(type, fields).catch((error) => void complain(error));
  }

  /** @param {string} role @param {string} command */
  async act(role, command, at = this.seen) {
    // A second click must not become a second move.
    if (this.#acting) return false;
    this.#acting = true;
    const reply = await this.send("act", { role, command, at });
    this.#acting = false;
    return !!reply;
  }

  /** Goes to another table as the same player. @param {{table: string} | {code: string}} target */
  visit(target) {
    // A code starts with the id of its table.
    const table = "table" in target ? target.table : target.code.slice(0, 12);
    adopt(table, this.follower.connection.token);
    location.hash = "table" in target ? `/${table}` : target.code;
  }

  /** @param {AbortSignal} left @returns {Stage} */
  stage(left) {
    const { follower } = this;
    return {
      left,
      act: (role, command, at) => this.act(role, command, at),
      visit: (target) => this.visit(target),
      send: (type, fields) => this.send(type, fields),
      choices: (role) =>
        follower.request("choices", { role }).then(
          (reply) => reply.choices,
          () => [],
        ),
      ask: (question) =>
        follower.request("ask", { question }).then(
          (reply) => reply.answer,
          () => undefined,
        ),
      signal: (kind, data) => {
        if (this.me) follower.request("signal", { kind, data }, true).catch(complain);
      },
    };
  }
}
