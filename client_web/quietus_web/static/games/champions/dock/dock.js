/** What the player is asked, what the selected move will do, and the buttons that send it. */
/** @import {Choice} from "../../../types.js" */
/** @import {Attributes, Child} from "../../../ui/dom.js" */
/** @import {Board} from "../screen.js" */

import { button, html } from "../../../toolkit.js";
import { cardText } from "../cards/card.js";
import { sign } from "../cards/emblems.js";
import { cardName, counted, faceOf, personOf, titled } from "../data.js";
import { odds } from "./forecast.js";

/** @typedef {{says: Child[], buttons: Child[]}} Page */

/** @type {Record<string, string>} */
const VERBS = { form: "Change form", end: "End turn", pass: "Do not defend", mulligan: "Swap" };

const PAYING = {
  title: "Paying",
  text: "The cards marked Pays cover the cost. Those from your hand are discarded.",
};

/** @param {string} kind @param {Child[]} content */
const line = (kind, ...content) => html("p", { class: kind }, ...content);

/** @param {string} label @param {() => unknown} run @param {Attributes} attributes */
const key = (label, run, attributes = {}) =>
  button(label, run, { "data-key": label, ...attributes });

/** @param {Choice} choice */
const deed = ({ label }) => label.replace(/, paying with .*$/, "");

/** The question, and the attack or scheme within which it is asked. @param {Board} board */
function situation({ game, view, role }) {
  const text = view.prompts?.[role]?.text;
  if (!text) return [];
  const { kind, enemy, player, boost, boost_cards: hidden, defender } = game.activation ?? {};
  const parts = kind &&
    game.questions[role]?.kind !== "defend" && [
      `${cardName(game, enemy)} ${kind === "attack" ? `attacks ${cardName(game, defender ?? player)}` : "schemes"}: ${game.cards[enemy]?.[kind] ?? 0}`,
      boost > 0 && `${boost} boost`,
      hidden > 0 && counted(hidden, "hidden boost card"),
    ];
  return [
    line("asking", text),
    parts && line("faint activation", parts.filter(Boolean).join(" + ")),
  ];
}

/** The selected card in words, for when the card itself is too small to read. @param {Board} board */
function reading({ game, selection: { card: id, choice }, actions }) {
  if (!id) return undefined;
  const card = choice?.kind === "form" ? faceOf(game, id).back : id;
  const { text } = faceOf(game, card);
  const told =
    choice &&
    (choice.line === text ||
      !["play", "use", "form", "choose", "mulligan", "discard"].includes(choice.kind));
  const name = button(`${cardName(game, card)} ⤢`, () => actions.enlarge(card), {
    class: "enlarge",
    "aria-label": `Enlarge ${cardName(game, card)}`,
  });
  return line("reading", name, !told && cardText(text));
}

/** @param {Board} board @param {Choice} choice */
function payment({ game, selection }, { price, gives }) {
  /** @param {string[]} kinds */
  const signs = (kinds) => kinds.filter((kind) => kind !== "any").map((kind) => sign(kind, kind));
  const sources = selection.picked.map((id) =>
    html("span", { class: "source" }, cardName(game, id), signs(gives[id] ?? [])),
  );
  return line(
    "payment",
    `Pay ${price.length}`,
    signs(price),
    " with ",
    sources.length ? sources : "…",
  );
}

/** @param {Board} board @param {string} label */
function confirmation({ selection, why, actions }, label) {
  const blocked = selection.varied && why !== "";
  return key(label, actions.confirm, { class: "primary confirm", disabled: blocked });
}

/** A button that picks out one choice, and says what would come of it. @param {Board} board @param {Choice} choice @param {string} label */
function answer({ game, role, forecast, selection, actions }, choice, label = deed(choice)) {
  const outlook = forecast?.answers?.[choice.command];
  return button(
    [
      html("span", {}, label),
      outlook && odds(game, outlook, game.activation?.player === role ? role : ""),
    ],
    () => actions.take([choice]),
    {
      class: "answer",
      "data-key": choice.command,
      "aria-pressed": selection.choice === choice,
    },
  );
}

