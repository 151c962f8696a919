/** How each attack and each death looks and sounds. */
/** @import {Effect} from "./effects.js" */
/** @import {Stroke} from "./strokes.js" */
/** @import {Voice} from "./sound.js" */

import { row, spokes } from "../scenery/shapes.js";
import { beam, circle, drops, lightning, ripple, star } from "./shapes.js";

/** @type {Stroke} */
const FLASH = ["fire solid", star(5, 4, 11), "muzzle", 0, 0.3];

/** @param {number} count @param {string} style @param {string} shape @returns {Stroke[]} */
function rounds(count, style, shape) {
  return Array.from({ length: count }, (_, n) => [style, shape, "fly", n / 8, 0.4 + n / 8]);
}

/** @param {number} count @param {number} pitch @param {number} gap @returns {Voice[]} */
function reports(count, pitch, gap) {
  return Array.from({ length: count }, (_, n) => ["noise", pitch, pitch / 4, 0.09, n * gap]);
}

/** By the kind that shoots. @type {Record<string, Effect>} */
export const SHOTS = {
  vindicare: {
    strokes: [
      ["ice", beam, "flare", 0, 0.8],
      ["ice thin", circle(12) + spokes(4, 7, 19), "shrink", 0, 0.5],
    ],
    voices: [
      ["noise", 5000, 500, 0.3],
      ["sine", 180, 45, 0.3],
    ],
  },
  callidus: {
    strokes: rounds(4, "jade", "M-8-11q9 11 0 22"),
    voices: [
      ["sine", 1500, 500, 0.14],
      ["sine", 1700, 600, 0.14, 0.08],
      ["sine", 1900, 700, 0.2, 0.16],
    ],
  },
  eversor: {
    strokes: [FLASH, ...rounds(2, "acid", "M-14-4H0M-18 4h14")],
    voices: [...reports(2, 2600, 0.09), ["square", 900, 200, 0.16]],
  },
  culexus: {
    strokes: [["void", ripple, "flare"]],
    voices: [
      ["sawtooth", 110, 520, 0.35],
      ["sine", 116, 540, 0.35],
    ],
  },
  autogun: { strokes: [FLASH, ...rounds(4, "fire", "M-12 0H0")], voices: reports(4, 1500, 0.07) },
  autopistol: { strokes: [FLASH, ...rounds(2, "fire", "M-5 0H0")], voices: reports(2, 2400, 0.14) },
  marine: {
    strokes: [
      FLASH,
      ["fire solid", "M0 0l-6-4h-6l-16 4 16 4h6z", "fly", 0, 0.45],
      ["fire", star(7, 11, 22), "swell", 0.4],
    ],
    voices: [
      ["square", 150, 60, 0.15],
      ["noise", 600, 90, 0.35, 0.2],
    ],
  },
  drask: {
    strokes: [
      ["void bold", lightning, "shake"],
      ["white thin", lightning, "shake"],
    ],
    voices: [
      ["sawtooth", 70, 50, 0.45],
      ["noise", 6000, 1500, 0.45],
    ],
  },
};

/** By the kind that fights. @type {Record<string, Effect>} */
export const BLOWS = {
  vindicare: {
    strokes: [["ice solid", "M8 0l-8-3h-18v6H0z", "fly", 0, 0.5]],
    voices: [
      ["noise", 3000, 6000, 0.09],
      ["sine", 140, 70, 0.12, 0.08],
    ],
  },
  callidus: {
    strokes: [["jade solid", "M-6-27Q26 0-6 27Q12 0-6-27z", "sweep", 0, 0.7]],
    voices: [
      ["noise", 1500, 7000, 0.18],
      ["sine", 2400, 2300, 0.35, 0.08],
    ],
  },
  eversor: {
    strokes: [["white", row(-8, 8, 8, (x) => `M${x - 5}-19q12 19 0 38`), "sweep", 0, 0.7]],
    voices: [
      ["noise", 900, 4000, 0.08],
      ["noise", 900, 4000, 0.08, 0.07],
      ["noise", 900, 4000, 0.12, 0.14],
    ],
  },
  culexus: {
    strokes: [
      ["void", circle(17), "shrink", 0, 0.5],
      ["void solid", drops(6, 10, 3), "drain", 0.3],
    ],
    voices: [
      ["sine", 700, 70, 0.45],
      ["triangle", 660, 66, 0.45],
    ],
  },
  autogun: {
    strokes: [["fire bold", "M-20 0H4", "sweep", 0, 0.6]],
    voices: [
      ["noise", 500, 200, 0.1],
      ["sine", 120, 55, 0.16, 0.06],
    ],
  },
  autopistol: {
    strokes: [
      ["fire", "M-13-15L13 15", "flare", 0, 0.5],
      ["fire", "M13-15L-13 15", "flare", 0.3, 0.8],
    ],
    voices: [
      ["noise", 2000, 5000, 0.08],
      ["noise", 5000, 2000, 0.08, 0.15],
    ],
  },
  marine: {
    strokes: [["fire", `M0-22${row(1, 6, 1, () => "l6 3.7-6 3.7")}z`, "shake"]],
    voices: [
      ["sawtooth", 85, 170, 0.4],
      ["square", 43, 85, 0.4],
    ],
  },
  drask: {
    strokes: [
      ["void solid", "M-10-34Q38 0-10 34Q16 0-10-34z", "sweep", 0, 0.6],
      ["void", circle(30), "swell", 0.4],
    ],
    voices: [
      ["noise", 300, 1800, 0.2],
      ["sine", 90, 35, 0.4, 0.15],
    ],
  },
};

