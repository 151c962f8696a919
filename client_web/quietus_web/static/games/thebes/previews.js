/** Fills in what a brief choice would do, once it is pointed at. */
/** @import {Choice} from "../../types.js" */
/** @import {TableApi} from "../../renderers/interface.js" */

export class Previews {
  #table;
  #redraw;
  #busy = false;

  /** @param {TableApi} table @param {() => void} redraw It must call `fetch` again. */
  constructor(table, redraw) {
    this.#table = table;
    this.#redraw = redraw;
  }

  /** One at a time, so that what the mouse only crosses is passed over. @param {(Choice | undefined)[]} shown */
  async fetch(shown) {
    const choice = shown.find((each) => each && !("summary" in each));
    if (!choice || this.#busy) return;
    this.#busy = true;
    const answer = await this.#table.ask(`preview ${choice.command}`);
    this.#busy = false;
    if (!answer) return;
    Object.assign(choice, answer.choice);
    this.#redraw();
  }
}
