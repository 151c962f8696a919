/** Every picture, as layers of path and colour on a grid of 24. */

import { svg } from "../../../toolkit.js";

const [INK, CLAY, CREAM, GOLD, LEAF] = ["#2a1a12", "#c8622d", "#fbf1d9", "#e6b32e", "#4f7d32"];
const [WINE, BRONZE, OWN] = ["#7a3a94", "#3f8a68", "currentColor"];

/** @param {number} x @param {number} y @param {number} r */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const BERRIES = [7, 9.5, 12, 9.5, 17, 9.5, 9.5, 14.3, 14.5, 14.3, 12, 19.2];
const bunch = BERRIES.map((x, i) => (i % 2 ? "" : disc(x, BERRIES[i + 1], 2.5))).join("");

/** A layer with a width is a line; any other is filled, and outlined unless it is in the text's colour.
 * @type {Record<string, [path: string, colour: string, width?: number][]>} */
// prettier-ignore
const SYMBOLS = {
  grape: [["M12 7V2", INK, 1.4], ["M12 5c1-4 6-4 9-3-1 4-6 5-9 3z", LEAF], [bunch, WINE]],
  amphora: [["M9 4C3 3 4 9 7 10M15 4c6-1 5 5 2 6", INK, 1.4], ["M8.5 1.5h7L14 4v2c7 3 4 10 0 14l1.5 2.5h-7L10 20C6 16 3 9 10 6V4z", "#e07a2c"], ["M6.5 11h11M7.5 14h9", INK, 1.2]],
  bronze: [["M2 4q10 4 20 0-4 8 0 16-10-4-20 0 4-8 0-16z", BRONZE], ["M7 9q5 1.5 10 0", "#bfe6cd", 1.2]],
  drachma: [[disc(12, 12, 9.5), "#d7dbe0"], [disc(12, 12, 7), "#f2f4f6"], ["M12 7.5l4 8H8z", INK, 1.3]],
  vp: [["M12 1.5l3.1 6.9 7.4.8-5.5 5 1.5 7.4-6.5-3.8-6.5 3.8L7 14.2l-5.5-5 7.4-.8z", GOLD]],
  forge: [["M9 8C6 5 10 4 10 1c5 2 6 5 4 7z", "#f08a24"], ["M1 10h21v3l-6 2v3l3 4H6l3-4v-3C5 15 2 13 1 10z", BRONZE]],
  market: [["M4 10v12M20 10v12", INK, 1.5], ["M3 17h18v5H3z", "#a9743f"], [disc(9, 14.5, 2.3) + disc(14.5, 14.5, 2.3), "#d7dbe0"], ["M4 3h16l3 7H1z", CREAM], ["M7 3h3.3l-.5 7H5.5zM13.7 3H17l1.5 7h-4.3z", "#b5352c"]],
  hoplite: [["M4 8C4-1 20-1 20 8l-3 1H7z", "#b5352c"], ["M5.5 13c0-10 13-10 13 0l1 8-6 2v-8l3.5-1.5v-2L13 12.5V16h-2v-3.5l-4-1v2l3.5 1.5v8l-6-2z", "#d9a441"]],
  citizen: [[disc(12, 6, 4), "#e0a877"], ["M4 22c0-15 16-15 16 0z", CREAM], ["M15 12L7 22M17 15l-5 7", CLAY, 1.3]],
  gymnasium: [[disc(12, 12, 10), "#d9a441"], [disc(12, 12, 7.5), "#b5352c"], ["M8 12l4-4 4 4M8 16.5l4-4 4 4", CREAM, 1.8]],
  contract: [["M5 4h14v16H5z", CREAM], ["M3 2h18v3.5H3zM3 18.5h18V22H3z", "#a9743f"], ["M8 9h8M8 12h8M8 15h5", INK, 1]],
  school: [["M2 5h20v15H2z", "#a9743f"], ["M4 7h16v11H4z", "#34506b"], ["M6 15.5l2.5-6 2.5 6M7 13.5h3M14 15.5v-6h4", CREAM, 1.2]],
  altar: [["M9 10C5 6 11 5 11 1c6 3 7 7 4 9z", "#f08a24"], ["M7 13h10v7H7z", CREAM], ["M4 10h16v3H4zM4 20h16v3H4z", "#d8c49a"]],
  council: [["M4 9h3v10H4zM10.5 9h3v10h-3zM17 9h3v10h-3z", CREAM], ["M1 9l11-7 11 7z", CLAY], ["M2 19h20v3H2z", "#d8c49a"]],
  build: [["M2 17h10v5H2zM12 17h10v5H12zM2 12h5v5H2zM7 12h10v5H7z", "#d8c49a"], ["M12 5h10v5H12z", CLAY], ["M17 5V1H5v11", INK, 1.2]],
  move: [[disc(12, 5.5, 3.5), CREAM], ["M9 9h6l4 13H5z", CREAM]],
  hero: [["M3 3h18v9c0 6-5 10-9 11-4-1-9-5-9-11z", CLAY], ["M6.5 10h3.5M14 10h3.5M8.5 15.5q3.5 3 7 0", INK, 1.8]],
  helper: [[disc(12, 7, 4), "#e0a877"], ["M5 22c0-14 14-14 14 0z", LEAF]],
  favour: [["M12 2l9 10h-5v10H8V12H3z", "#7db45a"]],
  blessing: [["M12 1v22M1 12h22M4 4l16 16M20 4L4 20", "#c9860f", 1.6], [disc(12, 12, 6), GOLD]],
  gate: [["M2 22V3h4v3h4V3h4v3h4V3h4v19z", "#d8c49a"], ["M8 22v-7a4 4 0 0 1 8 0v7z", "#6b3f22"]],
  conflict: [["M3 21L17 7M21 21L7 7", INK, 2], ["M22 2l-2.5 8L14 4.5zM2 2l2.5 8L10 4.5z", "#d9a441"]],
  unrest: [["M12 22C1 20 4 11 8 7l1 5c3-3 1-7 4-11 1 6 8 9 7 15-1 4-4 6-8 6z", "#d9442b"]],
  prosperity: [["M12 23V8", INK, 1.3], ["M12 9c-3-3-2-6 0-8 2 2 3 5 0 8zM12 14C7 14 5 11 5 8c4 0 7 2 7 6zM12 14c5 0 7-3 7-6-4 0-7 2-7 6zM12 20c-5 0-7-3-7-6 4 0 7 2 7 6zM12 20c5 0 7-3 7-6-4 0-7 2-7 6z", GOLD]],
  estate: [["M4 11h16v11H4z", CREAM], ["M1 12l5-8h12l5 8z", CLAY], ["M10 15h4v7h-4z", "#6b3f22"]],
  round: [[disc(12, 12, 9), OWN]],
  pointed: [["M12 1l11 20H1z", OWN]],
  square: [["M4 4h16v16H4z", OWN]],
  star: [["M12 0l3.5 8.5L24 12l-8.5 3.5L12 24l-3.5-8.5L0 12l8.5-3.5z", OWN]],
  p1: [["M12 1l3 3.5 4.5-.5v4.5L23 12l-3.5 3.5V20l-4.5-.5-3 3.5-3-3.5-4.5.5v-4.5L1 12l3.5-3.5V4L9 4.5zM7 9.5l3.5 2V9zM17 9.5L13.5 9v2.5zM9 14l3 4 3-4z", OWN]],
  p2: [[`M3 2l5 3h8l5-3v12c0 11-18 11-18 0z${disc(8, 11, 3)}${disc(16, 11, 3)}M10 15l2 4 2-4z`, OWN]],
  p3: [["M17 5C5 1 3 10 12 12s6 11-7 7", OWN, 3.6], [disc(17.5, 5.5, 3.2), OWN]],
  p4: [["M1 14c1-6 5-8 9-8l5-4v5c4 2 6 6 5 10l3 5-5-2-4 2 2-5c-1-3-3-4-6-4l-1 3-2-3z", OWN]],
  antigone: [["M12 1l9 11-9 11-9-11zM12 7l-4 5 4 5 4-5z", OWN]],
};

