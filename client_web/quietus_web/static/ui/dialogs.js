/** @import {Child} from "./dom.js" */

import { button, html } from "./dom.js";
import { icon } from "./icons.js";
import { messageOf } from "./notices.js";

/** Opens a modal dialog, which is gone once closed. @param {string} title @param {Child} content */
export function openDialog(title, content, kind = "") {
  const close = () => void dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { class: kind, "aria-label": title, onclose: (event) => event.currentTarget.remove() },
    html(
      "header",
      {},
      html("h2", {}, title),
      button(icon("close"), close, { class: "plain", "aria-label": "Close" }),
    ),
    html("div", { class: "content" }, content),
  );
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @typedef {[label: string, run: () => unknown]} MenuItem */

/** @param {string} title @param {(MenuItem | false | undefined)[]} items */
export function openMenu(title, items) {
  /** @param {MenuItem} item @param {number} index */
  const entry = ([label, run], index) =>
    button(label, () => (dialog.close(), run()), { autofocus: index === 0 });
  const dialog = openDialog(title, items.filter((item) => !!item).map(entry), "menu");
}

/**
 * A form that stays open, with what was typed and the reason, for as long as `submit` throws.
 *
 * @param {string} title @param {Child} fields @param {string} verb @param {() => Promise<unknown>} submit
 */
export function openForm(title, fields, verb, submit) {
  const problem = html("p", { class: "problem", role: "alert" });
  const send = html("button", { class: "primary" }, verb);
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    try {
      await submit();
      dialog.close();
    } catch (error) {
      problem.textContent = messageOf(error);
      problem.scrollIntoView({ block: "nearest" });
    }
    send.disabled = false;
  };
  const dialog = openDialog(
    title,
    html("form", { onsubmit }, fields, problem, html("footer", {}, send)),
  );
  return dialog;
}
