/** Carrying out a line that the game cannot read. The game lists the commands that will work. */
/** @import {Data} from "../../../types.js" */
/** @import {Board} from "../screen.js" */
/** @import {Page} from "./parts.js" */

import { button, html, openDialog } from "../../../toolkit.js";
import { grouped } from "../../../ui/groups.js";
import { card } from "../cards/card.js";
import { sign } from "../cards/emblems.js";
import { spread } from "../cards/inspector.js";
import { cardText, typeset } from "../cards/text.js";
import { cardName, faceOf } from "../data.js";
import { key, line } from "./parts.js";

/** @typedef {(command: string) => unknown} Send */

const QUICK_AMOUNTS = 4;
const OPEN_GROUPS = 4;

/** Whether the game waits for the role to work by hand. @param {Data} game @param {string} role */
export function isStopped(game, role) {
  return ["by_hand", "look"].includes(game.questions[role]?.kind);
}

/** Whom a line means by "you", if that is not the player who carries it out. @param {Data} game @param {string} role */
function forWhom(game, role) {
  const owner = game.questions[role]?.for;
  return owner && owner !== role && line("why", `“You” means ${cardName(game, owner)}.`);
}

/** A small amount takes one tap, and any other is picked from a list. @param {Data} entry @param {Send} send */
function control({ command, label, stem, most }, send) {
  if (!stem || most === 1) return button(label, () => send(command));
  const amounts = Array.from({ length: most }, (_, index) => index + 1);
  const larger = amounts.slice(QUICK_AMOUNTS).map((amount) => html("option", {}, amount));
  return html(
    "div",
    { class: "amounts", role: "group", "aria-label": label },
    html("span", {}, label),
    amounts.slice(0, QUICK_AMOUNTS).map((each) => button(each, () => send(`${stem} ${each}`))),
    larger.length > 0 &&
      html(
        "select",
        {
          "aria-label": "A larger amount",
          onchange: ({ currentTarget }) => send(`${stem} ${currentTarget.value}`),
        },
        html("option", { hidden: true }, "…"),
        larger,
      ),
  );
}

/** @param {Data[]} commands @param {Send} send */
function controls(commands, send) {
  return [...grouped(commands, (each) => each.group)].map(([title, entries], index) =>
    html(
      "details",
      { open: index < OPEN_GROUPS },
      html("summary", {}, title),
      html(
        "div",
        { class: "tools" },
        entries.map((each) => control(each, send)),
      ),
    ),
  );
}

/**
 * What can be done to one card; with none, to the decks and piles.
 *
 * @param {Data} game @param {string} role @param {Data} answer To the question `manual`.
 * @param {Send} send @param {(id: string) => unknown} pick Opens a card of a pile.
 */
export function openTools(game, role, { card: id, name, commands, places = [] }, send, pick) {
  const closing = (/** @type {Send} */ run) => (/** @type {string} */ word) => {
    dialog.close();
    run(word);
  };
  const looking = game.questions[role]?.kind === "look";
  /** @param {Data} place */
  const pile = ({ label, cards }, open = false) =>
    html(
      "details",
      { open },
      html("summary", {}, `${label} (${cards.length})`),
      spread(
        game,
        cards.map((/** @type {Data} */ each) => each.card),
        closing(pick),
      ),
    );
  const { line: quoted, card: source } = game.questions[role] ?? {};
  const dialog = openDialog(
    name ?? "Decks and piles",
    [
      html(
        "div",
        { class: "subject" },
        id && card(game, id),
        quoted && html("p", {}, source && `${cardName(game, source)} says: `, cardText(quoted)),
      ),
      forWhom(game, role),
      looking && places[0] && pile(places[0], true),
      controls(commands, closing(send)),
      places.slice(Number(looking)).map((/** @type {Data} */ each) => pile(each)),
    ],
    "by-hand",
  );
}

/** Lets a player who has an unread card begin at any decision. @param {Board} board */
export function byHandButton({ game, role, mine, selection, manual, actions }) {
  if (manual || !selection.role || !mine.includes(role) || !game.by_hand?.[role]) return undefined;
  return button([sign("hand"), "By hand"], () => actions.workByHand(true), { class: "manual" });
}

/** The lines that the player may be meaning to carry out. @param {Board} board */
function lines({ game, role, actions }) {
  const { card: source, line: quoted, kind, text } = game.questions[role] ?? {};
  if (kind === "look")
    return [line("asking", typeset(text)), quoted && line("quoted", cardText(quoted))];
  /** @type {string[]} */
  const ids = kind === "by_hand" ? [source] : game.by_hand[role];
  return ids.map((id) =>
    line(
      "quoted",
      button(`${cardName(game, id)} ⤢`, () => actions.enlarge(id), { class: "enlarge" }),
      " ",
      cardText(quoted ?? faceOf(game, id).unread?.join("\n")),
    ),
  );
}

/** @param {Board} board @returns {Page} */
export function byHandPage(board) {
  const { game, view, role, mine, selection, actions } = board;
  const [done, pass] = ["done", "pass"].map(
    (kind) => isStopped(game, role) && selection.choices.find((each) => each.kind === kind),
  );
  const finish = () => (done ? actions.send(done.command) : actions.workByHand(false));
  return {
    says: [
      line("faint", "Tap any card to change or move it."),
      forWhom(game, role),
      lines(board),
      pass && button(pass.label, () => actions.send(pass.command), { class: "plain skip" }),
    ],
    buttons: [
      key("Done", finish, { class: "primary" }),
      key(game.questions[role]?.kind === "look" ? "See them all" : "Decks and piles", () =>
        actions.tap(""),
      ),
      key("Undo", actions.undo, { disabled: !mine.includes(view.undo ?? "") }),
    ],
  };
}
