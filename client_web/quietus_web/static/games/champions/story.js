/** The ending's account of the game. */
/** @import {Data, View} from "../../types.js" */

import { html } from "../../toolkit.js";
import { card } from "./cards/card.js";
import { cardName, counted, personOf } from "./data.js";

const DEEDS = { damage: "Dealt", thwarted: "Thwarted", taken: "Took", played: "Cards" };

const LIST = new Intl.ListFormat("en-GB");

/** What each kind of moment says, given the names and the sum of a round's.
 * @type {Record<string, (names: string, amount: number) => string>} */
const MOMENTS = {
  joined: (names) => `${names} joined the fight.`,
  struck: (names, amount) => `${names} took ${amount} damage.`,
  stage: (names) => `${names} was beaten down, and rose again.`,
  won: (names) => `${names} fell for good.`,
  beaten: (names) => `${names} went down.`,
  foiled: (names) => `The heroes put a stop to ${names}.`,
  arrived: (names) => `${names} came to the villain's aid.`,
  hurt: (names, amount) => `${names} suffered ${amount} damage.`,
  lost: (names) => `The heroes lost ${names}.`,
  completed: (names) => `The villain completed ${names}.`,
  fell: (names) => `${names} fell.`,
};
const TURNING_POINTS = ["stage", "won", "completed", "fell"];

/** The game round by round, with its turning points in bold. @param {Data} game */
function chapters(game) {
  /** @type {Map<number, Map<string, {names: Set<string>, amount: number}>>} */
  const rounds = new Map();
  for (const [round, kind, name, amount] of game.chronicle ?? []) {
    const kinds = rounds.get(round) ?? new Map();
    const sum = kinds.get(kind) ?? { names: new Set(), amount: 0 };
    kinds.set(kind, { names: sum.names.add(name), amount: sum.amount + amount });
    rounds.set(round, kinds);
  }
  return [...rounds].map(([round, kinds]) => [
    html("dt", {}, `Round ${round}`),
    html(
      "dd",
      {},
      [...kinds].map(([kind, { names, amount }]) =>
        html(
          TURNING_POINTS.includes(kind) ? "strong" : "span",
          {},
          `${MOMENTS[kind](LIST.format(names), amount)} `,
        ),
      ),
    ),
  ]);
}

/** @param {View} view */
function sentences(view) {
  const { game, outcome } = view;
  const { villain, main } = game.cards;
  /** @type {string[]} */
  const order = game.order;
  const rounds = counted(game.round, "round");
  const stages = game.stages.length ? `, and ${counted(game.stages.length, "stage")} to come` : "";
  const told = [
    outcome?.result === "won" || !villain
      ? `The fight took ${rounds}.`
      : `After ${rounds}, ${villain.name} still stood, with ${counted(villain.health - (villain.damage ?? 0), "hit point")}${stages}.`,
    main && `${main.name} ended at ${main.threat ?? 0} of ${main.limit} threat.`,
  ];
  for (const role of order) {
    const hero = game.cards[role];
    const left = hero && hero.health - (hero.damage ?? 0);
    const fate = left > 0 ? `came through with ${counted(left, "hit point")}` : "fell";
    told.push(`${cardName(game, role)} (${personOf(view, role)}) ${fate}.`);
  }
  return told.filter(Boolean).join(" ");
}

/** @param {Data} game @param {string} id @param {boolean} won */
function portrait(game, id, won) {
  const fallen = !game.cards[id] || (won && id === "villain");
  if (fallen) return card(game, id, { class: "exhausted fallen" }, "Defeated");
  return card(game, id, { class: won ? "victor" : "" }, won && "Victorious");
}

/** @param {View} view */
export function story(view) {
  const { game } = view;
  /** @type {string[]} */
  const order = game.order;
  const rows = order.map((role) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, html("bdi", {}, personOf(view, role))),
      Object.keys(DEEDS).map((deed) => html("td", {}, game.tally[`${deed} ${role}`] ?? 0)),
    ),
  );
  const heads = ["Player", ...Object.values(DEEDS)].map((head) =>
    html("th", { scope: "col" }, head),
  );
  const cast = [...order, "villain"].filter((id) => game.cards[id] || game.players[id]);
  return html(
    "div",
    { class: "tale" },
    html(
      "div",
      { class: "spread" },
      cast.map((id) => portrait(game, id, view.outcome?.result === "won")),
    ),
    html("p", {}, sentences(view)),
    html("dl", { class: "chapters" }, chapters(game)),
    html(
      "table",
      { class: "scores", "aria-label": "Deeds" },
      html("thead", {}, html("tr", {}, heads)),
      html("tbody", {}, rows),
    ),
  );
}
