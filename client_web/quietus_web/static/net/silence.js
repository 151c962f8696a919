/** Tells a connection that is dead, as to a frozen node, from one that is idle or slow. */

const BEATS_OF_SILENCE = 2.5;
const PULSES_OF_SILENCE = 5;
const USUAL_HEARTBEAT = 10;
const SLOWEST_BYTES_A_SECOND = 4000;
const SECOND_LOOK = 0.25;

const now = () => performance.now() / 1000;

export class Silence {
  /** Seconds between the server's signs of life while it owes a reply, or 0 if it gives none. */
  pulse = 0;
  #pulsesAllowed = PULSES_OF_SILENCE;
  #heard = 0;
  #asked = 0;
  #announced = 0;
  #overdueSince = Infinity;

  /** Something was heard, or a socket is new. @param {number} announced The size of the next message. */
  restart(announced = 0) {
    this.#heard = now();
    this.#announced = announced;
    this.#overdueSince = Infinity;
  }

  /** A request was sent while none was unanswered. */
  asked() {
    this.#asked = now();
  }

  /**
   * Milliseconds until it should judge again, or 0 if the socket is to be given up.
   *
   * @param {boolean} open @param {number} heartbeat @param {number[]} unanswered The requests' sizes.
   */
  judge(open, heartbeat, unanswered) {
    if (open && !unanswered.length) this.#pulsesAllowed = PULSES_OF_SILENCE;
    const left = this.#deadline(open, heartbeat, unanswered) - now();
    if (left > 0) {
      this.#overdueSince = Infinity;
      return 1000 * Math.min(1, left) + 1;
    }
    // If it was this page that stood still, messages are waiting to be read.
    this.#overdueSince = Math.min(this.#overdueSince, now());
    const grace = this.#overdueSince + SECOND_LOOK - now();
    if (grace > 0) return 1000 * grace + 1;
    // The link or the whole cluster may be slow, and then haste would never end.
    this.#pulsesAllowed *= 2;
    return 0;
  }

  /** @param {boolean} open @param {number} heartbeat @param {number[]} unanswered */
  #deadline(open, heartbeat, unanswered) {
    const longest = BEATS_OF_SILENCE * (heartbeat || USUAL_HEARTBEAT);
    let deadline = heartbeat || !open ? this.#heard + longest : Infinity;
    if (unanswered.length) {
      const patience = this.pulse ? Math.min(longest, this.pulse * this.#pulsesAllowed) : longest;
      deadline = Math.min(deadline, Math.max(this.#heard, this.#asked) + patience);
    }
    const underWay = unanswered.reduce((sum, size) => sum + size, this.#announced);
    return deadline + underWay / SLOWEST_BYTES_A_SECOND;
  }
}
