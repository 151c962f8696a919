/** A WebSocket that mends itself, and repeats each request until it is answered. */
/** @import {Data} from "../types.js" */

import { randomId, recall } from "../storage.js";
import { NAMELESS, nameOf, setName } from "../players.js";
import { byId } from "../ui/dom.js";
import { complain } from "../ui/notices.js";
import { Silence } from "./silence.js";

const LONGEST_PAUSE = 5000;
const FRAME_TOO_LARGE = 1009;

export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @typedef {{frame: string, once: boolean, resolve: (reply: Data) => void, reject: (why: Refusal) => void}} Pending */

export class Connection {
  player = "";
  /** The reply to the latest `hello`. @type {Data} */
  greeting = {};
  /** Seconds between the server's heartbeats. There are none away from a table. */
  heartbeat = 0;
  /** @type {(push: Data) => void} */
  onPush = () => {};
  /** Called on each new socket, before waiting requests are repeated. */
  onOpen = () => {};
  /** Called if the server will not have this player. No new socket is opened. @type {(why: string) => void} */
  onBarred = () => {};

  /** @type {Map<string, Pending>} */
  #pending = new Map();
  /** The ids awaiting a reply on this socket, in order. @type {string[]} */
  #sent = [];
  /** @type {WebSocket | undefined} */
  #socket;
  #key;
  #silence = new Silence();
  #failures = 0;
  #retry = 0;
  #watch = 0;
  #closed = new AbortController();

  /** @param {string} token @param {string} [key] A club's key to try, in place of the remembered one. */
  constructor(token, key) {
    this.#key = key;
    this.token = token;
    const wake = () => (this.#socket ? this.#check() : this.#open());
    const { signal } = this.#closed;
    addEventListener("online", wake, { signal });
    document.addEventListener("visibilitychange", wake, { signal });
    this.#open();
  }

  get online() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /**
   * Resolves with the reply, or rejects with a `Refusal`. A request sent `once` is not repeated on
   * a new socket, and may then never settle. An `id` among the fields repeats an earlier request.
   *
   * @param {string} type @param {Data} fields @returns {Promise<Data>}
   */
  request(type, fields = {}, once = false) {
    const id = fields.id ?? randomId(12);
    return new Promise((resolve, reject) => {
      if (once && !this.online) return;
      this.#pending.set(id, {
        frame: JSON.stringify({ ...fields, type, id }),
        once,
        resolve,
        reject,
      });
      this.#send(id);
    });
  }

  /** Introduces the player anew, perhaps with another `name`. @param {{name?: string}} news */
  async hello(news = {}, once = false) {
    const known = {
      name: nameOf(this.token) || NAMELESS,
      key: this.#key ?? (recall("key", "") || undefined),
    };
    const fields = { ...known, ...news, token: this.token, pulse: true };
    const reply = await this.request("hello", fields, once);
    this.greeting = reply;
    this.#silence.pulse = reply.pulse ?? 0;
    this.player = reply.player;
    this.#failures = 0;
    return reply;
  }

  close() {
    this.#closed.abort();
    clearTimeout(this.#retry);
    this.#abandon();
    byId("offline").hidden = true;
  }

  #open() {
    clearTimeout(this.#retry);
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url, "quietus.v1.json"));
    this.#silence.restart();
    this.#check();
    socket.onopen = () => this.#greet();
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lose(code);
  }

  #greet() {
    const waiting = [...this.#pending.keys()];
    this.hello({}, true).catch((refusal) => this.#turnedAway(refusal));
    this.onOpen();
    for (const id of waiting) this.#send(id);
  }

  /** @param {Refusal} refusal */
  #turnedAway({ code, message }) {
    if (code === "bad_request" && nameOf(this.token)) {
      // The server no longer takes the remembered name, so the player is asked for another.
      complain(message);
      setName(this.token, "");
      this.#lose(0);
    } else if (code === "internal") {
      this.#lose(0);
    } else {
      this.close();
      this.onBarred(message);
    }
  }

  /** @param {string} id */
  #send(id) {
    const pending = this.#pending.get(id);
    if (!pending || !this.online || this.#sent.includes(id)) return;
    if (!this.#sent.length) this.#silence.asked();
    this.#sent.push(id);
    this.#socket?.send(pending.frame);
  }

  /** @param {Data} message */
  #receive(message) {
    const isPulse = message.type === "pulse";
    this.#silence.restart(isPulse ? message.bytes : 0);
    if (isPulse) return;
    if (message.type !== "ok" && message.type !== "error") return this.onPush(message);
    // A frame that the server cannot decode is answered without its id, but in its turn.
    const id = message.id || this.#sent[0];
    this.#sent = this.#sent.filter((each) => each !== id);
    if (message.code === "rate_limited" || message.code === "unavailable") {
      if (message.code === "unavailable") byId("offline").hidden = false;
      setTimeout(() => this.#send(id), 1000 * (message.retry_after ?? 1));
      return;
    }
    byId("offline").hidden = true;
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    if (message.type === "ok") pending?.resolve(message);
    else pending?.reject(new Refusal(message.code, message.message));
  }

  /** A socket can look open long after the network has gone; only silence tells. */
  #check() {
    const unanswered = this.#sent.map((id) => this.#pending.get(id)?.frame.length ?? 0);
    const pause = this.#silence.judge(this.online, this.heartbeat, unanswered);
    clearTimeout(this.#watch);
    if (pause) this.#watch = setTimeout(() => this.#check(), pause);
    else this.#lose(0);
  }

  /** @param {number} code */
  #lose(code) {
    if (code === FRAME_TOO_LARGE) this.#refuseLargest();
    this.#abandon();
    byId("offline").hidden = false;
    const pause = Math.min(LONGEST_PAUSE, 250 * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.#open(), pause * (0.5 + Math.random() / 2));
  }

  #refuseLargest() {
    const [largest] = [...this.#pending].sort(([, a], [, b]) => b.frame.length - a.frame.length);
    if (!largest) return;
    this.#pending.delete(largest[0]);
    largest[1].reject(new Refusal("bad_request", "That is too large for this server."));
  }

  #abandon() {
    clearTimeout(this.#watch);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = undefined;
    this.#sent = [];
    for (const [id, { once }] of this.#pending) if (once) this.#pending.delete(id);
  }
}
