/** The pictures on cards, and the small signs for figures and resources. All are 48 units square. */

import { svg } from "../../../toolkit.js";

/** @type {Record<string, string>} */
const DRAWINGS = {
  player: "M16 13a8 8 0 1 0 16 0 8 8 0 1 0-16 0M7 44q0-17 17-17t17 17z",
  star: "M24 3l5 16 16 5-16 5-5 16-5-16-16-5 16-5z",
  hand: "M14 28V10M21 22V5M28 22V6M35 24V12M35 24q3 20-11 20-8 0-12-7l-6-10q4-3 8 3",
  lamp: "M24 3v4M24 7l11 9H13zM15 16l3 23h12l3-23zM15 44h18M24 22q7 10 0 12-7-2 0-12M8 24H4M44 24h-4",
  bell: "M24 4v4M7 36q6-4 6-16c0-16 22-16 22 0q0 12 6 16zM19 40q5 7 10 0M18 21q0-6 4-7",
  gear: "M21 4h6l1 6 4 2 5-3 4 5-4 5 1 3 6 2-1 6-6 1-2 3 2 6-5 3-5-5h-5l-5 5-5-3 2-6-3-3-6-1-1-6 6-2 1-3-4-5 4-5 5 3 5-2zM17 24a7 7 0 1 0 14 0 7 7 0 1 0-14 0",
  mask: "M4 14q20 7 40 0 1 22-13 20l-7-5-7 5Q3 36 4 14zM11 22q6-1 9 4-7 2-9-4M37 22q-6-1-9 4 7 2 9-4",
  anchor:
    "M20 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M24 12v32M15 19h18M5 33l3-6 6 4M43 33l-3-6-6 4M8 27q2 14 16 17 14-3 16-17",
  wave: "M4 34Q8 8 27 8q11 0 13 10-11-4-12 5 1 10 16 11zM4 42q5-5 10 0t10 0 10 0 10 0",
  flame: "M24 3q1 10 9 17c12 14 1 25-9 25S5 35 15 19q1 6 5 7-2-13 4-23zM24 31q9 11 0 14-9-3 0-14",
  shield: "M24 4l17 6v14q0 13-17 21Q7 37 7 24V10zM24 12v24M15 21h18",
  sword: "M43 5l-2 10-20 18-6-6L33 7zM10 24l14 14M17 31l-9 9M5 38l5 5",
  eye: "M3 24q21-24 42 0-21 24-42 0zM17 24a7 7 0 1 0 14 0 7 7 0 1 0-14 0M24 23v2M24 4v3M9 9l2 3M39 9l-2 3",
  key: "M5 15a10 10 0 1 0 20 0 10 10 0 1 0-20 0M13 13h1M22 22l21 21M32 32l-5 5M39 39l-5 5",
  coin: "M5 24a19 19 0 1 0 38 0 19 19 0 1 0-38 0M24 13l9 11-9 11-9-11z",
  book: "M24 12Q15 6 4 9v28q11-3 20 3 9-6 20-3V9q-11-3-20 3zM24 12v28M10 18l8 1M10 26l8 1M38 18l-8 1M38 26l-8 1",
  boat: "M4 33h40l-8 10H12zM23 33V4q14 9 16 23H23M18 11 8 27h10z",
  bird: "M3 38l13-11L9 7l18 13q2-10 10-8l2 3 6 2-6 3q0 16-20 14zM34 16h1M26 35l-1 8M31 33l1 10",
  rat: "M10 33q0-19 21-13l14 11-9 3zM28 19a4 4 0 1 1 7 3M37 28h.5M10 32q-9 2-5 8 5 4 20 2M17 34v3M31 34v3",
  chain:
    "M19 17l9-9c9-8 20 3 12 12l-9 9c-8 7-19-4-12-12zM29 31l-9 9c-9 8-20-3-12-12l9-9c8-7 19 4 12 12z",
  moon: "M25 5a19 19 0 1 0 18 26Q17 34 25 5zM37 9v10M32 14h10",
  skull:
    "M15 43v-8C-1 25 8 4 24 4s25 21 9 31v8zM14 22a3 3 0 1 0 7 0 3 3 0 1 0-7 0M27 22a3 3 0 1 0 7 0 3 3 0 1 0-7 0M24 29v2M21 38v5M27 38v5",
  flask: "M17 4h14M20 4v14L8 39q-1 5 4 5h24q5 0 4-5L28 18V4M14 30h20M21 37h1M28 35h1",
  heart: "M24 43C-9 20 13-3 24 14 35-3 57 20 24 43z",
  energy: "M29 3 9 27h13l-3 18 20-25H26z",
  mental: "M24 3l19 21-19 21L5 24z",
  physical: "M24 4l18 10v20L24 44 6 34V14z",
  wild: "M24 2l6 15 16 1-12 11 4 16-14-9-14 9 4-16L2 18l16-1z",
};

