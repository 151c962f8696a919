/** A link to take away. It stays off the screen until asked for, so that a player can stream. */
/** @import {Child} from "./dom.js" */

import { button, html } from "./dom.js";
import { toast } from "./notices.js";
import { copyText, saveText } from "./saving.js";

/**
 * @param {object} link
 * @param {string} link.title
 * @param {string} link.about
 * @param {() => string} link.address
 * @param {string} [link.file] The name under which it can be downloaded.
 * @param {() => void} [link.taken] Called when it has been copied, shared or downloaded.
 * @param {() => Promise<unknown>} [link.renew] Resolves with whether it worked.
 */
export function linkRow({ title, about, address, file, taken, renew }) {
  const shown = html("input", {
    readonly: true,
    hidden: true,
    "aria-label": title,
    onfocus: (event) => event.currentTarget.select(),
    oncopy: () => taken?.(),
  });
  /** @param {boolean} visible */
  const reveal = (visible) => {
    shown.hidden = !visible;
    shown.value = visible ? address() : "";
    show.textContent = visible ? "Hide" : "Show";
  };
  const show = button("Show", () => reveal(shown.hidden));
  const onCopy = async () => {
    if (!(await copyText(address(), show)))
      return toast("This browser would not copy it. Show the link, and copy it by hand.", "error");
    toast(`${title} copied.`);
    taken?.();
  };
  // Sharing is rejected when the player thinks better of it.
  const onShare = () => navigator.share({ title, url: address() }).then(taken, () => {});
  const onDownload = () => {
    saveText(file ?? "", `${title} for Quietus\n\n${address()}\n\n${about}\n`);
    taken?.();
  };
  const onRenew = async () => {
    if (await renew?.()) toast(`${title} renewed. The old one no longer works.`);
    reveal(false);
  };
  /** @type {Child} */
  const buttons = [
    button("Copy", onCopy, { class: "primary" }),
    "share" in navigator && button("Send…", onShare),
    file && button("Download", onDownload),
    show,
    renew && button("Renew", onRenew, { class: "plain" }),
  ];
  return html(
    "section",
    { class: "link", "aria-label": title },
    html("h3", {}, title),
    html("p", { class: "faint" }, about),
    html("div", { class: "row wraps" }, buttons),
    shown,
  );
}
