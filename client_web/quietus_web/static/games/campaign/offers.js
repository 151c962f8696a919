/** The player's choices in one position, and the buttons that make them. */
/** @import {Choice, Data} from "../../types.js" */
/** @import {Scene, TableApi} from "../../renderers/interface.js" */

import { confirmed, openMenu } from "../../ui/dialogs.js";
import { button } from "../../ui/dom.js";
import { stands } from "./agreement.js";
import { named } from "./event_text.js";

/** @typedef {Choice & {role: string}} Offer */

export class Offers {
  #all;

  /** @param {TableApi} table @param {Scene} scene @param {Offer[]} all @param {Data} prices By side and hex. */
  constructor(table, scene, all = [], prices = {}) {
    this.table = table;
    this.scene = scene;
    this.#all = all;
    this.prices = prices;
  }

  /** @param {TableApi} table @param {Scene} scene @param {Promise<Data>} pricing */
  static async fetch(table, scene, pricing) {
    const mine = (scene.live ? scene.mine : []).map(async (role) =>
      (await table.choices(role)).map((choice) => ({
        ...choice,
        label: named(scene.view, choice.label),
        role,
      })),
    );
    const [prices, ...choices] = await Promise.all([pricing, ...mine]);
    return new Offers(table, scene, choices.flat(), prices);
  }

  /** Those of this kind whose data has the wanted values. @param {string} kind @param {Data} wanted */
  of(kind, wanted = {}) {
    const fits = (/** @type {Offer} */ offer) =>
      Object.entries(wanted).every(([key, value]) => offer[key] === value);
    return this.#all.filter((offer) => offer.kind === kind && fits(offer));
  }

  /** Refused if what these offers showed of its subject has changed. @param {string} role @param {string} command */
  act(role, command) {
    const { view, seq } = this.scene;
    return this.table.act(role, command, seq, (now) => stands(view, now, command));
  }

  /**
   * @param {Offer} offer @param {import("../../ui/dom.js").Child} label
   * @param {string} warning If there is one, the player must say yes to it first.
   */
  button(offer, label = offer.label, kind = "", warning = "") {
    // The key is all that the button means, so a changed report or price makes another button.
    const meaning = [offer.role, offer.command, offer.result, offer.price].join(" ");
    const attributes = { class: kind, "data-key": meaning };
    const choose = async () => {
      if (!warning || (await confirmed("Confirm", warning))) this.act(offer.role, offer.command);
    };
    return button(label, choose, attributes);
  }

  /**
   * A button that opens a menu of offers, or nothing if there are none.
   *
   * @param {string} title @param {Offer[]} offers @param {(offer: Offer) => string} labelOf
   * @param {string} kind @param {string} heading What the menu is about, once it covers the card.
   */
  menu(title, offers, labelOf = (offer) => offer.label, kind = "", heading = title) {
    const open = () =>
      openMenu(
        heading,
        offers.map((offer) => [labelOf(offer), () => this.act(offer.role, offer.command)]),
      );
    return offers.length > 0 && button(`${title}…`, open, { class: kind, "data-key": heading });
  }
}
