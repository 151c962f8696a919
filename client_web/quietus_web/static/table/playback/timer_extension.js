/** Has the turn timer wait while this screen is still playing moves back. */
/** @import {Playback} from "./playback.js" */
/** @import {TableSession} from "../table_session.js" */

export class TimerExtension {
  /** The position that more time was asked for, and until when. @type {{game: unknown, until: number} | undefined} */
  #asked;
  #session;
  #playback;

  /** @param {TableSession} session @param {Playback} playback */
  constructor(session, playback) {
    this.#session = session;
    this.#playback = playback;
  }

  /** @param {boolean} playing Whether the live game is playing out. */
  follow(playing) {
    const { view } = this.#session.follower;
    const asked = this.#asked;
    if (!view.deadline || !this.#session.awaited(view).length) {
      this.#asked = undefined;
    } else if (!playing) {
      this.#asked = undefined;
      if (asked) this.#ask(0);
    } else if (!asked || asked.game !== view.game || performance.now() > asked.until) {
      const seconds = Math.min(120, Math.ceil(this.#playback.remaining / 1000) + 2);
      this.#asked = { game: view.game, until: performance.now() + 1000 * seconds };
      this.#ask(seconds);
    }
  }

  /** A refusal costs only the extra time, and there is nothing to be done about it. @param {number} seconds */
  #ask(seconds) {
    this.#session.follower.request("extend", { seconds }, true).catch(() => {});
  }
}
