/** The player's place at a table, and the way to act there. */
/** @import {Choice, Data, GameInfo, View} from "../types.js" */
/** @import {GameModule, Renderer, TableApi} from "../renderers/interface.js" */
/** @import {Arrival} from "./joining.js" */
/** @import {Follower} from "../net/follower.js" */

import { go, tableOf } from "../address.js";
import { isRecoverable } from "../home/account.js";
import { ChoiceReader } from "../net/choices.js";
import { Refusal } from "../net/connection.js";
import { StatusWatch } from "../net/status.js";
import { adopt } from "../players.js";
import { complain, messageOf } from "../ui/notices.js";
import { saveText } from "../ui/saving.js";
import { isSecondTap } from "../ui/taps.js";
import { speaker } from "./chime.js";

/** How often a command is sent while others' moves keep overtaking it. */
const MOST_TRIES = 24;
const IN_A_REPLAY = "This is a replay. To make a move, leave it, or press Play from here.";

export class TableSession {
  /** @type {Renderer | undefined} */
  renderer;
  /** The `seq` of the position on the screen. */
  seen = 0;
  /** That position, if it is a replay's. Questions are then about it. @type {View | undefined} */
  pastView;
  /** Whether the player has agreed that hints are declared. */
  warned = false;
  /** Opens the replay at its start. The screen sets this. */
  replay = () => {};
  /** The decisions that await a reply: each prompt's role, or "" for any other. @type {Set<string>} */
  #acting = new Set();
  /** The requests that await a reply. @type {Set<string>} */
  #underWay = new Set();
  #choices;

  /** @param {Follower} follower @param {GameInfo} game @param {GameModule} module @param {AbortSignal} left */
  constructor(follower, game, module, left) {
    this.status = new StatusWatch(follower, left);
    this.#choices = new ChoiceReader(follower);
    this.follower = follower;
    this.game = game;
    this.module = module;
  }

  get table() {
    return this.follower.view.table;
  }

  /** The `seq` for a question, which only a replay needs. */
  get past() {
    return this.pastView ? this.seen : undefined;
  }

  get title() {
    return this.table.settings.title || this.game.title;
  }

  /** The player's id, which is empty for a spectator. */
  get me() {
    return this.follower.spectator ? "" : this.follower.connection.player;
  }

  /** Whether the player has a seat, and no recovery link to get it back with. */
  get atRisk() {
    return this.mine().length > 0 && !isRecoverable(this.follower.connection.token);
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

  /** The view that questions are about. */
  get asked() {
    return this.pastView ?? this.follower.view;
  }

  /** The roles for which a hint can be had. In the replay of a finished game, others' too. */
  get hintable() {
    const view = this.asked;
    const mine = this.mine();
    const over = this.table.status === "over";
    // A role that was asked in secret is not among those that a replay shows waiting.
    const waiting = view.waiting.length || view.outcome ? view.waiting : mine;
    const roles = this.pastView
      ? waiting.filter((role) => over || mine.includes(role))
      : this.awaited(view);
    return roles.filter((role) => view.table.role_info[role].bots);
  }

  /** Whether the latest move is this player's, and can be taken back. */
  get mayUndo() {
    const { undo } = this.follower.view;
    return !!undo && this.mine().includes(undo);
  }

  /** Resolves with the reply, or shows the refusal. @param {string} type @param {Data} fields @returns {Promise<Data | undefined>} */
  async send(type, fields = {}) {
    const request = JSON.stringify([type, fields]);
    if (isSecondTap() || this.#underWay.has(request)) return undefined;
    this.#underWay.add(request);
    const reply = await this.follower.request(type, fields).catch((error) => this.#refused(error));
    this.#underWay.delete(request);
    return reply;
  }

  /** @param {unknown} error */
  #refused(error) {
    complain(this.worded("refusal", messageOf(error)));
    return undefined;
  }

  /** The game's own text, as its renderer would put it. @param {string} type @param {string} text */
  worded(type, text) {
    return this.renderer?.word?.({ type, text }, this.follower.view) ?? text;
  }

  /** @type {TableApi["choices"]} */
  choices(role, { brief } = {}) {
    const reading = this.pastView
      ? this.follower.request("choices", { role, brief, seq: this.past }).then((it) => it.choices)
      : this.#choices.read(role, brief);
    return reading.catch(() => []);
  }

  /** @type {TableApi["act"]} */
  async act(role, command, at = this.seen, stands = () => false) {
    const { follower } = this;
    if (this.pastView) return !!this.#refused(new Error(IN_A_REPLAY));
    const decision = follower.view.prompts?.[role] ? role : "";
    // A second click must not become a second move.
    if (this.#acting.has(decision) || isSecondTap()) return false;
    this.#acting.add(decision);
    try {
      for (let tries = 1; ; tries++) {
        try {
          return !!(await follower.request("act", { role, command, at }));
        } catch (error) {
          const overtaken = error instanceof Refusal && error.code === "stale" && follower.seq > at;
          if (!overtaken || tries === MOST_TRIES || !stands(follower.view))
            return !!this.#refused(error);
          at = follower.seq;
        }
      }
    } finally {
      this.#acting.delete(decision);
    }
  }

  /** Draws now, and with each new status until the dialog closes. @param {HTMLDialogElement} dialog @param {() => void} draw */
  drawWhileOpen(dialog, draw) {
    draw();
    this.status.addEventListener("change", draw);
    dialog.addEventListener("close", () => this.status.removeEventListener("change", draw));
  }

  /** Goes to another table as the same player. @param {{table: string} | {code: string}} target @param {Arrival | null} arrival */
  visit(target, arrival = null) {
    adopt(tableOf(target), this.follower.connection.token);
    go("table" in target ? `/${target.table}` : target.code, arrival);
  }

  /** @param {AbortSignal} left @returns {TableApi} */
  api(left) {
    const { follower } = this;
    return {
      left,
      act: (...order) => this.act(...order),
      visit: (target) => this.visit(target),
      send: (type, fields) => this.send(type, fields),
      request: (type, fields) => follower.request(type, fields),
      choices: (role, options) => this.choices(role, options),
      ask: (question) =>
        follower.request("ask", { question, seq: this.past }).then(
          (reply) => reply.answer,
          () => undefined,
        ),
      instruct: async (role, order) => !!(await this.send("instruct", { role, order })),
      intents: async () => {
        const asking = !this.pastView && this.game.orders && this.table.status === "playing";
        return (asking && (await follower.request("intents").catch(() => {}))?.intents) || {};
      },
      saveText,
      sound: () => speaker("effects"),
      signal: (kind, data) => {
        if (this.me) follower.request("signal", { kind, data }, true).catch(complain);
      },
    };
  }
}
