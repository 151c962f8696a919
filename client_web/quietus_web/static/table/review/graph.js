/** A replay's track: its rounds, the chance of winning, and where the replay stands. */
/** @import {Timeline} from "../playback/timeline.js" */
/** @import {Review} from "./review.js" */

import { html, svg } from "../../ui/dom.js";
import { roundOf } from "../playback/timeline.js";
import { percent } from "./review.js";

/** A tap this many pixels from a turning point is meant for it. */
const REACH = 9;
const MOST_NUMBERED = 12;

/** @param {Timeline} timeline @param {number} place */
function across({ last }, place) {
  return last ? (100 * place) / last : 0;
}

/** The band leaves room for the marks at 0 and 100%. @param {number} chance */
function down(chance) {
  return 90 - 80 * Math.max(0, Math.min(1, chance));
}

/** @param {Timeline} timeline @param {Review} review */
function curve(timeline, { points }) {
  /** @param {number} sign */
  const edge = (sign) =>
    points.map(
      ({ seq, chance, margin }) =>
        `${across(timeline, timeline.placeOf(seq))},${down(chance + sign * margin)}`,
    );
  return svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", width: "100%", height: "100%" },
    svg("path", { class: "even", d: "M0 50H100" }),
    svg("polygon", { class: "margin", points: [...edge(1), ...edge(-1).reverse()].join(" ") }),
    svg("polyline", { class: "chance", points: edge(0).join(" ") }),
  );
}

/** A decision is a square and luck a circle. @param {Timeline} timeline @param {Review} review */
function marks(timeline, review) {
  return review.turningPoints.map(({ seq, kind, change, text }) => {
    const chance = review.pointAt(seq)?.chance ?? 0.5;
    const at = { x: `${across(timeline, timeline.placeOf(seq))}%`, y: `${down(chance)}%` };
    const shape = { x: -5, y: -5, width: 10, height: 10, rx: kind === "luck" ? 5 : 0 };
    return svg(
      "svg",
      { class: `turning ${change < 0 ? "worse" : "better"}`, ...at },
      svg("rect", shape, svg("title", {}, text)),
    );
  });
}

/** The chance beside the cursor, clear of the line. @param {Timeline} timeline @param {Review} review @param {number} place */
function reading(timeline, review, place) {
  const point = review.pointAt(timeline.frames[place].seq);
  const late = across(timeline, place) > 80;
  const side = { x: `${across(timeline, place)}%`, dx: late ? -8 : 8 };
  const at = { ...side, y: (point?.chance ?? 0) > 0.5 ? "70%" : "35%" };
  const look = { class: "reading", "text-anchor": late ? "end" : "start" };
  return point && svg("text", { ...look, ...at }, percent(point.chance));
}

/** @param {Timeline} timeline */
function rounds(timeline) {
  const every = Math.ceil(timeline.starts.length / MOST_NUMBERED);
  return timeline.starts.map((start, index) =>
    svg(
      "svg",
      { class: "round", x: `${across(timeline, start)}%` },
      svg("line", { y2: "100%" }),
      index % every === 0 &&
        start < timeline.last &&
        svg("text", { x: 3, y: "100%", dy: -3 }, roundOf(timeline.frames[start])?.number),
    ),
  );
}

/**
 * @param {Timeline} timeline @param {number} place @param {Review | undefined} review
 * @param {(place: number) => void} goTo
 */
export function track(timeline, place, review, goTo) {
  const turns = review?.turningPoints.map(({ seq }) => timeline.placeOf(seq)) ?? [];
  /** @param {PointerEvent & {currentTarget: Element}} event */
  const point = (event) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const step = width / Math.max(1, timeline.last);
    const exact = (event.clientX - left) / step;
    const near = (/** @type {number} */ turn) => Math.abs(turn - exact) * step < REACH;
    const wanted = (event.type === "pointerdown" ? turns.find(near) : undefined) ?? exact;
    if (Math.round(wanted) !== place) goTo(Math.round(wanted));
  };
  const cursor = `${across(timeline, place)}%`;
  return html(
    "div",
    { class: review ? "scrubber reviewed" : "scrubber" },
    // The slider is for the keyboard and for screen readers. A pointer meets the drawing.
    html("input", {
      type: "range",
      min: 0,
      max: timeline.last,
      "aria-label": "Move",
      oninput: (event) => goTo(event.currentTarget.valueAsNumber),
    }),
    svg(
      "svg",
      {
        role: "img",
        "aria-label": review ? "The chance of winning" : "The game's course",
        onpointerdown: (event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          point(event);
        },
        // A finger that rests is never quite still.
        onpointermove: (event) => event.buttons && Math.abs(event.movementX) >= 1 && point(event),
      },
      svg("rect", { class: "past", width: cursor, height: "100%" }),
      svg("g", {}, rounds(timeline)),
      svg(
        "g",
        {},
        review && [
          curve(timeline, review),
          marks(timeline, review),
          reading(timeline, review, place),
        ],
      ),
      svg("line", { class: "cursor", x1: cursor, x2: cursor, y2: "100%" }),
    ),
  );
}
