/** The small screens on the way to a table. */
/** @import {Connection} from "../net/connection.js" */
/** @import {Child} from "../ui/dom.js" */

import { homeLink } from "../address.js";
import { nameOf, setName, tokenFor } from "../players.js";
import { guardedForm } from "../ui/dialogs.js";
import { button, byId, html } from "../ui/dom.js";
import { labelled } from "../ui/form.js";

export function wordmark() {
  return html("h1", { class: "wordmark" }, html("img", { src: "icon.svg", alt: "" }), "Quietus");
}

/** @param {Child[]} content */
export function showEntry(...content) {
  byId("screen").replaceChildren(html("main", { class: "entry" }, wordmark(), ...content));
}

/** @param {string} text @param {Child} [remedies] */
export function showNotice(text, remedies) {
  showEntry(
    html("p", { role: "alert" }, text),
    remedies,
    homeLink({ class: "button" }, "Go to the front page"),
  );
}

/** @param {string} value */
export function nameField(value) {
  const attributes = { value, required: true, autocomplete: "nickname", autofocus: !value };
  const input = html("input", attributes);
  return { input, element: labelled("Your name", input) };
}

/** Remembers the name, or throws the server's reason against it. @param {Connection} connection @param {string} name */
export async function introduce(connection, name) {
  await connection.hello({ name });
  setName(connection.token, name.trim());
}

/** Resolves once the player has a name. @param {Connection} connection @returns {Promise<void>} */
export function askName(connection) {
  return new Promise((resolve) => {
    const name = nameField("");
    showEntry(
      html(
        "p",
        {},
        "A table is waiting for you. You need no account, only a name for the others to see.",
      ),
      guardedForm(name.element, "Go to the table", () =>
        introduce(connection, name.input.value).then(resolve),
      ),
      html(
        "small",
        {},
        "Have you played here on another device? Open your recovery link first, to keep your seat.",
      ),
    );
    name.input.focus();
  });
}

/** Whether to become the player that a link carries. @returns {Promise<boolean>} */
export function askToSwitch() {
  const name = nameOf(tokenFor());
  return new Promise((resolve) =>
    showEntry(
      html(
        "p",
        { role: "alert" },
        `This browser already ${name ? `plays as ${name}` : "has a player"}. `,
        "This link would make you another player, at all of their tables.",
      ),
      html(
        "p",
        { class: "faint" },
        "Switch if the link is your own, from another device. If a friend sent it, ask them for ",
        "the invite link instead. You can switch back on the front page.",
      ),
      button(name ? `Stay ${name}` : "Stay as I am", () => resolve(false), { class: "primary" }),
      button("Switch to the link's player", () => resolve(true)),
    ),
  );
}
