/** The player's choices in one position, and the buttons that make them. */
/** @import {Choice, Data} from "../../types.js" */
/** @import {Stage} from "../contract.js" */

import { openMenu } from "../../ui/dialogs.js";
import { button } from "../../ui/dom.js";

/** @typedef {Choice & {role: string}} Offer */

export class Offers {
  #all;

  /** @param {Stage} stage @param {Offer[]} all @param {Data} prices By side and hex. */
  constructor(stage, all = [], prices = {}) {
    this.stage = stage;
    this.#all = all;
    this.prices = prices;
  }

  /** @param {Stage} stage @param {string[]} roles */
  static async fetch(stage, roles) {
    const mine = roles.map(async (role) =>
      (await stage.choices(role)).map((choice) => ({ ...choice, role })),
    );
    const [answer, ...choices] = await Promise.all([stage.ask("prices"), ...mine]);
    return new Offers(stage, choices.flat(), answer?.prices);
  }

  /** Those of this kind whose data has the wanted values. @param {string} kind @param {Data} wanted */
  of(kind, wanted = {}) {
    const fits = (/** @type {Offer} */ offer) =>
      Object.entries(wanted).every(([key, value]) => offer[key] === value);
    return this.#all.filter((offer) => offer.kind === kind && fits(offer));
  }

  /** @param {Offer} offer @param {import("../../ui/dom.js").Child} label */
  button(offer, label = offer.label, kind = "") {
    const attributes = { class: kind, "data-key": `${offer.role} ${offer.command}` };
    return button(label, () => this.stage.act(offer.role, offer.command), attributes);
  }

  /**
   * A button that opens a menu of offers, or nothing if there are none.
   *
   * @param {string} title @param {Offer[]} offers @param {(offer: Offer) => string} labelOf
   */
  menu(title, offers, labelOf = (offer) => offer.label, kind = "") {
    const open = () =>
      openMenu(
        title,
        offers.map((offer) => [labelOf(offer), () => this.stage.act(offer.role, offer.command)]),
      );
    return offers.length > 0 && button(`${title}…`, open, { class: kind, "data-key": title });
  }
}
