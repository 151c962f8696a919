/** The cards on the table: the villain's side, the heroes' side, and the hand. */
/** @import {Child} from "../../ui/dom.js" */
/** @import {Board} from "./screen.js" */

import { button, html } from "../../toolkit.js";
import { card } from "./cards/card.js";
import { openPiles } from "./cards/inspector.js";
import { cardName, personOf } from "./data.js";
import { intent } from "./dock/forecast.js";

/** A card that can be tapped, lit by what it can do now. @param {Board} board @param {string} id @param {Child} [note] */
export function liveCard({ game, selection, actions, lesson, manual }, id, note) {
  const { choice, several, among, targets } = selection;
  const picked = selection.picked.includes(id);
  const free = !several && !selection.paying && !targets.length;
  const { kind, enemy, player, defender } = game.activation ?? {};
  const acting = enemy === id && (kind === "attack" ? "Attacking" : "Scheming");
  const attacked = kind === "attack" && (defender ?? player) === id && "Attacked";
  const unread = Object.values(game.questions).some(
    (each) => each.kind === "by_hand" && each.card === id,
  );
  const marks = {
    acting,
    stopped: unread,
    lit: manual || (free ? selection.playable.includes(id) : among.includes(id)),
    chosen: !several && selection.card === id,
    target: targets.includes(id),
    noted: lesson?.look.includes(id) && !selection.card,
    aimed: choice?.target === id,
    picked,
  };
  const pickedFor = { mulligan: "Swap", discard: "Discard" }[String(several?.kind)] ?? "Chosen";
  const attributes = {
    class: Object.entries(marks)
      .flatMap(([mark, on]) => (on ? mark : []))
      .join(" "),
    "aria-pressed": marks.chosen || picked,
    onclick: () => actions.tap(id),
    oncontextmenu: (/** @type {Event} */ event) => (event.preventDefault(), actions.enlarge(id)),
  };
  return card(
    game,
    id,
    attributes,
    picked ? (several ? pickedFor : "Pays") : (unread && "By hand") || acting || attacked || note,
  );
}

/** A card in play, and then those attached to it. @param {Board} board @param {string} id @param {Child} [note] @returns {HTMLElement[]} */
function withAttached(board, id, note) {
  /** @type {string[]} */
  const attached = board.game.cards[id]?.attached ?? [];

  return [
    liveCard(board, id, note),
    ...attached.flatMap((each) => withAttached(board, each, "Attached")),
  ];
}

/** @param {Board} board */
function villainSide(board) {
  const { game, view, forecast } = board;
  /** @type {string[]} */
  const order = game.order;
  const shared = new Set(order.map((role) => personOf(view, role))).size < order.length;
  const minions = order.flatMap((role) =>
    game.players[role].minions.flatMap((/** @type {string} */ id) =>
      withAttached(
        board,
        id,
        order.length > 1 && `On ${shared ? cardName(game, role) : personOf(view, role)}`,
      ),
    ),
  );
  const { damage, threat } = intent(forecast, board.role);
  const stages = game.stages.length
    ? `, ${game.stages.length} more stage${game.stages.length > 1 ? "s" : ""}`
    : "";
  const piles = () =>
    openPiles(game, "The villain's cards", [
      ["Stages to come", game.stages],
      ["Victory display", game.victory?.length ? game.victory : undefined],
      ["Schemes to come", game.schemes.length ? game.schemes : undefined],
      [`Discarded, with ${game.encounter.deck} left in the deck`, game.encounter.discard],
    ]);
  return html(
    "section",
    { class: "camp foes", "aria-label": "The villain's side" },
    html(
      "header",
      {},
      html("strong", {}, `Round ${game.round || 1}`),
      html("span", {}, `+${game.escalation} threat a round${stages}`),
      button(`Deck ${game.encounter.deck}`, piles),
    ),
    html(
      "div",
      { class: "rank" },
      game.cards.main && withAttached(board, "main", threat),
      game.cards.villain && withAttached(board, "villain", damage),
      minions,
      game.side.flatMap((/** @type {string} */ id) => withAttached(board, id)),
      game.resolving
        .filter((/** @type {string} */ id) => !game.cards[id] && !view.outcome)
        .map((/** @type {string} */ id) => liveCard(board, id, "Resolving")),
    ),
  );
}

/** @param {Board} board @param {string} role */
function seat(board, role) {
  const { game, view, actions } = board;
  const player = game.players[role];
  const person = personOf(view, role);
  const piles = () =>
    openPiles(game, `${person}'s cards`, [
      ["Hand", game.hands[role]],
      [`Discarded, with ${player.deck} left in the deck`, player.discard],
      ["Set aside", player.aside.length ? player.aside : undefined],
    ]);
  const facts = [
    player.out && "defeated",
    game.order.length > 1 && game.first === role && "first",
    player.facedown > 0 && `${player.facedown} face down`,
    player.discount > 0 && `next card −${player.discount}`,
  ];
  const isAlly = (/** @type {string} */ id) => Number("health" in (game.cards[id] ?? {}));
  /** @type {string[]} */
  const play = [...player.play].sort((a, b) => isAlly(b) - isAlly(a));
  const switchable = role !== board.role && board.mine.includes(role);
  return html(
    "section",
    {
      class: view.waiting.includes(role) ? "camp awaited" : "camp",
      "data-key": role,
      "aria-label": person,
    },
    html(
      "header",
      {},
      html("strong", {}, html("bdi", {}, person)),
      html("span", {}, facts.filter(Boolean).join(", ")),
      button(role === board.role ? `Deck ${player.deck}` : `Hand ${player.hand}`, piles),
      switchable && button("Switch", () => actions.playAs(role)),
    ),
    html(
      "div",
      { class: "rank" },
      player.out
        ? card(game, role, { class: "exhausted fallen" }, "Defeated")
        : withAttached(board, role),
      play.flatMap((id) => withAttached(board, id)),
    ),
  );
}

/** The cards that a question offers from a deck or a pile. @param {Board} board @returns {string[]} */
function offTable({ game, selection, role }) {
  const { kind, card: source } = game.questions[role] ?? {};
  const named = [
    kind === "by_hand" && source,
    ...(selection.choices.find((each) => each.kind === "done")?.cards ?? []),
    ...(selection.several ? selection.among : selection.playable),
  ];
  const seen = [...Object.keys(game.cards), ...game.resolving, ...(game.hands[role] ?? [])];
  return [...new Set(named)].filter((id) => id && !seen.includes(id));
}

/** @param {Board} board */
export function field(board) {
  const { game, role } = board;
  /** @type {string[]} */
  const seats = [role, ...game.order.filter((/** @type {string} */ each) => each !== role)];
  const hand = (game.hands[role] ?? []).map((/** @type {string} */ id) => liveCard(board, id));
  const offered = offTable(board).map((id) =>
    liveCard(board, id, game.questions[role]?.kind === "look" ? "Seen" : "On offer"),
  );
  return [
    html(
      "div",
      { class: "arena", "data-key": "arena" },
      villainSide(board),
      html(
        "div",
        { class: "allies" },
        seats.map((each) => seat(board, each)),
      ),
    ),
    html(
      "section",
      { class: "hand", "aria-label": "Hand" },
      offered,
      hand,
      !hand.length &&
        !offered.length &&
        html("p", { class: "faint" }, game.hands[role] ? "No cards in hand" : "Hands are closed"),
    ),
  ];
}
