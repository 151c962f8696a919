/** What the player is asked, what the selected move will do, and the buttons that send it. */
/** @import {Choice} from "../../../types.js" */
/** @import {Board} from "../screen.js" */
/** @import {Page} from "./parts.js" */

import { html } from "../../../toolkit.js";
import { typeset } from "../cards/text.js";
import { cardName, counted, personOf, titled } from "../data.js";
import { byHandButton, byHandPage } from "./by_hand.js";
import { odds } from "./forecast.js";
import {
  answer,
  confirmation,
  deed,
  key,
  line,
  payment,
  reading,
  refusals,
  situation,
} from "./parts.js";

/** @type {Record<string, string>} */
const VERBS = { form: "Change form", end: "End turn", pass: "Do not defend", mulligan: "Swap" };

const PAYING = {
  title: "Paying",
  text: "The cards marked Pays cover the cost. Those from your hand are discarded.",
};

/** The role, if there is no other hero whose damage could be taken for its. @param {Board} board */
function alone({ game, role }) {
  return game.order.length > 1 ? "" : role;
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
      board.why && line("why", typeset(board.why)),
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
        ? line("", odds(game, forecast, alone(board)))
        : line("faint", "Working out the odds…"),
      forecast?.unread && line("why", "Cards that are carried out by hand are not counted."),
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
  const only = others.length > 0 && selection.choices.length === 2 && !choice.for_phase;
  return {
    says: [
      situation(board),
      why && selection.varied && line("why", typeset(why)),
      line("deed", typeset(deed(choice))),
      choice.price && payment(board, choice),
      choice.by_hand && line("why", "You will carry out its marked line by hand."),
      selection.paying ? line("faint", "Tap lit cards to add or remove them.") : reading(board),
    ],
    buttons: [
      confirmation(board, choice.for_phase ? "Pass" : (VERBS[choice.kind] ?? titled(choice.kind))),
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
      why && line("why", typeset(why)),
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
        { class: "answers defences" },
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
function turnPage(board) {
  const { game, role, selection, actions, lesson, forecast } = board;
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
      (idle || game.round === 1) && line("tip", advice),
      !lesson && forecast && line("", odds(game, forecast, alone(board), "If you end now:")),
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
      about ? typeset(` is asked: ${about}`) : " is playing.",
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
  if (board.manual) return byHandPage(board);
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
  const lesson = board.hint ? { title: "Hint", text: board.hint } : lessonOf(board);
  return [
    lesson &&
      html(
        "aside",
        { class: "lesson", role: "status", "aria-label": board.hint ? "Hint" : "Guide" },
        html("strong", {}, lesson.title),
        " ",
        typeset(lesson.text),
      ),
    html("div", { class: "says", "data-key": `says ${board.selection.card}` }, ...says),
    !board.selection.card && !lesson && byHandButton(board),
    html("div", { class: "keys", "data-key": "keys" }, ...buttons),
  ];
}
