/** A list of lines that follows its newest, unless the reader has scrolled back. */
/** @import {GameEvent, Update} from "../../types.js" */

import { button, html } from "../../ui/dom.js";

/** How many old lines are drawn at a time. */
const PAGE = 600;

/** @typedef {{event: GameEvent, seq: number}} Entry */

export class Feed {
  lines = html("ol");
  /** Reads further back, while the server has more. @type {(() => Promise<unknown>) | undefined} */
  #fetch;
  /** Older than every line, and not drawn yet. @type {Entry[]} */
  #undrawn = [];
  #earlier = button("Show earlier lines", () => this.#showEarlier(), { class: "plain earlier" });
  #wanted;
  #lineOf;

  /**
   * @param {string} label @param {(event: GameEvent) => boolean} wanted
   * @param {(entry: Entry) => import("../../ui/dom.js").Child} lineOf
   */
  constructor(label, wanted, lineOf) {
    this.#wanted = wanted;
    this.#lineOf = lineOf;
    this.body = html("div", { class: "lines" }, this.#earlier, this.lines);
    this.element = html(
      "div",
      { class: "feed", role: "region", "aria-label": label, tabindex: 0 },
      this.body,
    );
    this.clear();
  }

  /** @param {GameEvent} event @param {number} seq */
  append(event, seq) {
    this.lines.append(this.#line({ event, seq }));
  }

  /**
   * Adds what came before every line so far.
   *
   * @param {Pick<Update, "seq" | "events">[]} updates
   * @param {() => Promise<unknown>} [fetch] Prepends what came before these.
   */
  prepend(updates, fetch) {
    const entries = updates.flatMap(({ seq, events }) =>
      events.filter(this.#wanted).map((event) => ({ event, seq })),
    );
    this.#undrawn = [...entries, ...this.#undrawn];
    this.#fetch = fetch;
    this.#draw(PAGE - this.lines.childElementCount);
  }

  /** @param {number} seq */
  remove(seq) {
    this.#undrawn = this.#undrawn.filter((entry) => entry.seq !== seq);
    for (const line of this.lines.querySelectorAll(`[data-seq="${Number(seq)}"]`)) line.remove();
  }

  clear() {
    this.lines.replaceChildren();
    this.#undrawn = [];
    this.#fetch = undefined;
    this.#draw(0);
  }

  async #showEarlier() {
    const drawn = this.lines.childElementCount;
    this.#earlier.disabled = true;
    // Thousands of moves may lie between two lines of chat.
    while (!this.#undrawn.length && this.lines.childElementCount === drawn)
      if (!(await this.#fetch?.())) break;
    this.#earlier.disabled = false;
    this.#draw(PAGE);
  }

  /** @param {number} count */
  #draw(count) {
    const entries = count > 0 ? this.#undrawn.splice(-count) : [];
    this.lines.prepend(...entries.map((entry) => this.#line(entry)));
    this.#earlier.hidden = !this.#undrawn.length && !this.#fetch;
  }

  /** @param {Entry} entry */
  #line(entry) {
    return html(
      "li",
      { "data-seq": entry.seq, "data-type": entry.event.type },
      this.#lineOf(entry),
    );
  }
}