/** The picture for a card that names none. @type {Record<string, string>} */
const BY_TYPE = {
  hero: "mask",
  alter_ego: "book",
  ally: "bird",
  event: "flame",
  upgrade: "gear",
  support: "anchor",
  resource: "coin",
  villain: "skull",
  minion: "rat",
  treachery: "moon",
  attachment: "chain",
  obligation: "bell",
};

export const RESOURCES = ["energy", "mental", "physical", "wild"];

/** @param {string} name @param {string} [meaning] What a screen reader says for it. */
export function sign(name, meaning) {
  const told = meaning ? { role: "img", "aria-label": meaning } : { "aria-hidden": true };
  return svg(
    "svg",
    { class: `sign sign-${name}`, viewBox: "0 0 48 48", ...told },
    svg("path", { d: DRAWINGS[name] }),
  );
}

/** A card with no emblem gets the first of these that fits what it does. @type {[RegExp, string][]} */
const BY_DEED = [
  [/\(defense\)|prevent|\btough\b|\bDEF\b|cancel/i, "shield"],
  [/\(attack\)|deal \w+ damage|take \w+ damage|\bATK\b/i, "sword"],
  [/\(thwart\)|threat|\bTHW\b/i, "eye"],
  [/\bheal\b|hit points/i, "heart"],
  [/\bdraws?\b|search/i, "book"],
  [/generate/i, "coin"],
];
const ROUND = "M4 24a20 20 0 1 0 40 0 20 20 0 1 0-40 0";
const JAGGED = "M24 2l6 6h10v10l6 6-6 6v10H30l-6 6-6-6H8V30l-6-6 6-6V8h10z";
/** A character with no emblem gets its initials, in a frame. @type {Record<string, string>} */
const FRAMES = {
  hero: "M24 3l19 6v15q0 14-19 22Q5 38 5 24V9z",
  alter_ego: ROUND,
  ally: ROUND,
  villain: JAGGED,
  minion: JAGGED,
};

/** @param {string} name @param {string} frame */
function monogram(name, frame) {
  const initials = name
    .replace(/^the /i, "")
    .split(/[\s-]+/)
    .map((word) => /[\p{L}\d]/u.exec(word)?.[0] ?? "");
  return svg(
    "svg",
    { class: "sign monogram", viewBox: "0 0 48 48", "aria-hidden": true },
    svg("path", { d: frame }),
    svg("text", { x: 24, y: 30 }, initials.slice(0, 2).join("")),
  );
}

/** @param {{emblem?: string, type?: string, name?: string, text?: string}} face */
export function emblem({ emblem = "", type = "", name = "", text = "" }) {
  if (Object.hasOwn(DRAWINGS, emblem)) return sign(emblem);
  if (FRAMES[type]) return monogram(name, FRAMES[type]);
  const deed = !type.endsWith("scheme") && BY_DEED.find(([words]) => words.test(text))?.[1];
  return sign(deed || (BY_TYPE[type] ?? "key"));
}
