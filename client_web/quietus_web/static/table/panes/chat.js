/** The chat. What the player has typed or sent is kept until the server has it. */
/** @import {GameEvent} from "../../types.js" */
/** @import {Entry} from "./feed.js" */
/** @import {TableSession} from "../table_session.js" */

import { introduce, nameField } from "../../home/entry_screens.js";
import { forget, randomId, recall, remember } from "../../storage.js";
import { nameOf, ownKey } from "../../players.js";
import { openConfirmation, openForm } from "../../ui/dialogs.js";
import { button, fill, html } from "../../ui/dom.js";
import { labelled } from "../../ui/form.js";
import { icon } from "../../ui/icons.js";
import { complain } from "../../ui/notices.js";
import { Feed } from "./feed.js";

/** A line, and the id of its request, by which the server knows a repeat. @typedef {{id: string, text: string}} Unsent */

/** @param {GameEvent} event */
export function isChat(event) {
  return event.type === "chat";
}

export class Chat {
  feed = new Feed("Chat", isChat, (entry) => this.#line(entry));
  input = html("input", {
    "aria-label": "Message",
    autocomplete: "off",
    enterkeyhint: "send",
    required: true,
    oninput: () => this.#keepDraft(),
  });
  #send = html("button", {}, "Send");
  form = html("form", { class: "row", onsubmit: (event) => this.#submit(event) }, this.input);
  #pending = html("ul", { class: "pending", "aria-label": "Not sent yet" });
  /** @type {Unsent[]} */
  #sending = [];
  #session;

  /** @param {TableSession} session */
  constructor(session) {
    this.#session = session;
    this.form.append(this.#send);
    this.feed.body.append(this.#pending);
    this.input.value = recall(this.#key("draft"), "");
    for (const line of this.#unsent()) this.#deliver(line);
  }

  draw() {
    const { me, host, table } = this.#session;
    const barred = !me && !table.settings.spectator_chat;
    this.input.disabled = this.#send.disabled = barred;
    this.input.placeholder = barred ? "Spectators cannot chat here" : "Say something";
    this.feed.element.classList.toggle("moderated", host);
  }

  /** @param {Event} event */
  #submit(event) {
    event.preventDefault();
    const { me, follower } = this.#session;
    if (me || nameOf(follower.connection.token)) return this.#post();
    const name = nameField("");
    openForm("Who is speaking?", name.element, "Send", async () => {
      await introduce(follower.connection, name.input.value);
      this.#post();
    });
  }

  #post() {
    const line = { id: randomId(12), text: this.input.value };
    this.#keepUnsent([...this.#unsent(), line]);
    this.input.value = "";
    this.#keepDraft();
    this.#deliver(line);
  }

  /** @param {Unsent} line */
  async #deliver(line) {
    this.#drawPending([...this.#sending, line]);
    try {
      await this.#session.follower.request("chat", line);
    } catch (error) {
      complain(error);
      this.input.value = `${line.text} ${this.input.value}`.trim();
      this.#keepDraft();
    }
    this.#keepUnsent(this.#unsent().filter(({ id }) => id !== line.id));
    this.#drawPending(this.#sending.filter((each) => each !== line));
  }

  /** @param {Unsent[]} lines */
  #drawPending(lines) {
    this.#sending = lines;
    const item = (/** @type {Unsent} */ { text }) =>
      html("li", {}, html("b", {}, "Sending…"), html("div", { dir: "auto" }, text));
    fill(this.#pending, lines.map(item));
  }

  /** @param {string} what */
  #key(what) {
    const { follower, table } = this.#session;
    return ownKey(follower.connection.token, `${table.id}:${what}`);
  }

  /** @returns {Unsent[]} */
  #unsent() {
    return recall(this.#key("unsent"), []);
  }

  /** @param {Unsent[]} lines */
  #keepUnsent(lines) {
    if (lines.length) remember(this.#key("unsent"), lines);
    else forget(this.#key("unsent"));
  }

  #keepDraft() {
    if (this.input.value) remember(this.#key("draft"), this.input.value);
    else forget(this.#key("draft"));
  }

  /** @param {Entry} entry */
  #line({ event, seq }) {
    const time = new Date(event.time * 1000).toLocaleTimeString([], {
      hour: "2-digit",
      minute: "2-digit",
    });
    const moderate = () => openModeration(this.#session, event, seq);
    return [
      button(icon("close"), moderate, {
        class: "plain inline moderate",
        "aria-label": `Delete this line of ${event.name}`,
      }),
      html("b", {}, html("bdi", {}, event.name), event.spectator && " (watching)"),
      html("time", {}, time),
      html("p", { dir: "auto" }, event.message),
    ];
  }
}

/** A spectator is in no list of people, so this is also where one is removed. @param {TableSession} session @param {GameEvent} event @param {number} seq */
function openModeration({ follower, table }, { name, message, player, spectator }, seq) {
  const question = `${name} wrote: “${message}” It will be gone for everyone, for good.`;
  if (!spectator || player in table.players)
    return openConfirmation("Delete this line?", question, "Delete", () =>
      follower.request("delete_chat", { seq }),
    );
  const expel = html("input", { type: "checkbox" });
  const fields = [html("p", {}, question), labelled(`Also send ${name} away`, expel, "flag")];
  openForm("Delete this line?", fields, "Delete", async () => {
    if (expel.checked) await follower.request("remove", { player });
    await follower.request("delete_chat", { seq });
  });
}
