/** Carries out what the server offers. */
/** @import {Data, Offer} from "../types.js" */
/** @import {MenuItem} from "../ui/dialogs.js" */
/** @import {TableSession} from "./table_session.js" */

import { confirmed, openMenu } from "../ui/dialogs.js";
import { button } from "../ui/dom.js";
import { openRoleOptions } from "./settings.js";

/** Resolves with whether it was done. @param {TableSession} session @param {Offer} offer @param {Data} picked */
export async function takeOffer(session, offer, picked = {}) {
  const { type, ...fields } = { ...offer.request, ...picked };
  if (offer.kind === "visit") {
    session.visit(fields.code ? { code: fields.code } : { table: fields.table });
    return true;
  }
  if (offer.kind === "configure") {
    openRoleOptions(session, offer);
    return false;
  }
  if (offer.among && !picked.player) {
    openMenu(offer.label, picksOf(session, offer));
    return false;
  }
  if (offer.confirm && !(await confirmed(offer.label, offer.confirm))) return false;
  if (!(await session.send(type, fields))) return false;
  // Entering a ladder, for one, changes nothing in the view.
  session.status.refresh();
  const next = offer.kind === "rematch" && session.table.rematch;
  if (next) session.visit({ table: next.table });
  return true;
}

/** An item for each player or bot that the offer leaves to be picked. @param {TableSession} session @param {Offer} offer @returns {MenuItem[]} */
function picksOf(session, offer) {
  const { players } = session.table;
  /** @param {string} label @param {Data} picked @returns {MenuItem} */
  const item = (label, picked) => [label, () => takeOffer(session, offer, picked)];
  const people = (offer.among ?? []).filter((player) => player in players);
  const usual = (/** @type {string} */ bot) => Number(bot === session.game.default_bot);
  const bots = (offer.bots ?? []).toSorted((a, b) => usual(b) - usual(a));
  return [
    ...people.map((player) =>
      item(player === session.me ? "Take it yourself" : `Hand to ${players[player].name}`, {
        player,
      }),
    ),
    ...bots.map((bot) => item(`Pass to the ${bot} bot`, { bot })),
  ];
}

/** @param {TableSession} session @param {Offer} offer @returns {MenuItem} */
export function offerItem(session, offer) {
  return [offer.label, () => takeOffer(session, offer)];
}

/** A seat's menu, which lays out whom it can go to. @param {TableSession} session @param {Offer[]} offers */
export function seatItems(session, offers) {
  return offers.flatMap((offer) => {
    const picks = picksOf(session, offer);
    return picks.length ? picks : [offerItem(session, offer)];
  });
}

/** @param {TableSession} session @param {Offer} offer @param {boolean} primary */
export function offerButton(session, offer, primary, label = offer.label) {
  return button(label, () => takeOffer(session, offer), {
    class: primary ? "offer primary" : "offer",
    "data-key": `${offer.kind} ${label} ${offer.request.roles ?? ""}`,
  });
}
