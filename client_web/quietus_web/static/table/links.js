/** The links to a table. Each stays off the screen until asked for, so a player can stream. */
/** @import {Sitting} from "./sitting.js" */

import { openDialog } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

/** @param {string} fragment */
function address(fragment) {
  return new URL(`./#${fragment}`, location.href).href;
}

/** @param {string} text @param {HTMLElement} near */
async function copy(text, near) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The clipboard's API needs HTTPS, which a server on a home network rarely has.
    const holder = html("input", { class: "unseen", value: text });
    near.after(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    near.focus();
    return copied;
  }
}

/** @param {string} title @param {string} about @param {() => string} fragment @param {(() => Promise<unknown>) | false} renew */
function linkRow(title, about, fragment, renew = false) {
  const shown = html("input", {
    readonly: true,
    hidden: true,
    "aria-label": title,
    onfocus: (event) => event.currentTarget.select(),
  });
  /** @param {boolean} visible */
  const reveal = (visible) => {
    shown.hidden = !visible;
    shown.value = visible ? address(fragment()) : "";
    show.textContent = visible ? "Hide" : "Show";
  };
  const show = button("Show", () => reveal(shown.hidden));
  const onCopy = async () => {
    if (await copy(address(fragment()), show)) toast(`${title} copied.`);
    else toast("This browser would not copy it. Show the link, and copy it by hand.", "error");
  };
  const onRenew = async () => {
    if (renew && (await renew())) toast(`${title} renewed. The old one no longer works.`);
    reveal(false);
  };
  const buttons = [
    button("Copy", onCopy, { class: "primary" }),
    show,
    renew && button("Renew", onRenew, { class: "plain" }),
  ];
  return html(
    "section",
    { class: "link", "aria-label": title },
    html("h3", {}, title),
    html("p", { class: "faint" }, about),
    html("div", { class: "row" }, buttons),
    shown,
  );
}

/** @param {Sitting} sitting */
export function openLinks(sitting) {
  const { follower } = sitting;
  const renew = (/** @type {string} */ code) =>
    sitting.host && (() => sitting.send("renew", { code }));
  openDialog("Share this table", [
    sitting.me &&
      linkRow(
        "Invite link",
        "Whoever has it can take a free seat.",
        () => follower.links.invite,
        renew("invite"),
      ),
    linkRow(
      "Watch link",
      "Whoever has it can watch, and never sees the invite.",
      () => follower.links.watch,
      renew("watch"),
    ),
  ]);
}

/** @param {Sitting} sitting */
export function openDeviceLink({ table, follower }) {
  const about =
    "Open it on your other device. Whoever has it is you, at all your tables: share it with nobody.";
  openDialog(
    "Move to another device",
    linkRow("Device link", about, () => `${table.id}~${follower.connection.token}`),
  );
}
