/** The assassins' cards: all four in short, and the selected one in full. */
/** @import {Screen} from "../screen.js" */

import { button, html } from "../../../ui/dom.js";
import { counted } from "../../../ui/wording.js";
import { intentLine } from "./bot_orders.js";
import { diceOf } from "./descriptions.js";
import { portrait } from "../board/tokens.js";

const ACTIVATIONS = { waiting: "To act", acting: "Acting", done: "Done", dead: "Dead" };

/** @param {string} kind @param {number} full @param {number} all @param {string} label */
function pips(kind, full, all, label) {
  const each = Array.from({ length: Math.max(full, all) }, (_, index) =>
    html("span", { class: index < full ? "full" : undefined }),
  );
  return html(
    "span",
    { class: `pips ${kind}`, role: "img", "aria-label": label, title: label },
    each,
  );
}

/** @param {Screen} screen */
export function roster(screen) {
  const { game, bots } = screen;
  const { view, mine } = screen.scene;
  return view.table.roles.map((id) => {
    const [card, figure, { name, stamina }] = [
      game.assassins[id],
      game.figures[id],
      game.content.figures[id],
    ];
    const life = figure ? stamina - figure.wounds : 0;
    const over = card.activation === "done" || !figure;
    const actions = over ? 0 : card.actions;
    const holder = mine.includes(id)
      ? "You"
      : (view.table.players[view.table.seats[id]]?.name ?? "Free");
    const state = !figure
      ? "Dead"
      : game.phase === "over"
        ? "Survived"
        : figure.status === "stunned"
          ? "Stunned"
          : ACTIVATIONS[card.activation];
    const classes = [
      "card",
      id,
      figure ? card.activation : "dead",
      view.waiting.includes(id) && mine.includes(id) && "awaited",
    ];
    return button(
      [
        portrait(id, figure?.status),
        html("span", { class: "who" }, html("strong", {}, name), html("small", {}, holder)),
        html(
          "span",
          { class: "meters" },
          pips("stamina", life, stamina, `Stamina ${life} of ${stamina}`),
          pips("actions", actions, 2, `${counted(actions, "action")} left`),
        ),
        game.phase !== "setup" &&
          html(
            "span",
            { class: "state" },
            card.steps && !over ? counted(card.steps, "step") : state,
          ),
        // The line is kept even while empty, so that the board does not move when it fills.
        intentLine(game, bots, id) ?? (bots.seated && html("span", { class: "intent" })),
      ],
      () => screen.select(id),
      {
        class: classes.filter(Boolean).join(" "),
        "data-key": id,
        "aria-pressed": id === screen.plan.selected,
      },
    );
  });
}

/** @param {Screen} screen @param {string} id */
export function dossier({ game, bots }, id) {
  const { content, assassins, figures } = game;
  const [card, stats] = [assassins[id], content.figures[id]];
  /** @param {{title: string, text: string}} passage @param {Node} [extra] */
  const entry = ({ title, text }, extra) =>
    html("p", {}, html("strong", {}, title), extra, " ", html("span", { class: "faint" }, text));
  /** @param {"primaris" | "omegon"} slot */
  const tactic = (slot) =>
    stats[slot] &&
    entry(
      content.tactics[stats[slot]],
      pips("uses", card[slot], stats[`${slot}_uses`], `${counted(card[slot], "use")} left`),
    );
  const left = { waiting: "", acting: "", done: "Done for this round", dead: "Dead" }[
    card.activation
  ];
  const numbers = [
    ["Shoot", stats.shoot.range === 0 ? "No gun" : diceOf(stats.shoot)],
    ...((stats.shoot.range || content.range) === content.range
      ? []
      : [["Range", stats.shoot.range]]),
    ["Fight", diceOf(stats.fight)],
    ["Resilience", stats.resilience],
  ];
  return html(
    "section",
    { class: `dossier ${id}`, "aria-label": `${stats.name}'s card` },
    html(
      "header",
      {},
      portrait(id, figures[id]?.status),
      html(
        "div",
        {},
        html("h2", {}, stats.name),
        html(
          "small",
          {},
          left || `${counted(card.actions, "action")} left, ${counted(card.steps, "step")} in hand`,
        ),
      ),
    ),
    intentLine(game, bots, id),
    html(
      "dl",
      {},
      numbers.map(([label, value]) =>
        html("div", {}, html("dt", { class: "label" }, label), html("dd", {}, value)),
      ),
    ),
    card.effects.map((key) => html("div", { class: "in-force" }, entry(content.effects[key]))),
    stats.abilities.map((/** @type {string} */ key) => entry(content.abilities[key])),
    html("h3", { class: "label" }, "Tactics: one a round, for no action"),
    tactic("primaris"),
    tactic("omegon"),
  );
}
