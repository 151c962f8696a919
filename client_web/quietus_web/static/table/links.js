/** The links to a table. */
/** @import {TableSession} from "./table_session.js" */

import { addressOf, encodedToken } from "../address.js";
import { openDialog } from "../ui/dialogs.js";
import { linkRow } from "../ui/link.js";
import { takeOffer } from "./offers.js";

/** @param {TableSession} session */
export async function openLinks(session) {
  const { follower } = session;
  const offers = await session.status.tableOffers();
  /** @param {"invite" | "watch"} code @param {string} title @param {string} about */
  const row = (code, title, about) => {
    const offer = offers.find(({ kind, request }) => kind === "renew" && request.code === code);
    const renew = offer && (() => takeOffer(session, offer));
    return linkRow({ title, about, address: () => addressOf(follower.links[code]), renew });
  };
  openDialog("Share this table", [
    session.me && row("invite", "Invite link", "Whoever has it can take a free seat."),
    row("watch", "Watch link", "Whoever has it can watch, and never sees the invite."),
  ]);
}

/** @param {TableSession} session */
export function openDeviceLink({ table, follower }) {
  const row = linkRow({
    title: "Device link",
    about:
      "Open it on your other device. Whoever has it is you, at all your tables: share it with nobody.",
    address: () => addressOf(`${table.id}~${encodedToken(follower.connection.token)}`),
  });
  openDialog("Move to another device", row);
}
