/**
 * The figures. Kind is told by the emblem, and state by the outline: an assassin is a disc, a
 * patrol a plain octagon, an alert renegade has spikes, a ready one has sights round it too, and
 * a stunned figure has a broken rim.
 */
/** @import {Figure, Game} from "../data.js" */

import { svg } from "../../../ui/dom.js";
import { modelOf, shortName } from "../data.js";
import { ANGLES, onto } from "./squares.js";
import { path } from "./terrain.js";

/** Each within 12 units of the origin. @type {Record<string, {solid: string, lines?: string}>} */
const EMBLEMS = {
  vindicare: {
    solid: "M0-2.2a2.2 2.2 0 100 4.4 2.2 2.2 0 000-4.4z",
    lines: "M0-7.5a7.5 7.5 0 100 15 7.5 7.5 0 000-15zM0-11v6M0 11v-6M-11 0h6M11 0h-6",
  },
  callidus: {
    solid:
      "M-9-8Q0-4 9-8Q10 4 0 11Q-10 4-9-8zM-7-3.5Q-6 2-1.5 .5zM7-3.5Q6 2 1.5 .5zM-2.5 5Q0 8 2.5 5z",
  },
  eversor: {
    solid:
      "M0-10C-6-10-9-6-9-2Q-9 2-5.5 4V10h2.5V6.5h1.7V10h2.6V6.5H3V10h2.5V4Q9 2 9-2C9-6 6-10 0-10z" +
      "M-6.7-4.5L-1.5-2Q-3 1.5-6 0zM6.7-4.5L1.5-2Q3 1.5 6 0zM0 1l1.5 3h-3z",
  },
  culexus: {
    solid:
      "M-11 1Q0-10 11 1Q0 12-11 1zM0-3a4 4 0 100 8 4 4 0 000-8zM0-2.5Q2.8 1 0 4.5Q-2.8 1 0-2.5z",
    lines: "M0-7.5v-3M-5.5-6l-1.5-2.5M5.5-6l1.5-2.5",
  },
  autogun: {
    solid:
      "M-11 5l4-4 3-1L3-6l2 .3L9.5-9.5l1.3 1.5L6-4V-2.5L2.5 0 6 4.5 3 6.5 0 2-2.5 3.5-2 7.5-4.5 8-5 5-8 9z",
  },
  autopistol: { solid: "M-8-6H7l1-1.5L9.5-6v4.5H2V2H-2L-3.5 8H-9L-7-1-9-3zM-1.5-1.5v2H.5v-2z" },
  marine: {
    solid:
      "M-5-6Q0-9 5-6Q8.5-7 8-11.5Q13-6 7.5-1.5V4L3 10H-3L-7.5 4V-1.5Q-13-6-8-11.5Q-8.5-7-5-6z" +
      "M-6-2.5L-1-.5-1.5 1.5-5.5 .5zM6-2.5L1-.5 1.5 1.5 5.5 .5zM-2.3 4v4h1.3V4zM1 4v4h1.3V4z",
  },
  drask: {
    solid:
      "M0-12L2.5-6 6-10 6.5-4.5 11-8 8 2 3.5 6 0 12-3.5 6-8 2-11-8-6.5-4.5-6-10-2.5-6z" +
      "M-6-1L-1.2 1.2-4 3zM6-1L1.2 1.2 4 3zM0-5.5L1.4-3 0-.5-1.4-3z",
  },
  familiar: {
    solid:
      "M1-14Q2-7 7-3Q12 4 6 10Q0 14-6 10Q-12 4-6-4Q-5-1-3-1Q-5-9 1-14zM-5.5 3L-1 5.5Q-5 8-5.5 3zM5.5 3L1 5.5Q5 8 5.5 3z",
  },
};

