/** Finds places among a replay's frames: by update, and by round. */
/** @import {Frame} from "../../net/follower.js" */

/** A game counts its rounds as `round`, or else as `turn`. @param {Frame} frame */
export function roundOf({ view: { game } }) {
  if (Number.isInteger(game?.round)) return { noun: "Round", number: Number(game.round) };
  if (Number.isInteger(game?.turn)) return { noun: "Turn", number: Number(game.turn) };
  return undefined;
}

export class Timeline {
  /** @param {Frame[]} frames */
  constructor(frames) {
    this.frames = frames;
    this.last = frames.length - 1;
    const numbers = frames.map((frame) => roundOf(frame)?.number);
    /** The place at which each round begins. Empty for a game without rounds. */
    this.starts = [...numbers.keys()].filter(
      (place) => numbers[place] !== undefined && numbers[place] !== numbers[place - 1],
    );
  }

  /** The place of the position that held after this update. @param {number} seq */
  placeOf(seq) {
    const after = this.frames.findIndex((frame) => frame.seq > seq);
    return after < 0 ? this.last : Math.max(0, after - 1);
  }

  /** The start of this round or, from its start, of the one before. @param {number} place */
  roundBefore(place) {
    return this.starts.filter((start) => start < place).pop() ?? 0;
  }

  /** @param {number} place */
  roundAfter(place) {
    return this.starts.find((start) => start > place) ?? this.last;
  }
}
