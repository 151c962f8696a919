/** Carries out what the server offers. */
/** @import {Data, Offer} from "../types.js" */
/** @import {MenuItem} from "../ui/dialogs.js" */
/** @import {Sitting} from "./table_session.js" */

import { confirmed, openMenu } from "../ui/dialogs.js";
import { button } from "../ui/dom.js";

/** Resolves with whether it was done. @param {Sitting} sitting @param {Offer} offer @param {Data} picked */
export async function takeOffer(sitting, offer, picked = {}) {
  const { type, ...fields } = { ...offer.request, ...picked };
  if (offer.kind === "visit") {
    sitting.visit(fields.code ? { code: fields.code } : { table: fields.table });
    return true;
  }
  if (offer.among && !picked.player) {
    openMenu(offer.label, picksOf(sitting, offer));
    return false;
  }
  if (offer.confirm && !(await confirmed(offer.label, offer.confirm))) return false;
  if (!(await sitting.send(type, fields))) return false;
  const next = offer.kind === "rematch" && sitting.table.rematch;
  if (next) sitting.visit({ table: next.table });
  return true;
}

/** An item for each player or bot that the offer leaves to be picked. @param {Sitting} sitting @param {Offer} offer @returns {MenuItem[]} */
function picksOf(sitting, offer) {
  const { players } = sitting.table;
  /** @param {string} label @param {Data} picked @returns {MenuItem} */
  const item = (label, picked) => [label, () => takeOffer(sitting, offer, picked)];
  const people = (offer.among ?? []).filter((player) => player in players);
  const usual = (/** @type {string} */ bot) => Number(bot === sitting.game.default_bot);
  const bots = (offer.bots ?? []).toSorted((a, b) => usual(b) - usual(a));
  return [
    ...people.map((player) =>
      item(player === sitting.me ? "Take it yourself" : `Hand to ${players[player].name}`, {
        player,
      }),
    ),
    ...bots.map((bot) => item(`Pass to the ${bot} bot`, { bot })),
  ];
}

/** @param {Sitting} sitting @param {Offer} offer @returns {MenuItem} */
export function offerItem(sitting, offer) {
  return [offer.label, () => takeOffer(sitting, offer)];
}

/** A seat's menu, which lays out whom it can go to. @param {Sitting} sitting @param {Offer[]} offers */
export function seatItems(sitting, offers) {
  return offers.flatMap((offer) => {
    const picks = picksOf(sitting, offer);
    return picks.length ? picks : [offerItem(sitting, offer)];
  });
}

/** @param {Sitting} sitting @param {Offer} offer @param {boolean} primary */
export function offerButton(sitting, offer, primary, label = offer.label) {
  return button(label, () => takeOffer(sitting, offer), {
    class: primary ? "offer primary" : "offer",
    "data-key": `${offer.kind} ${label} ${offer.request.roles ?? ""}`,
  });
}