/** Things that share another's picture. @type {Record<string, string>} */
// prettier-ignore
const ALIASES = {
  vineyard: "grape", pottery: "amphora", barracks: "hoplite", deploy: "hoplite", shrine: "altar",
  masons: "build", dionysus: "grape", ares: "hoplite",
  top1: "altar", top2: "drachma", top3: "prosperity", top4: "vp",
  middle1: "build", middle2: "contract", middle3: "market", middle4: "estate",
  bottom1: "favour", bottom2: "gymnasium", bottom3: "hoplite", bottom4: "unrest",
};

/** The page needs one of these for `symbol` to draw anything. */
export function symbolSheet() {
  const symbols = Object.entries(SYMBOLS).map(([name, layers]) =>
    svg("symbol", { id: `thebes-${name}`, viewBox: "0 0 24 24" }, layers.map(layer)),
  );
  return svg("svg", { class: "symbol-sheet", "aria-hidden": true }, symbols);
}

/** @param {[string, string, number?]} layer */
function layer([d, colour, width]) {
  const paint = width
    ? { fill: "none", stroke: colour, "stroke-width": width, "stroke-linecap": "round" }
    : { fill: colour, stroke: colour === OWN ? "none" : INK, "stroke-width": 0.8 };
  return svg("path", { d, "stroke-linejoin": "round", "fill-rule": "evenodd", ...paint });
}

/** A picture centred on a point of a drawing. @param {string} name @param {number} size */
export function symbol(name, size, x = 0, y = 0, kind = "") {
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("use", { href: `#thebes-${ALIASES[name] ?? name}`, class: kind || undefined, ...box });
}

/** A picture in a line of text. Without a label it is decoration. @param {string} name */
export function glyph(name, label = "") {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return svg("svg", { class: "glyph", viewBox: "-12 -12 24 24", ...meaning }, symbol(name, 24));
}
