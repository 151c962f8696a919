/** The score by source, during the game and at its end, and by round. */
/** @import {Data, View} from "../../types.js" */

import { html, svg } from "../../toolkit.js";
import { emblem, purse, seal } from "./art/pieces.js";
import { nameOf } from "./names.js";

/** Each house's goods in turn order, and then the score. @param {View} view */
export function standings(view) {
  const { order, houses, legend, step } = view.game;
  const rows = order.map((/** @type {string} */ role) =>
    html(
      "li",
      { class: role === step?.role ? "acting" : "", "data-key": role },
      emblem(role),
      html("bdi", {}, nameOf(view, role)),
      purse(legend, houses[role]),
    ),
  );
  return [
    html("ol", { class: "turn-order", "aria-label": "Turn order" }, rows),
    bySource(view, order),
  ];
}

/** @param {View} view @param {string[]} roles */
function bySource(view, roles) {
  const { scores, legend, phase } = view.game;
  const over = phase === "over";
  /** @param {string} title @param {(score: Data) => number} read */
  const row = (title, read, kind = "") =>
    html(
      "tr",
      { class: kind },
      html("th", { scope: "row" }, title),
      roles.map((role) => html("td", {}, read(scores[role]))),
    );
  /** @param {"earned" | "final"} part */
  const sources = (part) =>
    /** @type {[string, string][]} */ (legend.sources)
      .filter(([key]) =>
        roles.some((role) =>
          part === "final" ? key in scores[role].final : scores[role].earned[key],
        ),
      )
      .map(([key, title]) => row(title, (score) => score[part][key] ?? 0));
  const heads = roles.map((role) =>
    html("th", { scope: "col" }, emblem(role), html("bdi", {}, nameOf(view, role))),
  );
  return html(
    "table",
    { class: "thebes-score", "aria-label": "Score by source" },
    html("thead", {}, html("tr", {}, html("td"), heads)),
    html(
      "tbody",
      {},
      sources("earned"),
      row(over ? "Before the end" : "VP so far", (score) => score.total - sum(score.final), "sum"),
      sources("final"),
      row(over ? "Total" : "If it ended now", (score) => score.total, "sum total"),
    ),
  );
}

/** @param {Record<string, number>} items */
function sum(items) {
  return Object.values(items).reduce((total, item) => total + item, 0);
}

/** @param {View} view */
function byRound(view) {
  /** @type {{ranking: string[], scores: Data, rounds: number}} */
  const { ranking, scores, rounds } = view.game;
  /** @param {string} role @returns {number[]} */
  const series = (role) => [
    scores[role].earned.start,
    ...scores[role].by_round,
    scores[role].total,
  ];
  const top = Math.ceil(Math.max(1, ...ranking.flatMap(series)) / 20) * 20;
  const x = (/** @type {number} */ index) => 30 + (index * 350) / (rounds + 1);
  const y = (/** @type {number} */ vp) => 150 - (vp * 138) / top;
  const label = ranking
    .map((role) => `${nameOf(view, role)}: ${series(role).join(", ")}`)
    .join(". ");
  return svg(
    "svg",
    {
      class: "thebes-chart",
      viewBox: "0 0 400 172",
      role: "img",
      "aria-label": `Score by round. ${label}`,
    },
    [0, top / 2, top].map((vp) => [
      svg("path", { class: "rule", d: `M30 ${y(vp)}H380` }),
      svg("text", { x: 14, y: y(vp) + 4 }, vp),
    ]),
    Array.from({ length: rounds + 1 }, (_, index) =>
      svg("text", { x: x(index + 1), y: 166 }, index < rounds ? index + 1 : "End"),
    ),
    ranking.toReversed().map((role) => {
      const points = series(role).map((vp, index) => `${x(index)},${y(vp)}`);
      return [
        svg("polyline", { class: `piece ${role}`, points: points.join(" ") }),
        seal(role, 8, x(points.length - 1), y(scores[role].total)),
      ];
    }),
  );
}

/** @param {View} view */
export function story(view) {
  return html(
    "div",
    { class: "thebes-story" },
    html("h3", { class: "label" }, "By round"),
    byRound(view),
    html("h3", { class: "label" }, "By source"),
    bySource(view, view.game.ranking),
  );
}
