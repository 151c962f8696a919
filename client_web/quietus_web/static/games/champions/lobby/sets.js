/** Heroes, aspects, villains and modular sets as tiles, with a search once there are many. */
/** @import {Data} from "../../../types.js" */

import { button, html } from "../../../toolkit.js";
import { emblem } from "../cards/emblems.js";
import { counted } from "../data.js";

const FEW = 8;

/** How much of some cards the game reads. Our own cards say nothing. @param {Data} about */
export function understanding({ understood, own }) {
  const [read, all] = understood ?? [];
  if (read < all) return html("small", { class: "partly" }, `${read} of ${all} cards understood`);
  return own && all > 0 && html("small", { class: "wholly" }, "All cards understood");
}

/** Without case, accents or punctuation. @param {string} text */
function folded(text) {
  return text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, "");
}

/** What has been typed to narrow a list. */
export class Search {
  text = "";
  #label;
  #changed;

  /** @param {string} label @param {() => void} changed */
  constructor(label, changed) {
    this.#label = label;
    this.#changed = changed;
  }

  /** @param {string} words */
  finds(words) {
    return this.text.split(" ").every((word) => folded(words).includes(folded(word)));
  }

  box() {
    return html("input", {
      type: "search",
      class: "search",
      "data-key": this.#label,
      "aria-label": this.#label,
      placeholder: this.#label,
      value: this.text,
      oninput: ({ currentTarget }) => ((this.text = currentTarget.value), this.#changed()),
    });
  }
}

/**
 * @typedef {object} Picking
 * @property {string[]} picked
 * @property {(code: string) => unknown} pick
 * @property {(about: Data) => Data} face The card whose picture stands for a set.
 * @property {(code: string) => string | false | undefined} [barred] Why one cannot be picked.
 */

/** @param {Record<string, Data>} sets @param {Search} search @param {Picking} picking */
export function tiles(sets, search, { picked, pick, face, barred }) {
  const all = Object.entries(sets);
  const many = all.length > FEW;
  if (many)
    all.sort(([, a], [, b]) => Number(!a.own) - Number(!b.own) || a.name.localeCompare(b.name));
  const found = all.filter(([code, { name }]) => !many || search.finds(`${name} ${code}`));
  const shown = found.map(([code, about]) => {
    const why = barred?.(code);
    const words = html(
      "span",
      {},
      html("strong", {}, about.name),
      html("small", { class: "summary" }, why || about.summary),
      understanding(about),
    );
    return button([emblem(face(about)), words], () => pick(code), {
      class: "pick",
      "data-key": code,
      "aria-pressed": picked.includes(code),
      disabled: !!why,
    });
  });
  const none = html("p", { class: "faint" }, `None of the ${counted(all.length, "name")} fits.`);
  return html(
    "div",
    { class: "sets" },
    many && search.box(),
    html("div", { class: many ? "picks many" : "picks" }, shown.length ? shown : none),
  );
}