/** @param {number} corners @param {(corner: number) => number} radius @param {number} turn In corners. */
function polygon(corners, radius, turn) {
  const points = Array.from({ length: corners }, (_, corner) => {
    const angle = ((corner + turn) / corners) * 2 * Math.PI;
    return `${(Math.sin(angle) * radius(corner)).toFixed(1)} ${(-Math.cos(angle) * radius(corner)).toFixed(1)}`;
  });
  return `M${points.join("L")}z`;
}

const DISC = "M0-15a15 15 0 100 30 15 15 0 000-30z";
const OCTAGON = polygon(8, () => 16, 0.5);
const SPIKES = polygon(24, (corner) => (corner % 2 ? 18.5 : 14), 0);
const SIGHTS = "M-19-10v-9h9M10-19h9v9M19 10v9h-9M-10 19h-9v-9";

/** @param {string} kind */
function emblem(kind) {
  const { solid, lines } = EMBLEMS[kind] ?? EMBLEMS.autogun;
  return [path("emblem", solid), lines && path("emblem-lines", lines)];
}

/** @param {string} kind @param {string} status @param {boolean} [ready] @param {string} [letter] Stands for an owner's kind. */
function face(kind, status, ready, letter) {
  if (kind === "familiar") return emblem(kind);
  const assassin = ["vindicare", "callidus", "eversor", "culexus"].includes(kind);
  return [
    ready && path("sights", SIGHTS),
    path("base", assassin ? DISC : status === "alert" ? SPIKES : OCTAGON),
    ...(letter ? [svg("text", { class: "letter" }, letter)] : emblem(kind)),
    status === "stunned" && path("daze", "M9-19h7l-7 8h7"),
  ];
}

/** @param {Game} game @param {Figure} figure */
export function body(game, { kind, status, ready }) {
  const model = modelOf(game, kind);
  return face(model, status, ready, model === kind ? "" : game.content.figures[kind].letter);
}

/** @param {Game} game @param {Figure} figure */
export function classesOf(game, { kind, status }) {
  return `token ${modelOf(game, kind)} ${status}`;
}

/** A figure's picture, for use off the board. @param {string} kind A shipped one. */
export function portrait(kind, status = "active", ready = false, letter = "") {
  return svg(
    "svg",
    { class: `portrait token ${kind} ${status}`, viewBox: "-20 -20 40 40", "aria-hidden": true },
    face(kind, status, ready, letter),
  );
}

/** @param {Game} game @param {string} id @param {Figure} figure */
export function token(game, id, figure) {
  const { kind, at, facing, wounds } = figure;
  const card = game.assassins[id];
  const stamina = game.content.figures[kind]?.stamina ?? 0;
  const hides = (/** @type {string} */ key) =>
    game.content.effects[key]?.disguise ?? key === "polymorphine";
  const classes = [
    classesOf(game, figure),
    card?.activation,
    card?.effects.some(hides) && "disguised",
  ];
  // A name takes the side that the figure does not face, and leaves the other to the pips.
  const named = id !== kind;
  const pipsAbove = named ? facing !== "s" : facing === "s";
  const width = Math.min(8, 30 / stamina);
  /** @param {unknown} _ @param {number} index */
  const pip = (_, index) =>
    svg("rect", {
      class: index < stamina - wounds ? "life" : "life lost",
      x: (index - stamina / 2) * width,
      y: pipsAbove ? -18.5 : 13.5,
      width,
      height: 5,
      rx: 1,
    });
  return svg(
    "g",
    {
      class: classes.filter(Boolean).join(" "),
      transform: onto(at),
      "data-key": id,
      "data-at": at,
    },
    svg("circle", { class: "shadow", r: 16, cy: 2.5 }),
    kind !== "familiar" &&
      svg("path", {
        class: "facing",
        d: "M-9-13L0-24.5 9-13z",
        transform: `rotate(${ANGLES[facing]})`,
      }),
    body(game, figure),
    stamina > 1 && Array.from({ length: stamina }, pip),
    named && svg("text", { class: "tag", y: facing === "s" ? -15.5 : 15.5 }, shortName(game, id)),
  );
}
