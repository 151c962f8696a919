/** Has the turn timer wait while this screen is still playing moves back. */
/** @import {Projector} from "./playback.js" */
/** @import {Sitting} from "../table_session.js" */

export class Extension {
  /** The position that more time was asked for, and until when. @type {{game: unknown, until: number} | undefined} */
  #asked;
  #sitting;
  #projector;

  /** @param {Sitting} sitting @param {Projector} projector */
  constructor(sitting, projector) {
    this.#sitting = sitting;
    this.#projector = projector;
  }

  /** @param {boolean} playing Whether the live game is playing out. */
  follow(playing) {
    const { view } = this.#sitting.follower;
    const asked = this.#asked;
    if (!view.deadline || !this.#sitting.awaited(view).length) {
      this.#asked = undefined;
    } else if (!playing) {
      this.#asked = undefined;
      if (asked) this.#ask(0);
    } else if (!asked || asked.game !== view.game || performance.now() > asked.until) {
      const seconds = Math.min(120, Math.ceil(this.#projector.remaining / 1000) + 2);
      this.#asked = { game: view.game, until: performance.now() + 1000 * seconds };
      this.#ask(seconds);
    }
  }

  /** A refusal costs only the extra time, and there is nothing to be done about it. @param {number} seconds */
  #ask(seconds) {
    this.#sitting.follower.request("extend", { seconds }, true).catch(() => {});
  }
}
