/** Keeping, switching and erasing the player that this browser plays as. */
/** @import {Player} from "../players.js" */

import { addressOf, encodedToken, go, reroute } from "../address.js";
import { isUnsaved, recall, remember } from "../storage.js";
import { Connection } from "../net/connection.js";
import { become, forgetPlayer, hasPlayer, nameOf, otherPlayers, ownKey } from "../players.js";
import { openConfirmation, openDialog } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { linkRow } from "../ui/link.js";
import { toast } from "../ui/notices.js";

/** @param {string} token */
export function isRecoverable(token) {
  return recall(ownKey(token, "recoverable"), false);
}

/** Why the player should keep their recovery link. */
export function recoveryAdvice() {
  return isUnsaved("token")
    ? "This browser's storage is blocked or full, so it forgets you when this tab closes. " +
        "Keep your recovery link to come back."
    : "Only this browser knows that your seats are yours, and browsers forget: Safari does " +
        "after a week away. Keep your recovery link somewhere safe.";
}

/** @param {string} token @param {() => void} [kept] Called once the player has taken the link. */
export function openRecovery(token, kept) {
  const row = linkRow({
    title: "Recovery link",
    about:
      "Open it in any browser, and all your games are back. " +
      "Whoever has it is you: send it to nobody but yourself.",
    address: () => addressOf(`~${encodedToken(token)}`),
    file: "quietus-recovery-link.txt",
    taken() {
      remember(ownKey(token, "recoverable"), true);
      kept?.();
    },
  });
  openDialog("Keep your games", row);
}

/** @param {Player} player */
export function calledOf({ name }) {
  return name || "the other player";
}

/** @param {Player} player */
export function switchTo(player) {
  become(player.token);
  reroute();
}

/** @param {string} token */
export function openErasure(token) {
  const warning =
    `This removes ${nameOf(token) ? `the name ${nameOf(token)}` : "your name"} and all your chat ` +
    "from every table on this server, and you leave those tables. The games stay, for the " +
    "others. Your recovery link will not bring them back. This cannot be undone.";
  openConfirmation("Erase me from this server?", warning, "Erase me for good", async () => {
    // The connection to a table is closed as soon as the player has left it.
    const connection = new Connection(token);
    await connection.request("erase").finally(() => connection.close());
    forgetPlayer(token);
    go("");
    toast("Your name and chat have been erased, and this browser has forgotten you.");
  });
}

/** The front page's section about the player. @param {string} token @param {() => void} redraw */
export function accountSection(token, redraw) {
  const others = otherPlayers();
  if (!hasPlayer() && !others.length) return undefined;
  const name = nameOf(token);
  const safe = isRecoverable(token);
  /** @param {Player} other */
  const otherRow = (other) => {
    const warning = "Only their recovery link, or another device, can then reach their games.";
    const forget = () =>
      openConfirmation(`Forget ${calledOf(other)}?`, warning, "Forget", async () => {
        forgetPlayer(other.token);
        reroute();
      });
    return html(
      "div",
      { class: "row wraps" },
      button(`Switch to ${calledOf(other)}`, () => switchTo(other)),
      button(`Forget ${calledOf(other)}`, forget, { class: "plain" }),
    );
  };
  return html(
    "section",
    { class: "account", "aria-label": "You" },
    html("h2", { class: "label" }, "You"),
    name && html("p", {}, "You play as ", html("bdi", {}, name), "."),
    hasPlayer() && [
      !safe && html("p", { class: "faint" }, recoveryAdvice()),
      html(
        "div",
        { class: "row wraps" },
        button("Recovery link", () => openRecovery(token, redraw), { class: !safe && "primary" }),
        button("Erase me", () => openErasure(token), { class: "plain" }),
      ),
    ],
    others.map(otherRow),
  );
}
