/** The log and the chat. */
/** @import {GameEvent, Update} from "../types.js" */
/** @import {Sitting} from "./sitting.js" */

import { html } from "../ui/dom.js";

const KEPT = 600;

/** A list that follows its newest line, unless the reader has scrolled back. */
export class Feed {
  /** @param {string} label */
  constructor(label) {
    this.lines = html("ol");
    this.element = html(
      "div",
      { class: "feed", role: "region", "aria-label": label, tabindex: 0 },
      this.lines,
    );
  }

  /** Lines are kept in the order of their updates, whenever they arrive. @param {GameEvent} event @param {number} seq */
  add(event, seq) {
    let before = this.lines.lastElementChild;
    while (before && Number(before.getAttribute("data-seq")) > seq)
      before = before.previousElementSibling;
    const line = html(
      "li",
      { "data-seq": seq, "data-type": event.type },
      event.type === "chat" ? spoken(event) : event.text,
    );
    if (before) before.after(line);
    else this.lines.prepend(line);
    if (this.lines.childElementCount > KEPT) this.lines.firstElementChild?.remove();
  }

  /** @param {Pick<Update, "seq" | "events">[]} updates @param {(event: GameEvent) => boolean} wanted */
  addAll(updates, wanted) {
    const all = updates.flatMap(({ seq, events }) =>
      events.filter(wanted).map((event) => ({ event, seq })),
    );
    for (const { event, seq } of all.slice(-KEPT)) this.add(event, seq);
  }

  clear() {
    this.lines.replaceChildren();
  }
}

/** @param {GameEvent} event */
export function isChat(event) {
  return event.type === "chat";
}

/** @param {GameEvent} event */
export function isPlay(event) {
  return !isChat(event) && !!event.text;
}

/** @param {GameEvent} event */
function spoken(event) {
  const time = new Date(event.time * 1000).toLocaleTimeString([], {
    hour: "2-digit",
    minute: "2-digit",
  });
  return [
    html("b", {}, html("bdi", {}, event.name), event.spectator && " (watching)"),
    html("time", {}, time),
    html("p", { dir: "auto" }, event.message),
  ];
}

/** @param {Sitting} sitting */
export function chatForm(sitting) {
  const input = html("input", {
    "aria-label": "Message",
    autocomplete: "off",
    enterkeyhint: "send",
    required: true,
  });
  const send = html("button", {}, "Send");
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value;
    input.value = "";
    if (!(await sitting.send("chat", { text }))) input.value = text + input.value;
  };
  return {
    element: html("form", { class: "row", onsubmit }, input, send),
    input,
    draw() {
      input.disabled = send.disabled = !sitting.me && !sitting.table.settings.spectator_chat;
      input.placeholder = input.disabled ? "Spectators cannot chat here" : "Say something";
    },
  };
}
