/** The score: now, turn by turn, and player by player. */
/** @import {Data, View} from "../../../types.js" */

import { html, svg } from "../../../ui/dom.js";
import { counted } from "../../../ui/wording.js";
import { crest, inline } from "../map/art.js";
import { who } from "../event_text.js";
import { bill, flagged, SIDES, traitOf } from "../labels.js";

/** @type {Record<string, string>} */
const ABSENT = { reserve: "in reserve", fled: "has fled", dead: "is dead" };

/** @param {Data} game */
export function scoreboard(game) {
  /** @param {string} side */
  const score = (side) => {
    const { name, power, hexes, wins } = game.teams[side];
    return html(
      "section",
      { class: `score ${side}`, "aria-label": name },
      inline(crest(side)),
      html("p", { class: "power" }, html("strong", {}, power), html("small", {}, "power")),
      html(
        "div",
        {},
        html("h2", {}, name),
        html("small", {}, `${counted(hexes, "hex", "hexes")} · ${wins} won`),
      ),
    );
  };
  const turn = html(
    "div",
    { class: "moment" },
    html("p", { class: "label" }, `Turn ${game.turn} of ${game.turns}`),
    html("h2", {}, game.phase_label),
  );
  return [score("imperium"), turn, score("chaos")];
}

/** A team's character and means. @param {Data} game @param {string} side */
export function teamCard(game, side) {
  const {
    name,
    character,
    income,
    points,
    waivers,
    conqueror_ready: ready,
    spaceports,
  } = game.teams[side];
  const spending = game.phase === "conquest";
  const means = [
    `${traitOf(game, side)} ${character.hex ? `on ${character.hex}` : ABSENT[character.status]}`,
    ...Object.keys(waivers)
      .sort()
      .map(
        (waiver) => waivers[waiver] && counted(waivers[waiver], game.legend.waivers[waiver].label),
      ),
    spending && ready && "Conqueror unused",
    spending && spaceports.length && `Spaceport on ${spaceports.join(", ")}`,
  ];
  return html(
    "section",
    { class: "card", "data-key": side, "aria-label": `Means of ${name}` },
    html(
      "h3",
      { class: "means" },
      flagged(side, name),
      spending && html("span", {}, `${points} CP left`),
    ),
    html("small", {}, means.filter(Boolean).join(" · ")),
    income.items.length > 0 &&
      bill(income.items, income.counted ? "Income" : "Income so far", income.total),
  );
}

/** @param {Data} game */
export function powerChart({ history, turns, teams }) {
  const played = Object.keys(history)
    .map(Number)
    .sort((a, b) => a - b);
  const power = (/** @type {number} */ turn, /** @type {string} */ side) =>
    history[turn][side].power;
  const top = Math.max(1, ...played.flatMap((turn) => SIDES.map((side) => power(turn, side))));
  const x = (/** @type {number} */ turn) => 22 + (turn * 256) / turns;
  const y = (/** @type {number} */ value) => 92 - (value * 68) / top;
  /** @param {string} side @param {number} index */
  const series = (side, index) => {
    /** The leader's number goes above its badge, and the other's below. @param {number} turn */
    const point = (turn) => {
      const above = power(turn, side) - power(turn, SIDES[1 - index]) + 0.5 - index > 0;
      const badge = svg("g", { transform: "scale(0.55)" }, crest(side));
      return svg(
        "g",
        { transform: `translate(${x(turn)} ${y(power(turn, side))})` },
        badge,
        svg("text", { y: above ? -10 : 19 }, power(turn, side)),
      );
    };
    const points = played.map((turn) => `${x(turn)},${y(power(turn, side))}`).join(" ");
    return svg("g", { class: side }, svg("polyline", { points }), played.map(point));
  };
  const axis = Array.from({ length: turns + 1 }, (_, turn) => [
    svg("path", { d: `M${x(turn)} 6V112` }),
    svg("text", { x: x(turn), y: 126 }, turn ? `Turn ${turn}` : "Start"),
  ]);
  const told = SIDES.map(
    (side) => `${teams[side].name} ${played.map((turn) => power(turn, side)).join(", ")}`,
  );
  return svg(
    "svg",
    {
      class: "chart",
      viewBox: "0 0 300 130",
      role: "img",
      "aria-label": `Power by turn: ${told.join("; ")}`,
    },
    svg("g", { class: "axis" }, axis),
    SIDES.map(series),
  );
}

/** @param {View} view */
export function playerTable(view) {
  const columns = { wins: "Won", draws: "Drawn", losses: "Lost", points: "CP" };
  const ranked = Object.entries(view.game.players).sort(
    ([, a], [, b]) => b.points - a.points || a.order - b.order,
  );
  const rows = ranked.map(([role, player]) =>
    html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        flagged(player.side, who(view, role)),
        html("small", {}, player.army_label),
      ),
      Object.keys(columns).map((column) => html("td", {}, player[column])),
    ),
  );
  const head = html(
    "tr",
    {},
    ["Player", ...Object.values(columns)].map((title) => html("th", { scope: "col" }, title)),
  );
  return html("table", { class: "roll" }, html("thead", {}, head), html("tbody", {}, rows));
}
