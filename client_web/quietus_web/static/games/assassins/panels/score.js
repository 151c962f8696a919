/** The score, item by item. */
/** @import {Game} from "../data.js" */

import { html } from "../../../ui/dom.js";

/** @param {number} points */
export function pointsOf(points) {
  return points.toLocaleString("en-GB").replace("-", "−");
}

/** A game stored by release 1 has none. @param {Game} game */
export function scoreSheet({ score }) {
  if (!score) return undefined;
  /** @param {string} label @param {string} detail @param {number} points */
  const line = (label, detail, points) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label, " ", html("small", {}, detail)),
      html("td", {}, pointsOf(points)),
    );
  return html(
    "table",
    { class: "score-sheet", "aria-label": "Score" },
    html(
      "tbody",
      {},
      score.items.map(({ label, detail, points }) => line(label, detail, points)),
    ),
    html("tfoot", {}, line(score.final ? "Score" : "Score if you win now", "", score.total)),
  );
}
