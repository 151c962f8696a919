/** Draws a card: as printed, or with what has happened to it in play. */
/** @import {Data} from "../../../types.js" */
/** @import {Attributes, Child} from "../../../ui/dom.js" */

import { html, svg } from "../../../toolkit.js";
import { faceOf, titled } from "../data.js";
import { emblem, sign } from "./emblems.js";
import { cardText } from "./text.js";

const POWERS = { thwart: "THW", scheme: "SCH", attack: "ATK", defense: "DEF", recover: "REC" };
const ICONS = ["acceleration", "crisis", "hazard", "amplify"];
const TINTS = 6;
/** For the `faction_code`s of the community's card data. */
const CUSTOMARY_TINTS = new Map([
  ["aggression", 0],
  ["leadership", 1],
  ["protection", 2],
  ["justice", 5],
]);

/** The icons that a scheme bears. @param {Data} face */
export function iconsOf({ numbers = {} }) {
  return ICONS.filter((icon) => numbers[`scheme_${icon}`] || numbers[icon]);
}

/** An aspect's colour follows from its name, so it is the same at every table. @param {Data} face */
function tintOf({ faction = "encounter", type }) {
  if (type.endsWith("scheme") && faction === "encounter") return "scheme";
  if (["hero", "basic", "encounter"].includes(faction)) return faction;
  return CUSTOMARY_TINTS.get(faction) ?? faction.length % TINTS;
}

/** @param {string} kind @param {number} amount @param {number} [most] */
function gauge(kind, amount, most) {
  const width = most ? Math.max(0, Math.min(100, (100 * amount) / most)) : 100;
  return html(
    "span",
    { class: `gauge ${kind}` },
    svg(
      "svg",
      { class: "level", "aria-hidden": true },
      svg("rect", { width: `${width}%`, height: "100%" }),
    ),
    html(
      "span",
      {},
      sign(kind === "health" ? "heart" : "eye", kind),
      most ? `${amount}/${most}` : amount,
    ),
  );
}

/** @param {Data} face @param {Data} [piece] */
function gaugeOf({ type, numbers = {} }, piece) {
  if (piece?.health)
    return gauge("health", Math.max(0, piece.health - (piece.damage ?? 0)), piece.health);
  if (piece && type.endsWith("scheme")) return gauge("threat", piece.threat ?? 0, piece.limit);
  if (numbers.health > 0) return gauge("health", numbers.health);
  if (type.endsWith("scheme")) return gauge("threat", numbers.base_threat ?? 0, numbers.threat);
  return undefined;
}

/** @param {Data} face @param {Data} [piece] */
function powersOf({ numbers = {}, type }, piece) {
  const plus = type === "attachment" ? "+" : "";
  const figures = piece?.health ? piece : numbers;
  return Object.entries(POWERS)
    .filter(([key]) => key in figures)
    .map(([key, short]) =>
      html(
        "span",
        { class: `power ${key}` },
        html("b", {}, figures[key] < 0 ? "X" : plus + figures[key]),
        html("i", {}, short),
      ),
    );
}

/** @param {Data} face @param {Data} [piece] */
function tagsOf(face, piece) {
  const keywords = Object.entries(piece?.keywords ?? {})
    .filter(
      ([word]) =>
        !["uses", "restricted", "toughness", "surge", "setup", "hinder", "incite"].includes(word),
    )
    .map(([word, number]) => (number > 1 || word === "retaliate" ? `${word} ${number}` : word));
  /** @param {string} kind */
  const tag = (kind) => (/** @type {string} */ word) =>
    html("span", { class: `tag ${kind}` }, word);
  return [
    (piece?.status ?? []).map(tag("held")),
    [...keywords, ...iconsOf(face)].map(tag("")),
    piece?.counters && tag("count")(`${piece.counters} ●`),
    piece?.boost_cards && tag("count")(`${piece.boost_cards} boost`),
    piece?.under && tag("count")(`${piece.under} under`),
    piece?.exhausted && tag("spent")("exhausted"),
  ];
}

/** Longer texts are set smaller, the more so beside figures. @param {Data} face */
function wordiness({ name, text = "", numbers = {} }) {
  const length = text.length + (numbers.health ? 60 : 0) + (name.length > 13 ? 25 : 0);
  if (length > 230) return "endless";
  return length > 140 ? "longest" : length > 75 ? "long" : "";
}

/**
 * With an `onclick` it is a button.
 *
 * @param {Data} game The view or the preview. @param {string} id An id or a code.
 * @param {Attributes} attributes @param {Child} [note] A ribbon across its head.
 */
export function card(game, id, attributes = {}, note) {
  const [face, piece] = [faceOf(game, id), game.cards?.[id]];
  const { numbers = {}, resources = [], traits = [] } = face;
  const classes = [
    "playing-card",
    `tint-${tintOf(face)}`,
    piece?.exhausted && "exhausted",
    attributes.class,
  ];
  const kind = [titled(face.type), face.stage].filter(Boolean).join(" ");
  const priced = !piece && face.type !== "resource" && ("cost" in numbers || resources.length > 0);
  return html(
    attributes.onclick ? "button" : "div",
    {
      type: attributes.onclick ? "button" : undefined,
      "data-key": id,
      "data-card": id,
      ...attributes,
      class: classes.filter(Boolean).join(" "),
    },
    html("span", { class: "name" }, piece?.name ?? face.name),
    priced &&
      html("span", { class: "cost", title: "Cost" }, numbers.cost < 0 ? "X" : (numbers.cost ?? 0)),
    face.unread && html("span", { class: "unread-mark" }, sign("hand", "Partly by hand")),
    html(
      "span",
      { class: "art" },
      emblem(face),
      html("span", { class: "tags" }, tagsOf(face, piece)),
    ),
    html("span", { class: "kind" }, [kind, ...(piece?.traits ?? traits)].join(" · ")),
    html("span", { class: `text ${wordiness(face)}` }, cardText(face.text, face.unread)),
    html(
      "span",
      { class: "powers" },
      powersOf(face, piece),
      !piece && resources.map((/** @type {string} */ each) => sign(each, `${each} resource`)),
      !piece && numbers.boost > 0 && html("span", { class: "boost" }, `Boost +${numbers.boost}`),
    ),
    game.players?.[id]?.out ? gauge("health", 0, numbers.health) : gaugeOf(face, piece),
    note && html("span", { class: "ribbon" }, note),
  );
}

/** A card turned up as a boost, of which only the icons and any Boost ability count.
 * @param {Data} game @param {string} id @param {number} amount */
export function boostCard(game, id, amount) {
  const face = faceOf(game, id);
  const ability = /^(?:\[star\] *)?Boost:[^]*/m.exec(face.text ?? "")?.[0];
  return html(
    "div",
    { class: "playing-card tint-encounter large held-up" },
    html("span", { class: "name" }, face.name),
    html("span", { class: "art" }, emblem(face)),
    html("span", { class: "boosted" }, `+${amount}`),
    html("span", { class: "text" }, cardText(ability ?? "Only its boost counts.")),
    html("span", { class: "ribbon" }, `Boost +${amount}`),
  );
}
