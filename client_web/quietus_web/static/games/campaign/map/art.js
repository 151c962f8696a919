/** The pictures on the map. Each is drawn round the origin, and a hex is 100 units high. */
/** @import {Data} from "../../../types.js" */

import { svg } from "../../../ui/dom.js";
import { EDGES, towards } from "./geometry.js";

const INK = "#11141b";
const STONE = "#cfc6b0";
const SHADE = "#8d8672";
const GLOW = "#ffd98a";

/** @param {string} d @param {string} fill */
const solid = (d, fill) =>
  svg("path", { d, fill, stroke: INK, "stroke-width": 1, "stroke-linejoin": "round" });
/** @param {string} d @param {string} fill */
const flat = (d, fill) => svg("path", { d, fill });
/** @param {string} d @param {string} stroke */
const line = (d, stroke, width = 1.5) =>
  svg("path", {
    d,
    fill: "none",
    stroke,
    "stroke-width": width,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  });
/** @param {number} x @param {number} y @param {number} across @param {number} down */
const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0`;
/** @param {number} points @param {number} outer @param {number} inner */
const star = (points, outer, inner) =>
  `M${Array.from({ length: 2 * points }, (_, n) => towards((n * 180) / points - 90, n % 2 ? inner : outer)).join("L")}Z`;

/** @param {number[]} foot */
const fir = ([x, y]) => [
  solid(`M${x} ${y - 24}l6 10h-3l6 10h-8v4h-2v-4h-8l6-10h-3z`, "#4f9160"),
  flat(`M${x} ${y - 23}l5 8.5h-3l6 10h-8z`, "#2f6643"),
];

/** @type {Record<string, () => SVGElement[]>} */
const TERRAIN = {
  plain: () => [
    line("M-24 2q9-8 18-1M2 12q10-9 21-1M2-10q6-5 12-1M-16 20l1-4 2 4 2-3", "#ffffff26"),
  ],
  forest: () =>
    [
      [-10, 0],
      [9, -2],
      [-23, 11],
      [23, 10],
      [0, 13],
      [-12, 25],
      [12, 25],
    ].flatMap(fir),
  ruins: () => [
    solid("M-25 16v-22l5-4 3 5 5-9 4 3v8l4 3v16h-6v-9a4 4 0 0 0-8 0v9z", "#a9a293"),
    solid("M3 18v-28l3-4 3 5v27zM15 18v-14l3 3 3-5v16z", "#bdb5a3"),
    solid("M-8 26l2-5 8 1 1 4zM9 26l12-4 1 4z", SHADE),
  ],
  marsh: () => [
    flat(oval(-10, 10, 17, 6) + oval(15, -2, 13, 4.5) + oval(9, 21, 11, 3.5), "#7fae5c77"),
    line(
      "M-19 10v-17M-15 10l2-14M-23 10l-3-11M13-1v-15M17-1l3-12M7 21v-11M11 21l3-8",
      "#c2cf87",
      1.2,
    ),
    line("M-19-7v-4M13-16v-3M-13-4v-3M7 10V7", "#b08549", 3),
  ],
  spaceport: () => [
    solid(oval(0, 11, 27, 7), "#5d6573"),
    line(oval(0, 11, 17, 4), GLOW, 1),
    line("M15 11v-27M20 11v-27h-12M15-9l5 6-5 6 5 6", STONE, 1.3),
    solid("M-6 0l-7 11 7-3zM6 0l7 11-7-3z", SHADE),
    solid("M0-26q8 10 6 35h-12q-2-25 6-35", "#e8e4d8"),
    flat(oval(0, -10, 2.5), "#4aa8d8"),
  ],
  control_centre: () => [
    solid("M-24 16l5-12h38l5 12z", SHADE),
    solid("M-6 4l4-13h5l4 13z", STONE),
    solid("M-15-20a16 16 0 0 0 27 13z", "#e8e4d8"),
    line("M-1-13l5-9M10-25q4 2 4 6M14-29q6 4 5 10", GLOW),
    line("M-14 10h5M-3 10h6M9 10h5", GLOW, 2),
  ],
  archaeological_site: () => [
    solid("M-27 16l4-7h46l4 7zM-19 9l4-7h30l4 7z", "#b89a62"),
    solid("M-6 2l2-22 4-6 4 6 2 22z", "#27343a"),
    line("M0-17v4M-2-9h4M0-5v3", "#6ff0d0"),
    line("M-24 9l5-20 6 13M-19-11l8 3v5", STONE, 1.2),
  ],
  monastery: () => [
    solid("M-9 16v-28l9-15 9 15v28z", "#e8e4d8"),
    solid("M-25 16v-22h3v3h3v-3h3v8h32v-8h3v3h3v-3h3v22z", STONE),
    solid("M-4 16v-6l4-5 4 5v6z", INK),
    flat(oval(0, -8, 3.2), "#e0a93c"),
  ],
  cult_site: () => [
    flat(oval(0, 11, 25, 7), "#a24de044"),
    solid("M-23 13q-7-18 4-31-3 16 4 30zM23 13q7-18-4-31 3 16-4 30z", "#a79bb3"),
    solid("M-10 16l3-10h14l3 10z", "#5b5068"),
    flat("M0 5q-12-6-4-17 0 5 3 5-3-10 4-16-1 9 4 14 3 10-7 14", "#d07bff"),
  ],
  bridgehead: () => [
    flat(oval(0, 11, 26, 7), "#00000066"),
    line("M14-27l-5 9M23-19l-7 13M-12-24l-3 6", "#ff9b54", 2),
    solid("M-8 9l-15 6 2-8 11-4zM8 9l15 6-2-8-11-4z", "#77606a"),
    solid("M-11 12l2-17 6-14h6l6 14 2 17z", "#9c8490"),
    flat("M-4 11l1-14h6l1 14z", "#ff9b54"),
  ],
};

/** @param {string} terrain @param {Map<number, Data>} neighbours By edge, for a river to flow to. */
export function terrainArt(terrain, neighbours = new Map()) {
  return terrain === "river" ? river(neighbours) : (TERRAIN[terrain]?.() ?? []);
}

/** A river joins the rivers beside it, and at its ends runs on to the sea if it can. @param {Map<number, Data>} neighbours */
function river(neighbours) {
  const ends = EDGES.filter((edge) => neighbours.get(edge)?.terrain === "river");
  if (!ends.length) ends.push(240);
  const onward = [180, 120, 240].map((turn) => (ends[0] + turn) % 360);
  if (ends.length === 1) ends.push(onward.find((edge) => !neighbours.has(edge)) ?? onward[0]);
  // It meets each edge squarely, so that it runs on smoothly in the next hex.
  const bend = `M${towards(ends[0], 44)}C${towards(ends[0], 26)} ${towards(ends[0] + 45, 20)} 0 0`;
  const course = ends
    .slice(1)
    .map((end) => `${bend}S${towards(end, 26)} ${towards(end, 44)}`)
    .join("");
  return [line(course, "#1d4a63", 15), line(course, "#4f9fc4", 9), line(course, "#a5dcf255", 2)];
}

/** @type {Record<string, string>} */
const BUILDING = {
  manufactory: "M-8 7v-9l5 3v-3l5 3v-9h5v15z",
  shield: "M-9 6a9 11 0 0 1 18 0h-2.5a6.5 8.5 0 0 0-13 0zM-2.5 7v-6h5v6z",
  bastion: "M-7 8l2-9-2-2v-5h3v2h2.5v-2h3v2h2.5v-2h3v5l-2 2 2 9z",
};

/** @param {string} building */
export function buildingArt(building) {
  return [
    solid("M-10-13h20q3 0 3 3v20q0 3-3 3h-20q-3 0-3-3v-20q0-3 3-3", "#efe6cd"),
    flat(BUILDING[building] ?? "", INK),
  ];
}

/** A side's badge, 24 units high: a shield, a star, or an empty ring. @param {string} owner */
export function crest(owner) {
  if (owner === "imperium")
    return [
      solid("M-9-10h18v10q0 8-9 12-9-4-9-12z", "var(--imperium)"),
      line("M-5-4l5 4 5-4M-4 2l4 4 4-4", INK, 1.6),
    ];
  if (owner === "chaos")
    return [solid(star(7, 13, 6.5), "var(--chaos)"), flat(oval(0, 0, 4, 2.4), INK)];
  return [line(oval(0, 0, 7), "var(--faint)", 2)];
}

/** A cloaked figure: crowned for the Imperium, and horned for Chaos. @param {string} side */
export function characterArt(side) {
  const head =
    side === "chaos"
      ? "M-4-8q-7-3-5-12 2 6 6 6h6q4 0 6-6 2 9-5 12l-4 4z"
      : "M-5-8v-11l3 4 2-5 2 5 3-4v11l-5 4z";
  const cloak = "M-11 14q1-12 3-19h16q2 7 3 19z";
  return [
    line(cloak + head, "#fff", 4.5),
    solid(cloak, `var(--${side})`),
    solid(head, GLOW),
    line("M0-2v12M-3 1h6", INK, 1.3),
  ];
}

/** A picture for use among text. @param {SVGElement[]} art @param {number} reach From its centre to its edge. */
export function inline(art, reach = 14) {
  return svg(
    "svg",
    {
      class: "emblem",
      viewBox: `${-reach} ${-reach} ${2 * reach} ${2 * reach}`,
      "aria-hidden": true,
    },
    art,
  );
}