/** The ways to say no in a window. @param {Board} board */
function refusals({ game, selection, actions }) {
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

/** @param {Board} board @param {Choice} several @returns {Page} */
function severalPage(board, { kind, vary }) {
  const { picked } = board.selection;
  const none = kind === "choose" ? "Choose none" : "Keep hand";
  const label = picked.length
    ? `${VERBS[kind] ?? titled(kind)} ${counted(picked.length, "card")}`
    : none;
  const least = vary?.least
    ? `Tap at least ${counted(vary.least, "card")}.`
    : "Tap a card to read it and mark it.";
  return {
    says: [
      situation(board),
      board.why && line("why", board.why),
      reading(board) ?? line("tip", least),
    ],
    buttons: [confirmation(board, label)],
  };
}

/** @param {Board} board @param {Choice} choice @returns {Page} */
function endPage(board, choice) {
  const { game, forecast, selection, actions } = board;
  const unplayed = new Set(
    selection.choices
      .filter((each) => each.card && each.kind !== "form")
      .map((each) => cardName(game, each.card)),
  );
  return {
    says: [
      line("asking", "If nobody defends or does more, expect about:"),
      forecast
        ? line("", odds(game, forecast, game.order.length > 1 ? "" : board.role))
        : line("faint", "Working out the odds…"),
      unplayed.size > 0 && line("faint", `You could still use ${[...unplayed].join(", ")}.`),
    ],
    buttons: [confirmation(board, choice.label), key("Back", actions.clear)],
  };
}

/** @param {Board} board @param {Choice} choice @returns {Page} */
function choicePage(board, choice) {
  const { selection, why, actions } = board;
  const changeable = choice.vary && choice.vary.among.length > 1 && !selection.paying;
  const others = refusals(board);
  const only = others.length > 0 && selection.choices.length === 2;
  return {
    says: [
      situation(board),
      why && selection.varied && line("why", why),
      line("deed", cardText(deed(choice))),
      choice.price && payment(board, choice),
      selection.paying ? line("faint", "Tap lit cards to add or remove them.") : reading(board),
    ],
    buttons: [
      confirmation(board, VERBS[choice.kind] ?? titled(choice.kind)),
      changeable && key("Change payment", actions.changePayment),
      only ? others : key("Back", actions.clear),
    ],
  };
}

/** @param {Board} board @returns {Page} */
function cardPage(board) {
  const { selection, why, actions } = board;
  const { candidates, targets } = selection;
  return {
    says: [
      why && line("why", why),
      targets.length > 0 && line("asking", "Tap a marked target, or pick below."),
      html(
        "div",
        { class: "answers" },
        candidates.map((each) => answer(board, each)),
      ),
      reading(board),
    ],
    buttons: [key("Back", actions.clear)],
  };
}

/** @param {Board} board @returns {Page} */
function defencePage(board) {
  const { game, selection } = board;
  /** @param {Choice} each */
  const label = (each) =>
    each.card
      ? `Exhaust ${cardName(game, each.card)} to ${game.players[each.card] ? "defend" : "take it"}`
      : each.label;
  const { choice } = selection;
  return {
    says: [
      situation(board),
      html(
        "div",
        { class: "answers" },
        selection.choices.map((each) => answer(board, each, label(each))),
      ),
      choice ? line("faint", choice.label) : reading(board),
    ],
    buttons: [
      choice &&
        confirmation(
          board,
          choice.card ? `Defend with ${cardName(game, choice.card)}` : VERBS.pass,
        ),
    ],
  };
}

/** @param {Board} board @returns {Page} */
function turnPage({ game, role, selection, actions, lesson, forecast }) {
  const powers = game.players[role].form === "hero" ? ["attack", "thwart"] : ["recover"];
  const buttons = [...powers, "form", "end"].map((kind) => {
    const found = selection.choices.filter(
      (each) => each.kind === kind && (each.card ?? role) === role,
    );
    const amount = found[0]?.amount ?? "";
    const label = `${VERBS[kind] ?? titled(kind)} ${amount}`.trim();
    return key(label, () => (found.length ? actions.take(found) : actions.explain(kind)), {
      class: found.length && lesson?.kinds.includes(kind) ? `verb-${kind} noted` : `verb-${kind}`,
      "aria-disabled": !found.length,
    });
  });
  const idle = selection.choices.every((each) => each.kind === "end");
  const advice = idle
    ? "Nothing is left to do but end the turn."
    : "Tap any card to read it. Lit ones can be used.";
  return {
    says: [
      line("asking", `Your turn, as ${cardName(game, role)}`),
      line("tip", advice),
      !lesson && forecast && line("row wraps", "If you end now:", odds(game, forecast, role)),
    ],
    buttons,
  };
}

/** @param {Board} board @returns {Page} */
function waitingPage({ game, view, mine, selection }) {
  if (view.outcome) return { says: [line("asking", view.outcome.reason)], buttons: [] };
  const others = view.waiting.filter((role) => !mine.includes(role));
  const waits = others.map((role) => {
    const about = game.questions[role]?.text;
    return line(
      "faint",
      html("bdi", {}, personOf(view, role)),
      about ? ` is asked: ${about}` : " is playing.",
    );
  });
  return {
    says: [
      waits,
      selection.choices.length > 0 && line("", "You may use your lit cards meanwhile."),
    ],
    buttons: [],
  };
}

/** @param {Board} board @returns {Page} */
function pageOf(board) {
  const { several, choice, choices, card } = board.selection;
  if (several) return severalPage(board, several);
  if (choices.some((each) => each.kind === "defend")) return defencePage(board);
  if (choice) return (choice.kind === "end" ? endPage : choicePage)(board, choice);
  if (card) return cardPage(board);
  if (choices.some((each) => each.kind === "end")) return turnPage(board);
  if (!choices.length || !board.view.prompts?.[board.role]) return waitingPage(board);
  const answers = choices.filter((each) => !each.for_phase).map((each) => answer(board, each));
  return {
    says: [situation(board), html("div", { class: "answers" }, answers)],
    buttons: refusals(board),
  };
}

/** A guided game explains the first payment as it is made, whatever the lesson. @param {Board} board */
function lessonOf({ game, role, lesson, selection }) {
  const { choice, card } = selection;
  if (game.guide && choice?.price?.length && !game.tally[`played ${role}`]) return PAYING;
  return card || choice?.kind === "end" ? undefined : lesson;
}

/** @param {Board} board */
export function dock(board) {
  const { says, buttons } = pageOf(board);
  const lesson = lessonOf(board);
  return [
    lesson &&
      html(
        "aside",
        { class: "lesson", "aria-label": "Guide", "data-key": "lesson" },
        html("strong", {}, lesson.title),
        " ",
        lesson.text,
      ),
    html("div", { class: "says", "data-key": `says ${board.selection.card}` }, ...says),
    html("div", { class: "keys", "data-key": "keys" }, ...buttons),
  ];
}
