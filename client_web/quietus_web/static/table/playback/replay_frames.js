/** Rebuilds a game's positions from its history. */
/** @import {Data} from "../../types.js" */
/** @import {Frame, Follower} from "../../net/follower.js" */

import { patched } from "../../net/patch.js";

const NOT_PLAY = ["chat", "chat_deleted", "table"];

/** Every position that the game has been in, with the secrets that this viewer may see. @param {Follower} follower */
export async function loadFrames(follower) {
  /** @type {Frame[]} */
  const frames = [];
  /** For each private role, a merge patch from the public game to its own. @type {Record<string, Data>} */
  const overlays = {};
  let shared = patched({}, {});
  let game;
  for (const update of await follower.history(0, follower.seq, true)) {
    const { seq, events, patch } = update;
    shared = patched(shared, patch);
    Object.assign(overlays, update.private);
    const changed = "game" in patch || !!update.private;
    if (changed) game = shared.game && Object.values(overlays).reduce(patched, shared.game);
    const happened = events.some(({ type }) => !NOT_PLAY.includes(type));
    if (game && (happened || changed || "outcome" in patch))
      frames.push({ seq, view: { ...shared, game }, events });
  }
  return frames;
}
