/** Passing messages, on the screen and for screen readers. */

import { byId, html } from "./dom.js";

/** @param {string} text @param {"error" | "note"} kind */
export function toast(text, kind = "note") {
  const toasts = byId("toasts");
  /** @type {HTMLElement} */
  const line = html("p", { class: kind, onclick: () => line.remove() }, text);
  for (const old of [...toasts.children]) if (old.textContent === text) old.remove();
  toasts.append(line);
  if (toasts.childElementCount > 3) toasts.firstElementChild?.remove();
  raise(toasts);
  setTimeout(() => line.remove(), 3500 + 30 * text.length);
}

/** Lays the toasts above any dialog that is open. @param {HTMLElement} toasts */
function raise(toasts) {
  if ("togglePopover" in HTMLElement.prototype) {
    toasts.togglePopover(false);
    toasts.togglePopover(true);
    return;
  }
  // Before Safari 17, only what is inside a dialog can be.
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  (dialog ?? document.body).append(toasts);
  dialog?.addEventListener("close", () => document.body.append(toasts), { capture: true });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function complain(error) {
  toast(messageOf(error), "error");
}

/** Says something through the live region. @param {string} text */
export function announce(text) {
  const region = byId("announcer");
  region.append(html("p", {}, text));
  if (region.childElementCount > 30) region.firstElementChild?.remove();
}
