/** The spectators' board, for a projector: every battle and every player, with no scrolling. */
/** @import {Data, View} from "../../../types.js" */

import { html } from "../../../ui/dom.js";
import { watchLink } from "./battles.js";
import { who } from "../event_text.js";
import { flagged, SIDES } from "../labels.js";

/** @type {Record<string, string>} */
const PROGRESS = {
  awaiting_report: "Being fought",
  reported: "Reported, to be confirmed",
  disputed: "Disputed",
  awaiting_steward: "Waiting for the steward",
  open: "Mission under way",
  referred: "With the referee",
};

/** A row for each battle or pairing, and then the players who have none. @param {View} view */
export function spectatorRows(view) {
  const { battles, pairings, players, turn } = view.game;
  const fought = Object.entries(battles)
    .filter(([, battle]) => battle.turn === turn)
    .sort(([, a], [, b]) => a.number - b.number);
  /** @type {Data[]} */
  const pairs = [...fought.map(([, battle]) => battle.players), ...pairings];
  const [imperial, chaos] = SIDES.map((side) =>
    Object.keys(players)
      .filter((role) => players[role].side === side && !pairs.some((pair) => pair[side] === role))
      .sort((a, b) => players[a].order - players[b].order),
  );
  return [
    ...fought.map(([key, battle]) => row(view, battle.players, state(battle), `Battle ${key}`)),
    ...pairings.map((/** @type {Data} */ pair) => row(view, pair, html("small", {}, "Paired"))),
    ...Array.from({ length: Math.max(imperial.length, chaos.length) }, (_, index) =>
      row(view, { imperium: imperial[index], chaos: chaos[index] }),
    ),
  ];
}

/** @param {Data} battle */
function state(battle) {
  const progress = battle.result ? battle.text : PROGRESS[battle.status];
  return [
    html(
      "p",
      { class: `verdict ${battle.winner ?? ""}` },
      (battle.status === "open" && watchLink(battle, "")) || progress || "Announced",
    ),
    html("small", {}, `Battle ${battle.number} · ${battle.scenario_label}`),
  ];
}

/** @param {View} view @param {Data} pair @param {import("../../../ui/dom.js").Child} [middle] @param {string} [name] */
function row(view, pair, middle, name) {
  const [left, right] = SIDES.map((side) => {
    const role = pair[side];
    if (!role) return html("div");
    const { army_label: army = "Choosing an army", points } = view.game.players[role];
    return html(
      "div",
      { class: view.waiting.includes(role) ? "player awaited" : "player" },
      flagged(side, who(view, role)),
      html("small", {}, `${points} CP · ${army}`),
    );
  });
  return html("section", { "aria-label": name }, left, html("div", {}, middle), right);
}
