/** Keeps the server's word on what the table waits for, and on what this viewer can do about it. */
/** @import {Offer, Status, View} from "../types.js" */
/** @import {Follower} from "./follower.js" */

/** Milliseconds between two requests, however fast bots play. */
const SPACING = 60;

/** Fires `change` with each reply. */
export class StatusWatch extends EventTarget {
  /** @type {Status} */
  latest = { seq: 0, text: "", mine: false, away: [], offers: [] };
  /** The latest offers for each seat and each player. @type {Pick<Status, "seats" | "players" | "table">} */
  menus = {};

  #wantsMenus = false;
  #asking = false;
  #again = false;
  #recheck = 0;
  /** When `latest` came, on a clock that cannot be set. */
  #heard = 0;
  /** @type {Partial<View>} */
  #view = {};
  /** The answers that the server called `reusable`, by `#situation`. @type {Map<string, Status>} */
  #known = new Map();
  #follower;
  #left;

  /** @param {Follower} follower @param {AbortSignal} left */
  constructor(follower, left) {
    super();
    this.#follower = follower;
    this.#left = left;
    // That clock may stand still while the device sleeps.
    document.addEventListener("visibilitychange", () => this.refresh(), { signal: left });
  }

  /** The turn timer, if there is one. */
  get secondsLeft() {
    const seconds = this.latest.seconds_left;
    if (typeof seconds !== "number") return undefined;
    const passed = this.#view.table?.paused ? 0 : (performance.now() - this.#heard) / 1000;
    return Math.max(0, seconds - passed);
  }

  /** `latest`, once the server has answered for the first time. */
  async answered() {
    if (!this.#heard)
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    return this.latest;
  }

  /** Menus are asked for only while they are on the screen. @param {boolean} wanted */
  showMenus(wanted) {
    this.#wantsMenus = wanted;
    if (wanted) this.refresh();
  }

  /** What this viewer can do with the table itself. Nothing, without a connection. @returns {Promise<Offer[]>} */
  async tableOffers() {
    const { connection } = this.#follower;
    if (!connection.online) return [];
    const reply = this.#follower.request("status", { menus: true }).catch(() => undefined);
    const silence = new Promise((resolve) => setTimeout(resolve, 3000));
    return (await Promise.race([reply, silence]))?.table ?? [];
  }

  /** Asks again if the view has changed in a way that bears on the status. */
  follow() {
    const [old, view] = [this.#view, this.#follower.view];
    this.#view = view;
    const parts = /** @type {const} */ (["waiting", "prompts", "personal"]);
    if (old.table !== view.table || old.deadline !== view.deadline) this.refresh();
    else if (parts.some((part) => old[part] !== view[part])) this.#catchUp();
  }

  /** Asks again, whatever has been answered before. */
  refresh() {
    this.#known = new Map();
    return this.#catchUp();
  }

  /** All in the view that a reusable answer depends on, but for `table`. */
  get #situation() {
    const { view, connection } = this.#follower;
    const own = view.table.roles.filter((role) => view.table.seats[role] === connection.player);
    const asked = own.map((role) => view.prompts?.[role]?.text);
    return JSON.stringify([view.waiting, view.personal, asked]);
  }

  async #catchUp() {
    this.#again = true;
    if (this.#asking) return;
    this.#asking = true;
    while (this.#again && !this.#left.aborted) {
      this.#again = false;
      const known = !this.#wantsMenus && this.#known.get(this.#situation);
      // Whoever follows the view hears of the update first, as they would of a reply.
      if (known) await Promise.resolve(known).then((status) => this.#take(status));
      else {
        await this.#ask();
        await new Promise((resolve) => setTimeout(resolve, SPACING));
      }
    }
    this.#asking = false;
  }

  async #ask() {
    clearTimeout(this.#recheck);
    const [menus, known] = [this.#wantsMenus, this.#known];
    const reply = await this.#follower.request("status", { menus }).catch(() => undefined);
    if (this.#left.aborted) return;
    if (!reply) return this.#recheckIn(5);
    const status = /** @type {Status} */ (reply);
    if (status.reusable && status.seq === this.#follower.seq) known.set(this.#situation, status);
    if (menus) this.menus = status;
    this.#take(status);
  }

  /** @param {Status} status */
  #take(status) {
    this.#recheckIn(status.recheck);
    this.latest = status;
    this.#heard = performance.now();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number | undefined} seconds */
  #recheckIn(seconds) {
    clearTimeout(this.#recheck);
    // A browser fires a timer of more than 24 days at once.
    if (typeof seconds === "number")
      this.#recheck = setTimeout(() => this.refresh(), 1000 * Math.min(seconds, 3600));
  }
}
