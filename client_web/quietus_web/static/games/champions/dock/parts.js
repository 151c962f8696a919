/** The lines and buttons from which the dock's pages are made. */
/** @import {Choice} from "../../../types.js" */
/** @import {Attributes, Child} from "../../../ui/dom.js" */
/** @import {Board} from "../screen.js" */

import { button, html } from "../../../toolkit.js";
import { RESOURCES, sign } from "../cards/emblems.js";
import { cardText, typeset } from "../cards/text.js";
import { cardName, counted, faceOf } from "../data.js";
import { odds } from "./forecast.js";

/** @typedef {{says: Child[], buttons: Child[]}} Page */

/** @param {string} kind @param {Child[]} content */
export const line = (kind, ...content) => html("p", { class: kind }, ...content);

/** @param {string} label @param {() => unknown} run @param {Attributes} attributes */
export const key = (label, run, attributes = {}) =>
  button(label, run, { "data-key": label, ...attributes });

/** A choice's label, without the payment. @param {Choice} choice */
const unpaid = ({ label }) => label.replace(/, paying with .*$/, "");

/** Also without the card's own words. @param {Choice} choice */
export function deed(choice) {
  const opening = choice.line?.replace(/^.*?: /, "").match(/^\w+/)?.[0];
  const at = opening ? choice.label.indexOf(` (${opening}`) : -1;
  return at < 0 ? unpaid(choice) : choice.label.slice(0, at);
}

/** The question, and the attack or scheme within which it is asked. @param {Board} board */
export function situation({ game, view, role }) {
  const text = view.prompts?.[role]?.text;
  if (!text) return [];
  const { kind, enemy, player, boost, boost_cards: hidden, defender } = game.activation ?? {};
  const parts = kind &&
    game.questions[role]?.kind !== "defend" && [
      `${cardName(game, enemy)} ${kind === "attack" ? `attacks ${cardName(game, defender ?? player)}` : "schemes"}: ${game.cards[enemy]?.[kind] ?? 0}`,
      boost > 0 && `${boost} boost`,
      hidden > 0 && counted(hidden, "hidden boost card"),
    ];
  const [, question = text, quoted] = /^(.*?\.) \((.*)\)$/.exec(text) ?? [];
  return [
    line("asking", typeset(question)),
    quoted && line("faint cause", cardText(quoted)),
    parts && line("faint activation", parts.filter(Boolean).join(" + ")),
  ];
}

/** The selected card in words, for when the card itself is too small to read. @param {Board} board */
export function reading({ game, selection: { card: id, choice }, actions }) {
  if (!id) return undefined;
  const card = choice?.kind === "form" ? faceOf(game, id).back : id;
  const { text, unread } = faceOf(game, card);
  const plain =
    choice && !["play", "use", "form", "choose", "mulligan", "discard"].includes(choice.kind);
  const name = button(`${cardName(game, card)} ⤢`, () => actions.enlarge(card), {
    class: "enlarge",
    "aria-label": `Enlarge ${cardName(game, card)}`,
  });
  return line(
    "reading",
    name,
    !plain && (choice?.kind === "use" ? cardText(choice.line) : cardText(text, unread)),
  );
}

/** @param {Board} board @param {Choice} choice */
export function payment({ game, selection }, { price, gives }) {
  /** @param {string[]} kinds */
  const signs = (kinds) =>
    kinds.filter((kind) => RESOURCES.includes(kind)).map((kind) => sign(kind, kind));
  const sources = selection.picked.map((id) =>
    html("span", { class: "source" }, cardName(game, id), signs(gives[id] ?? [])),
  );
  return line(
    "payment",
    `Pay ${price.length}`,
    signs(price),
    price.includes("same") && " of one type",
    price.includes("different") && " of different types",
    " with ",
    sources.length ? sources : "…",
  );
}

/** @param {Board} board @param {string} label */
export function confirmation({ selection, why, actions }, label) {
  const blocked = selection.varied && why !== "";
  return key(label, actions.confirm, { class: "primary confirm", disabled: blocked });
}

/** A button that picks out one choice, and says what would come of it. @param {Board} board @param {Choice} choice @param {string} label */
export function answer(
  { game, role, forecast, selection, actions },
  choice,
  label = unpaid(choice),
) {
  const outlook = forecast?.answers?.[choice.command];
  return button(
    [typeset(label), outlook && odds(game, outlook, game.activation?.player === role ? role : "")],
    () => actions.take([choice]),
    {
      class: "answer",
      "data-key": choice.command,
      "aria-pressed": selection.choice === choice,
    },
  );
}

/** The ways to say no in a window. @param {Board} board */
export function refusals({ game, selection, actions }) {
  const pass = selection.choices.find((each) => each.for_phase);
  if (!pass) return [];
  const mutes = new Map(
    selection.choices.filter((each) => each.mute).map((each) => [each.mute, each.card]),
  );
  /** @type {[string, string][]} */
  const more = [...mutes].map(([command, id]) => [
    `Never ask about ${cardName(game, id)}`,
    command,
  ]);
  more.unshift(["Pass for the rest of this phase", pass.for_phase]);
  return [
    key("Pass", () => actions.send(pass.command)),
    key("Stop asking…", () => actions.menu("Stop asking", more)),
  ];
}
