/** The player's finished games, which the server gives a page at a time. */
/** @import {Data} from "../types.js" */
/** @import {Connection} from "../net/connection.js" */

const FIRST = 5;
const MORE = 10;

export class Finished {
  /** Newest first. @type {Data[]} */
  #known = [];
  /** Where the server's next page begins. @type {string | undefined} */
  #next;
  #shown = FIRST;

  get rows() {
    return this.#known.slice(0, this.#shown);
  }

  get hasMore() {
    return this.#known.length > this.#shown || !!this.#next;
  }

  /** Takes in the first page, and keeps those after it. @param {Data} reply */
  refresh({ finished = [], next }) {
    const oldest = this.#known.findIndex(({ table }) => table === finished.at(-1)?.table);
    const earlier = next && oldest >= 0 ? this.#known.slice(oldest + 1) : [];
    this.#known = [...finished, ...earlier];
    if (!earlier.length) this.#next = next;
  }

  /** @param {Connection} connection */
  async showMore(connection) {
    const [before, wanted] = [this.#next, this.#shown + MORE];
    if (before && this.#known.length < wanted) {
      const { finished, next } = await connection.request("tables", { before, limit: MORE });
      // A second press, or a refresh, may have come between.
      if (this.#next !== before) return;
      this.#known.push(...finished);
      this.#next = next;
    }
    this.#shown = wanted;
  }
}
