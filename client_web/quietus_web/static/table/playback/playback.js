/** Shows frames one after another, giving each event its time. */
/** @import {GameEvent} from "../../types.js" */
/** @import {Renderer} from "../../renderers/interface.js" */
/** @import {Frame} from "../../net/follower.js" */

import { recall } from "../../storage.js";

/** How long each speed takes, as a multiple of the normal time. @type {Record<string, number>} */
export const SPEEDS = { Slow: 1.8, Normal: 1, Fast: 0.4, Instant: 0 };

/** With more frames than this waiting, the oldest are not played out. */
const BACKLOG = 40;
/** With more than this waiting, a spectator's go faster in proportion. */
const SPECTATORS_BACKLOG = 3;
/** Milliseconds, for a renderer that does not say. */
const USUAL_EVENT = 700;

export class Playback {
  /** Play waits for no spectator, so one who falls behind must catch up. */
  spectating = false;
  /** @type {Frame[]} */
  #queue = [];
  /** The place, in its frame, of the event that is being shown. */
  #begun = 0;
  #skipping = false;
  #endWait = () => {};
  /** Counts cuts, so that a frame under way can tell that it is no longer wanted. */
  #cuts = 0;
  #renderer;
  #tell;
  #draw;

  /**
   * @param {Frame} first @param {Renderer} renderer
   * @param {(event: GameEvent, seq: number) => void} tell Called as each event starts.
   * @param {() => void} draw Called when `shown` or `busy` has changed.
   */
  constructor(first, renderer, tell, draw) {
    this.shown = first;
    this.#renderer = renderer;
    this.#tell = tell;
    this.#draw = draw;
  }

  get busy() {
    return this.#queue.length > 0;
  }

  /** About how many milliseconds it will take to show what waits. */
  get remaining() {
    const events = this.#queue.flatMap((frame) => frame.events).slice(this.#begun);
    const times = events.map((event) => this.#renderer.duration?.(event) ?? USUAL_EVENT);
    return this.scaled(times.reduce((sum, time) => sum + time, 0));
  }

  /** Shows this frame at once, in place of any that wait. @param {Frame} frame */
  cut(frame) {
    this.#cuts++;
    this.#queue = [];
    this.#begun = 0;
    this.#skipping = false;
    this.#endWait();
    this.shown = frame;
    this.#draw();
  }

  /** @param {Frame} frame */
  play(frame) {
    if (this.#queue.push(frame) === 1) this.#run();
  }

  skip() {
    this.#skipping = this.busy;
    this.#endWait();
  }

  /** @param {number} milliseconds */
  scaled = (milliseconds) => {
    const unwatched = this.#skipping || document.hidden || this.#queue.length > BACKLOG;
    const haste = this.spectating ? Math.max(1, this.#queue.length / SPECTATORS_BACKLOG) : 1;
    return unwatched ? 0 : (milliseconds * (SPEEDS[recall("speed", "Normal")] ?? 1)) / haste;
  };

  /** @param {number} milliseconds @returns {Promise<void>} */
  wait = (milliseconds) =>
    new Promise((resolve) => {
      this.#endWait = resolve;
      if (this.scaled(milliseconds)) setTimeout(resolve, this.scaled(milliseconds));
      else resolve();
    });

  async #run() {
    const cuts = this.#cuts;
    const pace = {
      scaled: (/** @type {number} */ time) => (cuts === this.#cuts ? this.scaled(time) : 0),
      wait: this.wait,
    };
    while (this.busy) {
      const [frame] = this.#queue;
      const animated =
        this.#renderer.animate && frame.view.game !== this.shown.view.game && this.shown.view.game;
      if (animated && this.scaled(1)) this.#draw();
      for (const [index, event] of frame.events.entries()) {
        this.#begun = index;
        this.#tell(event, frame.seq);
        if (animated && this.scaled(1))
          await this.#renderer.animate?.(event, pace).catch(reportError);
        if (cuts !== this.#cuts) return;
      }
      this.shown = frame;
      this.#queue.shift();
      this.#begun = 0;
      if (!this.busy) this.#skipping = false;
      if (!this.busy || this.scaled(1)) this.#draw();
    }
  }
}
