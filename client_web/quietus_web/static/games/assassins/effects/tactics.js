/** How tactics look and sound, and all else that befalls a figure. */
/** @import {Effect} from "./effects.js" */
/** @import {Voice} from "./sound.js" */

import { lozenge, row, spokes } from "../scenery/shapes.js";
import { circle, drops, star } from "./shapes.js";

/** @param {OscillatorType} wave @param {number} gap @param {number[]} pitches @returns {Voice[]} */
function notes(wave, gap, ...pitches) {
  return pitches.map((pitch, index) => [wave, pitch, pitch, 2.5 * gap, index * gap]);
}

/** The shipped tactics. @type {Record<string, Effect>} */
export const TACTICS = {
  "blind-grenade": {
    strokes: [
      ["white solid", circle(4), "fly", 0, 0.4],
      ["white solid hazy", star(12, 34, 62), "swell", 0.35],
    ],
    voices: [
      ["noise", 3000, 300, 0.25, 0.2],
      ["sine", 3400, 3300, 0.6, 0.24],
    ],
  },
  "turbo-penetrator": {
    strokes: [["ice", circle(24) + spokes(4, 17, 34), "shrink"]],
    voices: [
      ["square", 500, 300, 0.04],
      ["square", 800, 450, 0.05, 0.13],
      ["sine", 900, 2200, 0.3, 0.2],
    ],
  },
  polymorphine: {
    strokes: [
      ["jade dashed", circle(24), "spin"],
      ["jade solid hazy", drops(9, 19, 7), "shrink"],
    ],
    voices: [
      ["sine", 300, 900, 0.3],
      ["sine", 900, 280, 0.35, 0.2],
    ],
  },
  "poisoned-blades": {
    strokes: [
      ["acid", "M-18 18L16-20M18 18L-16-20", "flare", 0, 0.7],
      ["acid solid", drops(4, 17, 3), "drop", 0.3],
    ],
    voices: [
      ["noise", 6000, 8000, 0.25],
      ["sine", 1100, 500, 0.07, 0.3],
    ],
  },
  frenzon: {
    strokes: [
      ["blood bold", "M-34 0h16l6-15 10 30 8-24 5 9h23", "flare", 0, 0.5],
      ["blood", star(10, 20, 31), "swell", 0.4],
    ],
    voices: [0, 0.12, 0.32, 0.42].map((delay) => ["sine", 110, 50, 0.11, delay]),
  },
  "bio-meltdown": {
    strokes: [
      ["acid solid hazy", star(11, 62, 100), "swell"],
      ["acid solid", drops(15, 92, 7), "swell", 0.15],
    ],
    voices: [
      ["noise", 1500, 60, 0.9],
      ["sine", 100, 28, 0.8],
    ],
  },
  "soul-horror": {
    strokes: [0, 0.2, 0.4].map((from) => ["void bold", circle(96), "swell", from, from + 0.6]),
    voices: [
      ["sawtooth", 440, 110, 0.7],
      ["sawtooth", 466, 104, 0.7],
    ],
  },
  "animus-blast": {
    strokes: [
      ["void", spokes(10, 18, 36), "shrink"],
      ["void solid", "M-15 0Q0-14 15 0Q0 14-15 0z", "swell", 0.3],
    ],
    voices: [["sawtooth", 60, 700, 0.55]],
  },
};

/** An owner's tactic, by the first of its steps that is here. @type {Record<string, Effect>} */
export const STEPS = {
  attack: {
    strokes: [["gold", star(8, 20, 40), "swell"]],
    voices: [
      ["square", 200, 600, 0.2],
      ["noise", 800, 2400, 0.2],
    ],
  },
  kill: {
    strokes: [["blood bold", spokes(4, 12, 32), "shrink"]],
    voices: notes("triangle", 0.12, 330, 233),
  },
  stun: {
    strokes: [["white", circle(50) + spokes(12, 36, 46), "swell"]],
    voices: [
      ["noise", 2500, 500, 0.2],
      ["sine", 2600, 2500, 0.4],
    ],
  },
  calm: {
    strokes: [["smoke solid hazy", drops(10, 44, 18), "swell"]],
    voices: [["noise", 3000, 800, 0.6]],
  },
  heal: {
    strokes: [["jade", circle(26), "shrink"]],
    voices: notes("sine", 0.1, 392, 523),
  },
  disguise: TACTICS.polymorphine,
  move: {
    strokes: [["ice", "M-28-10h18M-34 0h20M-28 10h18", "shake"]],
    voices: [["noise", 500, 3000, 0.25]],
  },
  actions: TACTICS.frenzon,
  alert: {
    strokes: [["fire dashed", circle(70), "swell"]],
    voices: notes("square", 0.1, 700, 500, 700),
  },
  boost: {
    strokes: [["gold", row(0, 20, 10, (y) => `M-12 ${y}l12-9 12 9`), "rise"]],
    voices: notes("triangle", 0.07, 440, 554, 659),
  },
};

/** By the type of the event. @type {Record<string, Effect>} */
export const HAPPENINGS = {
  alert: {
    strokes: [["fire", spokes(12, 22, 31), "swell"]],
    voices: [["square", 620, 930, 0.12]],
  },
  calm: { strokes: [["smoke", circle(22), "shrink"]], voices: [["sine", 620, 310, 0.25]] },
  stun: {
    strokes: [["white solid", drops(5, 24, 3), "spin"]],
    voices: notes("sine", 0.06, 1320, 1100, 1320),
  },
  heal: {
    strokes: [["jade", "M-20 0h10m-5-5v10M10-8h10m-5-5v10M-3 12h10m-5-5v10", "rise"]],
    voices: notes("sine", 0.09, 523, 659, 784),
  },
  wound: {
    strokes: [["blood solid", drops(5, 20, 3), "swell"]],
    voices: [["sawtooth", 190, 95, 0.18]],
  },
  shrug: {
    strokes: [["ice bold", lozenge(0, 0, 25), "swell"]],
    voices: [["triangle", 1500, 1450, 0.2]],
  },
  effect: { strokes: [["gold dashed", circle(23), "spin"]], voices: [] },
  enter: { strokes: [["fire dashed", circle(22), "shrink"]], voices: [["noise", 180, 120, 0.2]] },
  teleport: {
    strokes: [
      ["ice", row(-15, 15, 10, (x) => `M${x} 16v-38`), "rise"],
      ["ice", circle(30), "shrink"],
    ],
    voices: [
      ["sine", 200, 2400, 0.5],
      ["triangle", 300, 3600, 0.5],
    ],
  },
  control: {
    strokes: [["gold bold", circle(70), "swell"]],
    voices: [["sawtooth", 50, 200, 0.6], ...notes("sine", 0.2, 400, 600)],
  },
  reveal: {
    strokes: [],
    voices: [
      ["noise", 200, 900, 0.4],
      ["sine", 262, 262, 0.4, 0.15],
    ],
  },
  ritual: {
    strokes: [],
    voices: [
      ["sine", 110, 108, 0.9],
      ["sine", 156, 154, 0.7],
    ],
  },
  card: { strokes: [], voices: [["noise", 2500, 5000, 0.08]] },
};
