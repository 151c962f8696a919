/** What every part of the screen draws from. */
/** @import {Data, View} from "../../types.js" */
/** @import {Child} from "../../ui/dom.js" */
/** @import {Selection} from "./selection.js" */

import { html } from "../../toolkit.js";
import { nameOf, withNames } from "./names.js";

export class Board {
  /**
   * @param {View} view @param {Selection} selection
   * @param {string | undefined} me The viewer's house, which a spectator lacks.
   * @param {string} shown The house whose estate is on show.
   * @param {string[]} stirred The picks that the event being played is about.
   */
  constructor(view, selection, me, shown, stirred) {
    this.view = view;
    /** @type {Data} */
    this.game = view.game;
    /** @type {Data} */
    this.legend = view.game.legend;
    /** @type {string[]} */
    this.roles = Object.keys(view.game.houses).toSorted(
      (a, b) => view.game.order.indexOf(a) - view.game.order.indexOf(b),
    );
    this.selection = selection;
    this.me = me;
    this.shown = shown;
    this.stirred = stirred;
  }

  /** @param {string} role */
  name(role) {
    return nameOf(this.view, role);
  }

  /** @param {string} text */
  worded(text) {
    return withNames(this.view, text);
  }

  /** The attributes of something that can be pointed at. @param {string} pick @param {string} kind Its classes. */
  spot(pick, kind, label = "") {
    const { lit, held, legal } = this.selection;
    const state = held.has(pick) ? "held" : lit.has(pick) ? "lit" : legal.has(pick) ? "legal" : "";
    return {
      class: `${kind} ${state} ${this.stirred.includes(pick) ? "stirred" : ""}`,
      "data-pick": pick,
      "data-key": pick,
      role: "button",
      tabindex: state ? 0 : -1,
      "aria-label": label || undefined,
      "aria-pressed": state ? state === "held" : undefined,
    };
  }

  /** The heroes who stand at a place. @param {string} stands @param {string} at @returns {[string, Data][]} */
  heroesAt(stands, at) {
    return entries(this.game.heroes).filter(
      ([hero, post]) => this.legend.heroes[hero].stands === stands && String(post.at) === at,
    );
  }
}

/** @param {Data | undefined} map @returns {[string, any][]} */
export function entries(map) {
  return Object.entries(map ?? {});
}

/** @param {string} title @param {Child} note */
export function heading(title, note = "") {
  return html("h3", {}, title, html("span", {}, note));
}
