/** Follows one table: keeps its view up to date, whatever happens to the connection. */
/** @import {Data, GameEvent, Update, View} from "../types.js" */
/** @import {Connection, Refusal} from "./connection.js" */

import { nameOf } from "../players.js";
import { patched } from "./patch.js";

/**
 * @typedef {{seq: number, view: View, events: GameEvent[]}} Frame A view, and what led to it.
 *
 * @typedef {object} Listener
 * @property {() => void} joined Called after every join, the first included.
 * @property {() => Promise<void>} nameNeeded Resolves once the player has given a name.
 * @property {(change?: "edited" | "restored") => void} snapshot It says if the record seen so far no longer holds.
 * @property {(frame: Frame) => void} update
 * @property {(signal: Data) => void} signal
 * @property {(why: string) => void} dismissed
 */

export class Follower {
  /** Set by the first snapshot. */
  view = /** @type {View} */ ({});
  seq = 0;
  epoch = "";
  spectator = true;
  links = { invite: "", watch: "" };
  presence = { online: /** @type {string[]} */ ([]), spectators: 0 };
  #target;
  #listener;
  #joining = false;
  #naming = false;

  /** @param {Connection} connection @param {{code: string} | {table: string}} target @param {Listener} listener */
  constructor(connection, target, listener) {
    this.connection = connection;
    this.#target = target;
    this.#listener = listener;
    connection.onPush = (push) => this.#receive(push);
    connection.onOpen = () => this.#join();
    if (connection.online) this.#join();
  }

  /** @param {string} type @param {Data} fields */
  request(type, fields = {}, once = false) {
    return this.connection.request(type, { ...fields, table: this.view.table.id }, once);
  }

  /**
   * The updates after one `seq` and up to another.
   *
   * @param {number} after @param {number} until
   * @param {boolean} secrets Whether to add the private overlays that this viewer may see.
   */
  async history(after, until, secrets = false) {
    /** @type {Update[]} */
    const updates = [];
    while (after < until) {
      const page = await this.request("history", { after, limit: until - after, private: secrets });
      if (!page.updates.length) break;
      updates.push(...page.updates);
      after = updates[updates.length - 1].seq;
    }
    return updates.filter(({ seq }) => seq <= until);
  }

  async #join() {
    if (this.#naming) return;
    this.#joining = true;
    const resume = this.seq ? { since: this.seq, epoch: this.epoch } : {};
    const nameless = "code" in this.#target && !nameOf(this.connection.token);
    const fields = { ...this.#target, ...resume, ...(nameless && { nameless }) };
    let reply;
    try {
      reply = await this.connection.request("join", fields, true);
    } catch (error) {
      const { code, message } = /** @type {Refusal} */ (error);
      if (code !== "name_needed") return this.#listener.dismissed(message);
      this.#naming = true;
      await this.#listener.nameNeeded();
      this.#naming = false;
      return void this.#join();
    }
    this.#joining = false;
    this.spectator = reply.access === "spectator";
    this.links = { invite: reply.invite ?? "", watch: reply.watch };
    // A player comes back by the table's id, which works after the invite has been renewed.
    if (!this.spectator) this.#target = { table: reply.table };
    this.#listener.joined();
  }

  /** @param {Data} push */
  #receive(push) {
    if (push.type === "snapshot") {
      const [restored, edited] = [push.seq < this.seq, push.epoch !== this.epoch];
      ({ view: this.view, seq: this.seq, epoch: this.epoch } = push);
      this.connection.heartbeat = push.heartbeat;
      this.#listener.snapshot(restored ? "restored" : edited ? "edited" : undefined);
    } else if (push.type === "update" && push.seq === this.seq + 1) {
      this.view = patched(this.view, push.patch);
      this.seq = push.seq;
      this.#listener.update({ seq: this.seq, view: this.view, events: push.events });
    } else if (push.type === "update" || push.type === "heartbeat") {
      if (push.seq > this.seq && !this.#joining) this.#join();
    } else if (push.type === "signal") {
      if (push.kind === "dismissed") return this.#listener.dismissed(push.message);
      if (push.kind === "presence")
        this.presence = { online: push.online, spectators: push.spectators };
      if (push.kind === "links") this.links = { invite: push.invite, watch: push.watch };
      this.#listener.signal(push);
    }
  }
}
