/** @import {Child} from "./dom.js" */

import { button, html } from "./dom.js";
import { icon } from "./icons.js";
import { messageOf } from "./notices.js";

/** Opens a modal dialog, which is gone once closed. @param {string} title @param {Child} content */
export function openDialog(title, content, kind = "") {
  const close = () => void dialog.close();
  // Asked for twice while the server was slow to answer, it opens once.
  for (const twin of document.querySelectorAll("dialog"))
    if (twin.getAttribute("aria-label") === title) twin.close();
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
  // A selection that is dragged out of a field also ends in a click on the backdrop.
  let outside = false;
  dialog.addEventListener("pointerdown", (event) => (outside = event.target === dialog));
  dialog.addEventListener("click", () => outside && close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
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
 * A form that is sent once at a time, and that keeps what was typed and shows the reason if
 * `submit` throws.
 *
 * @param {Child} fields @param {string} verb @param {() => Promise<unknown>} submit
 */
export function guardedForm(fields, verb, submit) {
  const problem = html("p", { class: "problem", role: "alert" });
  const send = html("button", { class: "primary" }, verb);
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (send.disabled) return;
    send.disabled = true;
    try {
      await submit();
    } catch (error) {
      problem.textContent = messageOf(error);
      problem.scrollIntoView({ block: "nearest" });
    }
    send.disabled = false;
  };
  return html("form", { onsubmit }, fields, problem, html("footer", {}, send));
}

/**
 * A form that stays open until `submit` has worked.
 *
 * @param {string} title @param {Child} fields @param {string} verb @param {() => Promise<unknown>} submit
 */
export function openForm(title, fields, verb, submit) {
  const form = guardedForm(fields, verb, () => submit().then(() => dialog.close()));
  const dialog = openDialog(title, form);
  return dialog;
}

/** @param {string} title @param {string} warning @param {string} verb @param {() => Promise<unknown>} submit */
export function openConfirmation(title, warning, verb, submit) {
  const dialog = openForm(title, html("p", {}, warning), verb, submit);
  dialog.querySelector("footer")?.prepend(button("Cancel", () => dialog.close()));
  return dialog;
}

/** Whether the player says yes. @param {string} verb @param {string} warning @returns {Promise<boolean>} */
export function confirmed(verb, warning) {
  return new Promise((resolve) => {
    const dialog = openConfirmation("Are you sure?", warning, verb, async () => resolve(true));
    dialog.addEventListener("close", () => resolve(false));
  });
}
