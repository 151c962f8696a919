/** A turn's battles, each with what the player can do about it. */
/** @import {Data, View} from "../../../types.js" */
/** @import {Offer, Offers} from "../offers.js" */

import { button, html } from "../../../ui/dom.js";
import { codeOf, isBot, named, who } from "../event_text.js";
import { flagged, SIDES } from "../labels.js";

/** @param {View} view @param {Data} players Each side's role. */
export function versus(view, players) {
  const corner = (/** @type {string} */ side) =>
    html(
      "div",
      {},
      flagged(side, who(view, players[side])),
      html("small", {}, view.game.players[players[side]].army_label),
    );
  return html("div", { class: "versus" }, corner("imperium"), html("i", {}, "v"), corner("chaos"));
}

/** @param {View} view @param {Data} battle */
export function matchOf(view, { players }) {
  return SIDES.map((side) => who(view, players[side])).join(" v ");
}

/** The player's own come first. @param {View} view @param {number} turn @param {string[]} mine @param {Offers} offers */
export function battleCards(view, turn, mine, offers) {
  const involved = (/** @type {Data} */ battle) =>
    [...Object.values(battle.players), ...battle.awaited].some((role) => mine.includes(role));
  return Object.entries(view.game.battles)
    .filter(([, battle]) => battle.turn === turn)
    .sort(([, a], [, b]) => Number(involved(b)) - Number(involved(a)) || a.number - b.number)
    .map(([key, battle]) => card(view, key, battle, mine, offers));
}

/** @param {View} view @param {string} key @param {Data} battle @param {string[]} mine @param {Offers} offers */
function card(view, key, battle, mine, offers) {
  const { teams, legend } = view.game;
  const awaited = battle.status === "open" ? [battle.players.imperium] : battle.awaited;
  const due = awaited.some((/** @type {string} */ role) => mine.includes(role));
  const worded = (/** @type {Offer} */ offer) => legend.results[offer.result]?.label ?? offer.label;
  const of = (/** @type {string} */ kind) => offers.of(kind, { battle: key });
  const buttons = [
    ...SIDES.flatMap((side) => reporting(view, key, battle, side, offers)),
    missionLink(battle, mine, offers),
    offers.menu(
      battle.result ? "Correct" : "Settle",
      [...of("settle"), ...of("roll")],
      worded,
      battle.awaited.includes("referee") ? "primary" : "",
      `The result of ${matchOf(view, battle)}`,
    ),
    ...of("refer").map((offer) => offers.button(offer, "Leave it to the referee")),
  ].filter(Boolean);
  const attack = battle.attacker ? `, ${teams[battle.attacker].name} attacks` : "";
  return html(
    "section",
    {
      class: `card battle ${battle.status}${due ? " due" : ""}`,
      "data-key": key,
      "aria-label": `Battle ${key}`,
    },
    html(
      "h3",
      { class: "label" },
      `Turn ${battle.turn}, battle ${battle.number} · ${battle.scenario_label}${attack}`,
    ),
    versus(view, battle.players),
    battle.result ? verdict(battle) : progress(view, battle),
    buttons.length > 0 && html("div", { class: "row wraps" }, buttons),
    battle.chosen_by && html("small", {}, battle.scenario_help),
  );
}

/** @param {Data} battle */
function verdict({ text, winner = "", points, dice }) {
  const earned = Math.max(points.imperium, points.chaos);
  const notes = [
    earned > 0 && `${earned} CP${winner ? "" : " each"}`,
    dice && `decided by rolls of ${dice.join(" and ")}`,
  ];
  return html(
    "p",
    { class: `verdict ${winner}` },
    html("strong", {}, text),
    " ",
    notes.filter(Boolean).join(", "),
  );
}

/** @param {View} view @param {Data} battle */
function progress(view, { status, reports, players, text }) {
  const said = SIDES.filter((side) => reports[side]).map((side) =>
    html(
      "p",
      {},
      `${who(view, players[side])} reports: `,
      html("strong", {}, view.game.legend.results[reports[side]].label),
    ),
  );
  return [
    ...said,
    status === "disputed" && html("p", { class: "why" }, "Disputed"),
    status !== "announced" && html("small", { class: "progress" }, named(view, text)),
  ];
}

/** @param {View} view @param {string} key @param {Data} battle @param {string} side @param {Offers} offers */
function reporting(view, key, battle, side, offers) {
  const role = battle.players[side];
  const { results } = view.game.legend;
  const of = (/** @type {string} */ kind) => offers.of(kind, { battle: key, role });
  const both = SIDES.every(
    (each) => view.table.seats[battle.players[each]] === view.table.seats[role],
  );
  // Whoever holds both seats needs one set of buttons: those of the first who is awaited.
  if (both && role !== battle.awaited[0]) return [];
  const fresh = battle.status === "awaiting_report";
  const title = fresh
    ? "Report the result"
    : battle.reports[side]
      ? "Change my report"
      : "Report another result";
  return [
    ...of("confirm").map((offer) =>
      offers.button(
        offer,
        `${battle.status === "reported" ? "Confirm" : "Accept"}: ${results[offer.result].label}`,
        battle.status === "reported" ? "primary" : "",
      ),
    ),
    ...of("dispute").map((offer) => offers.button(offer, "Dispute", "", disputeWarning(view))),
    offers.menu(
      title,
      of("report"),
      (offer) => results[offer.result].label,
      fresh ? "primary" : "",
      `Your report of ${matchOf(view, battle)}`,
    ),
  ];
}

/** @param {View} view */
function disputeWarning(view) {
  return isBot(view, "referee")
    ? "The referee is a bot, so the dice will decide this battle."
    : "If you dispute this report, the referee will settle the battle.";
}

/** @param {Data} battle @param {string[]} mine @param {Offers} offers */
function missionLink(battle, mine, { table }) {
  if (!battle.invite || !mine.includes(battle.players.imperium)) return watchLink(battle, "button");
  const go = () => table.visit({ code: codeOf(battle.invite) });
  return button("Play your mission", go, { class: "primary", "data-key": "mission" });
}

/** @param {Data} battle @param {string} kind */
export function watchLink({ watch, status }, kind) {
  const label = status === "open" ? "Watch the mission" : "See the mission";
  return watch && html("a", { class: kind, href: `#${codeOf(watch)}`, target: "_blank" }, label);
}
