/** Hands text to the player: as a file, or on the clipboard. */

import { html } from "./dom.js";

/** @param {string} name @param {string} text */
export function saveText(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Resolves with whether it worked. @param {string} text @param {HTMLElement} near */
export async function copyText(text, near) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The clipboard's API needs HTTPS, which a server on a home network rarely has.
    const holder = html("textarea", { class: "unseen" }, text);
    near.after(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    near.focus();
    return copied;
  }
}
