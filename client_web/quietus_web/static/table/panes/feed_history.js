/** Fills the log and the chat with the table's past, as far back as the player reads. */
/** @import {Follower} from "../../net/follower.js" */
/** @import {Feed} from "./feed.js" */

import { complain } from "../../ui/notices.js";

/** How many updates are read at a time. */
const STRETCH = 1000;

export class FeedHistory {
  /** What has been read is of the updates after `from`. @type {{feeds: Feed[], from: number, reading?: Promise<boolean>}} */
  #reach = { feeds: [], from: 0 };
  /** Lines that were deleted, perhaps while they were on their way. @type {Set<number>} */
  #struck = new Set();
  #follower;

  /** @param {Follower} follower */
  constructor(follower) {
    this.#follower = follower;
  }

  /** Empties these feeds, and reads the latest stretch into them. @param {Feed[]} feeds */
  reload(feeds) {
    for (const feed of feeds) feed.clear();
    this.#struck.clear();
    this.#reach = { feeds, from: this.#follower.seq };
    this.#readOn();
  }

  /** @param {Feed} feed @param {number} seq */
  strike(feed, seq) {
    this.#struck.add(seq);
    feed.remove(seq);
  }

  /** Resolves with whether it got further back. */
  #readOn = () => (this.#reach.reading ??= this.#read());

  async #read() {
    const reach = this.#reach;
    const from = Math.max(0, reach.from - STRETCH);
    const updates = await this.#follower.history(from, reach.from).catch(complain);
    reach.reading = undefined;
    if (reach !== this.#reach) return false;
    if (updates) reach.from = from;
    const standing = (updates ?? []).filter(({ seq }) => !this.#struck.has(seq));
    for (const feed of reach.feeds) feed.prepend(standing, reach.from ? this.#readOn : undefined);
    return !!updates;
  }
}
