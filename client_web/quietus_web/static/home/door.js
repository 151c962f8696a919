/** The small screens on the way to a table. */
/** @import {Child} from "../ui/dom.js" */

import { recall, remember, tokenFor } from "../memory.js";
import { Connection } from "../net/connection.js";
import { byId, html } from "../ui/dom.js";
import { messageOf } from "../ui/notices.js";

export function wordmark() {
  return html("h1", { class: "wordmark" }, html("img", { src: "icon.svg", alt: "" }), "Quietus");
}

/** @param {Child[]} content */
function showDoor(...content) {
  byId("screen").replaceChildren(html("main", { class: "door" }, wordmark(), ...content));
}

/** @param {string} text */
export function showNotice(text) {
  showDoor(
    html("p", { role: "alert" }, text),
    html("a", { class: "button", href: "./" }, "Go to the front page"),
  );
}

export function nameField() {
  const value = recall("name", "");
  const input = html("input", {
    value,
    required: true,
    autocomplete: "nickname",
    autofocus: !value,
  });
  return {
    input,
    element: html(
      "div",
      { class: "field" },
      html("label", {}, html("span", {}, "Your name"), input),
    ),
  };
}

/** Remembers the name, or throws the server's reason against it. @param {Connection} connection @param {string} name */
export async function introduce(connection, name) {
  await connection.request("hello", { name, token: connection.token });
  remember("name", name.trim());
}

/** Resolves once the player has a name. @param {AbortSignal} left @returns {Promise<void>} */
export function askName(left) {
  const connection = new Connection(tokenFor());
  left.addEventListener("abort", () => connection.close());
  return new Promise((resolve) => {
    const name = nameField();
    const problem = html("p", { class: "problem", role: "alert" });
    /** @param {Event} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      try {
        await introduce(connection, name.input.value);
        connection.close();
        resolve();
      } catch (error) {
        problem.textContent = messageOf(error);
      }
    };
    showDoor(
      html(
        "p",
        {},
        "A table is waiting for you. You need no account, only a name for the others to see.",
      ),
      html(
        "form",
        { onsubmit },
        name.element,
        problem,
        html("button", { class: "primary" }, "Go to the table"),
      ),
    );
    name.input.focus();
  });
}
