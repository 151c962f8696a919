/** What has happened in the game, line by line. */
/** @import {GameEvent} from "../../types.js" */
/** @import {Renderer} from "../../renderers/interface.js" */
/** @import {Follower} from "../../net/follower.js" */

import { button, html } from "../../ui/dom.js";
import { announce } from "../../ui/notices.js";
import { Feed } from "./feed.js";

/** @param {GameEvent} event */
export function isPlay(event) {
  return event.type !== "chat" && event.type !== "chat_deleted" && !!event.text;
}

/** @param {Follower} follower @param {Renderer} renderer */
export function gameLog(follower, renderer) {
  /** @param {GameEvent} event */
  const read = (event) => ({
    text: renderer.word?.(event, follower.view) ?? event.text,
    cover: renderer.fold?.(event, follower.view),
  });
  const feed = new Feed("Log", isPlay, ({ event }) => {
    const { text, cover } = read(event);
    return cover ? folded(cover, text) : text;
  });
  return {
    feed,
    /** @param {GameEvent} event @param {number} seq */
    tell(event, seq) {
      if (!isPlay(event)) return;
      const { text, cover } = read(event);
      feed.append(event, seq);
      announce(cover || text);
    },
  };
}

/** The text is not in the page until the player asks for it. @param {string} cover @param {string} text */
function folded(cover, text) {
  const shown = html("span", {}, cover);
  let open = false;
  const toggle = button(
    "Show",
    () => {
      open = !open;
      shown.textContent = open ? text : cover;
      toggle.textContent = open ? "Hide" : "Show";
    },
    { class: "plain inline" },
  );
  return [shown, " ", toggle];
}