/** Attacks by a tactic or a card: by its key, or else by what makes them. @type {Record<string, Effect>} */
export const STRIKES = {
  "bio-meltdown": {
    strokes: [["acid solid", drops(7, 13, 4), "fly", 0, 0.6]],
    voices: [["noise", 4000, 2500, 0.35]],
  },
  "animus-blast": {
    strokes: [
      ["void bold", beam, "flare"],
      ["white thin", beam, "flare"],
    ],
    voices: [
      ["sawtooth", 600, 80, 0.4],
      ["sine", 300, 40, 0.4],
    ],
  },
  tactic: {
    strokes: [
      ["gold solid", star(4, 3, 10), "fly", 0, 0.5],
      ["gold thin", beam, "flare", 0.1, 0.7],
    ],
    voices: [
      ["triangle", 1200, 240, 0.25],
      ["noise", 2000, 700, 0.2],
    ],
  },
  psychic: {
    strokes: [["void solid", "M0 4l-6-34 6 6 6-6z", "drop", 0, 0.55]],
    voices: [
      ["sine", 3000, 2000, 0.35],
      ["sine", 3090, 1900, 0.35],
    ],
  },
  card: {
    strokes: [["smoke solid", drops(5, 14, 5), "drop", 0, 0.55]],
    voices: [["noise", 250, 80, 0.4]],
  },
};

/** What follows an attack that hits. @type {Effect} */
export const HIT = {
  strokes: [["white", spokes(8, 13, 25), "swell", 0.45]],
  voices: [["triangle", 220, 80, 0.12, 0.26]],
};

/** @type {Record<string, Effect>} */
export const DEATHS = {
  shot: {
    body: "topple",
    strokes: [["blood solid", drops(8, 24, 3), "swell"]],
    voices: [
      ["sine", 130, 45, 0.25],
      ["noise", 400, 150, 0.12, 0.18],
    ],
  },
  slain: {
    body: "slump",
    strokes: [["blood bold", "M-18 12L18-12", "flare"]],
    voices: [
      ["noise", 1100, 200, 0.3],
      ["sine", 80, 40, 0.25, 0.15],
    ],
  },
  melted: {
    body: "slump",
    strokes: [["acid thin", drops(7, 15, 4), "rise"]],
    voices: [
      ["sine", 200, 600, 0.08],
      ["sine", 260, 700, 0.08, 0.12],
      ["sine", 170, 500, 0.1, 0.24],
    ],
  },
  unsouled: {
    body: "rise",
    strokes: [["void", "M-9 8q-6-8 0-16t0-14M9 8q6-8 0-16t0-14", "rise"]],
    voices: [["sine", 400, 1600, 0.55]],
  },
  struck: {
    body: "shrink",
    strokes: [["smoke solid", drops(9, 20, 6), "swell"]],
    voices: [
      ["noise", 700, 100, 0.35],
      ["square", 100, 50, 0.2],
    ],
  },
  assassin: {
    body: "slump",
    strokes: [
      ["blood bold", circle(52), "swell", 0, 0.8],
      ["white thin", circle(38), "swell", 0.2],
    ],
    voices: [
      ["sine", 196, 194, 1.2],
      ["sine", 233, 231, 1],
      ["triangle", 98, 97, 1.2],
    ],
  },
  drask: {
    body: "shake",
    strokes: [
      ["void bold", circle(150), "swell", 0.2],
      ["white", spokes(14, 30, 110), "swell", 0.1],
      ["void solid", drops(12, 80, 7), "swell", 0.3],
    ],
    voices: [
      ["sawtooth", 320, 30, 1.1],
      ["noise", 3000, 60, 1.2],
      ["sine", 60, 30, 1.2, 0.2],
    ],
  },
};
