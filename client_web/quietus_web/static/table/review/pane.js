/** The review in words: the chance here, the turning points, and how they were estimated. */
/** @import {TurningPoint} from "../../types.js" */
/** @import {Timeline} from "../playback/timeline.js" */
/** @import {Review} from "./review.js" */

import { button, html } from "../../ui/dom.js";
import { counted } from "../../ui/wording.js";
import { percent, signed } from "./review.js";

/**
 * @param {Review} review @param {Timeline} timeline @param {number} place
 * @param {{goTo: (place: number) => void, worded: (text: string) => string}} replay
 */
export function reviewPane(review, timeline, place, { goTo, worded }) {
  const { latest, problem, turningPoints } = review;
  const trouble = problem && [
    html("p", { class: "problem", role: "alert" }, problem),
    button("Ask again", () => review.follow()),
  ];
  if (!latest) return [trouble || html("p", { class: "faint" }, "Asking for the review…")];
  /** @param {TurningPoint} turn */
  const row = ({ seq, kind, change, decisions, luck, text }) => {
    const start = timeline.placeOf(seq);
    const about = [
      html(
        "strong",
        { class: `${kind} ${change < 0 ? "worse" : "better"}` },
        `${kind === "luck" ? "Luck" : "Decisions"}: ${signed(change)} points`,
      ),
      html("span", {}, worded(text)),
      html("small", {}, `By decisions ${signed(decisions)}, by luck ${signed(luck)}`),
    ];
    const go = button(about, () => goTo(start), { "aria-pressed": start === place });
    return html("li", { "data-key": seq }, go);
  };
  const none = latest.done && "No single moment turned this game by more than the margin of error.";
  return [
    chanceHere(review, timeline, place),
    trouble,
    !latest.done &&
      html(
        "label",
        { class: "row faint" },
        "Playing it out…",
        html("progress", { value: latest.progress }),
      ),
    turningPoints.length
      ? html("ol", { "aria-label": "Turning points" }, turningPoints.map(row))
      : none && html("p", {}, none),
    html(
      "small",
      {},
      `The ${latest.bot} bot plays these positions out with new dice, ` +
        `${counted(latest.playouts, "game")} ${latest.done ? "in all" : "so far"}. ` +
        "The line is how often it wins, and " +
        "the band is the margin of error. A better player has better chances. " +
        "A square marks decisions, and a circle luck.",
    ),
  ];
}

/** @param {Review} review @param {Timeline} timeline @param {number} place */
function chanceHere(review, timeline, place) {
  const point = review.pointAt(timeline.frames[place].seq);
  const back = point ? place - timeline.placeOf(point.seq) : 0;
  return html(
    "p",
    { class: "chance-here" },
    html("span", { class: "label" }, `Chance of winning for ${review.latest?.side}`),
    point && html("strong", {}, percent(point.chance)),
    point && `\u00a0±\u00a0${Math.round(100 * point.margin)}`,
    back > 0 && html("span", { class: "faint" }, `, ${counted(back, "move")} back`),
  );
}
