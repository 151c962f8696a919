/** Keeps the server's review of a finished game, which fills in over some time. */
/** @import {ReviewData} from "../../types.js" */
/** @import {Follower} from "../../net/follower.js" */

import { messageOf } from "../../ui/notices.js";

const POLL = 1200;

export class Review {
  /** @type {ReviewData | undefined} */
  latest;
  /** Why the server gave none. */
  problem = "";
  #stopped = false;
  #follower;
  #changed;

  /** @param {Follower} follower @param {() => void} changed */
  constructor(follower, changed) {
    this.#follower = follower;
    this.#changed = changed;
  }

  async follow() {
    this.problem = "";
    while (!this.#stopped && !this.problem && !this.latest?.done) {
      try {
        this.latest = /** @type {ReviewData} */ (await this.#follower.request("review"));
      } catch (error) {
        this.problem = messageOf(error);
      }
      if (!this.#stopped) this.#changed();
      if (!this.problem) await new Promise((resolve) => setTimeout(resolve, POLL));
    }
  }

  stop() {
    this.#stopped = true;
  }

  /** The estimates so far, in the order of the game. */
  get points() {
    return this.latest?.points.toSorted((a, b) => a.seq - b.seq) ?? [];
  }

  /** The latest estimate at or before this update. @param {number} seq */
  pointAt(seq) {
    return this.points.filter((point) => point.seq <= seq).pop();
  }

  /** In the order of the game. */
  get turningPoints() {
    return this.latest?.turning_points.toSorted((a, b) => a.seq - b.seq) ?? [];
  }

  /** The turning point at which the chance fell most, if it fell at any. */
  get worst() {
    const falls = this.turningPoints.filter(({ change }) => change < 0);
    return falls.sort((a, b) => a.change - b.change).at(0);
  }
}

/** @param {number} share */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** A change of a chance, in points: "+12" or "−30". @param {number} share */
export function signed(share) {
  const points = Math.round(100 * share);
  return points ? `${points < 0 ? "−" : "+"}${Math.abs(points)}` : "0";
}
