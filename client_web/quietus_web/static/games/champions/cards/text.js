/** Sets a card's text: timings in bold, traits in italics, and icons as signs. */
/** @import {Child} from "../../../ui/dom.js" */

import { html } from "../../../toolkit.js";
import { RESOURCES, sign } from "./emblems.js";

const TIMING = /^((?:[^:]{1,60}? [—–-] |\[star\] *)?)([A-Z][\w ()/-]{2,40}:)/;
const BRACKETED = /(\[\[[^[\]]+\]\]|\[\w+\])/;

/** The icons that are no resource, as a sign and its meaning. @type {Map<string, [string, string]>} */
const SIGNS = new Map([
  ["per_hero", ["player", "per player"]],
  ["star", ["star", "star"]],
]);
const WORDS = ["boost", "acceleration", "crisis", "hazard", "amplify", "unique", "cost"];

/** Brackets that mean nothing to the game stay as they were typed. @param {string} part @returns {Child} */
function bracketed(part) {
  const word = part.slice(1, -1);
  const known = SIGNS.get(word);
  if (part.startsWith("[[")) return html("i", {}, word.slice(1, -1));
  if (RESOURCES.includes(word)) return sign(word, word);
  if (known) return sign(...known);
  return WORDS.includes(word) ? html("i", {}, word) : part;
}

/** For where only a string will do, as in the log. @param {string} text */
export function plainly(text) {
  return text.replace(new RegExp(BRACKETED, "g"), (part) => {
    const word = part.slice(1, -1);
    if (part.startsWith("[[")) return word.slice(1, -1);
    if (word === "star") return "✦";
    if (word === "per_hero") return " per player";
    return [...RESOURCES, ...WORDS].includes(word) ? word : part;
  });
}

/** Any sentence that may quote a card. @param {string} text */
export function typeset(text) {
  const parts = text.split(BRACKETED).map((part, index) => (index % 2 ? bracketed(part) : part));
  return html("span", {}, ...parts);
}

/** @param {string} text @param {string[]} unread The lines that the players must carry out. */
export function cardText(text = "", unread = []) {
  const lines = text.split("\n");
  const printed = (/** @type {string} */ each) => lines.some((line) => line.includes(each));
  return [...lines, ...unread.filter((each) => !printed(each))].map((line) => {
    const [opening = "", lead = "", timing] = TIMING.exec(line) ?? [];
    const marked = unread.some((each) => line.includes(each));
    return html(
      "span",
      { class: marked ? "line unread" : "line" },
      marked && sign("hand", "By hand:"),
      lead && typeset(lead),
      timing && html("b", {}, timing),
      typeset(line.slice(opening.length)),
    );
  });
}
