/**
 * Each room's look. A floor is 120 by 80 about its middle, and turns with the site. An inlay stays
 * upright. Both are flat and dim, and larger than a square, so that neither is taken for a figure.
 *
 * @import {Layer} from "./shapes.js"
 *
 * @typedef {object} Look
 * @property {RegExp} names Of the rooms that have it, owners' own too.
 * @property {Layer[]} floor
 * @property {Layer[]} [inlay]
 * @property {string[]} walls Keys of the fittings, which take turns.
 * @property {string} light
 */

import { box, disc, lozenge, polar, row, scatter, spokes } from "./shapes.js";

/** @param {number} step @param {(x: number, y: number, odd: boolean) => string} shape At the middle of each tile. */
function tiled(step, shape) {
  return row(step / 2 - 40, 40, step, (y, down) =>
    row(step / 2 - 60, 60, step, (x, across) => shape(x, y, (across + down) % 2 > 0)),
  );
}

/** Things dropped on about `share` of 100 tiles. @param {number} share @param {(x: number, y: number, turns: number) => string} shape */
function strewn(share, shape) {
  return tiled(20, (x, y) => (scatter(x, y) < share ? shape(x, y, scatter(y, x) / 100) : ""));
}

/** @param {number} x @param {number} y @param {number} turns @param {number} half Of its length. */
function bone(x, y, turns, half = 5) {
  const [along, across] = [polar(turns, half), polar(turns + 0.25, half / 6)];
  const at = (/** @type {number} */ end, /** @type {number} */ side) =>
    /** @type {const} */ ([
      x + end * along[0] + side * across[0],
      y + end * along[1] + side * across[1],
    ]);
  const knuckles = row(-1, 1, 2, (end) =>
    row(-1, 1, 2, (side) => disc(...at(end, side), half / 4.5)),
  );
  return `M${at(1, 0.8)}L${at(1, -0.8)}L${at(-1, -0.8)}L${at(-1, 0.8)}z${knuckles}`;
}

/** @param {number} x @param {number} y @param {number} turns */
function page(x, y, turns) {
  const corners = [0.1, 0.4, 0.6, 0.9].map((corner) => polar(turns + corner, 6));
  return `M${corners.map(([dx, dy]) => [x + dx, y + dy]).join("L")}z`;
}

const PLANKS = row(
  -40,
  30,
  10,
  (y, n) => `M-60 ${y}h120M${((n * 37) % 70) - 50} ${y}v10M${((n * 23) % 30) + 25} ${y}v10`,
);
const SWORD = "M-25-27l8 2 30 31 5-5 3 3-5 5 9 9-4 4-9-9-5 5-3-3 5-5-31-30z";
const OTHER_SWORD = "M25-27l-8 2-30 31-5-5-3 3 5 5-9 9 4 4 9-9 5 5 3-3-5-5 31-30z";

/** The first whose `names` fit is used. @type {Record<string, Look>} */
export const LOOKS = {
  control: {
    names: /control|engine|machine/i,
    floor: [
      ["shade etch", row(-55, 55, 5, (x) => `M${x} -40v80`)],
      ["copper etch thick", "M-60-30h25l10 10h50l10-10h25M-60 28h30l8-8h44l8 8h30"],
    ],
    walls: ["screens"],
    light: "ghost",
  },
  teleporter: {
    names: /teleport|portal/i,
    floor: [
      ["shade etch", tiled(20, (x, y) => `M${x - 10} ${y}l5-9h10l5 9-5 9h-10z`)],
      ["spark etch", box(-55, -35, 110, 70)],
    ],
    walls: ["coils"],
    light: "spark",
  },
  ossuary: {
    names: /ossuary|crypt|tomb|bone|catacomb|charnel/i,
    floor: [["bone", strewn(60, (x, y, turns) => (Math.abs(x) < 25 ? "" : bone(x, y, turns)))]],
    inlay: [
      ["bone", bone(0, -2, 0.14, 25)],
      ["bone", bone(0, -2, -0.14, 25)],
    ],
    walls: ["skulls"],
    light: "ghost",
  },
  vestry: {
    names: /vestry|wardrobe|robing|sacristy/i,
    floor: [
      ["shade etch", PLANKS],
      ["plum", box(-48, -30, 96, 60)],
      ["gilt etch", box(-43, -25, 86, 50) + row(-28, 28, 4, (y) => `M-53 ${y}h5M48 ${y}h5`)],
      ["gilt", lozenge(-32, 0, 5) + lozenge(32, 0, 5)],
    ],
    inlay: [
      ["bone", "M0-23q6 2 6 9l14 11-5 6-6-5 5 22h-28l5-22-6 5-5-6 14-11q0-7 6-9z"],
      ["plum", disc(0, -15, 3, 4) + box(-2, -8, 4, 28)],
    ],
    walls: ["robes"],
    light: "flame",
  },
  scriptorium: {
    names: /script|library|archive|study/i,
    floor: [
      ["shade etch", PLANKS],
      ["bone", strewn(55, (x, y, turns) => (Math.abs(x) < 35 ? "" : page(x, y, turns)))],
    ],
    inlay: [
      ["bone", "M-1-16q-12-7-26-2v30q14-5 26 2zM1-16q12-7 26-2v30q-14-5-26 2z"],
      ["shade etch", row(-11, 7, 4.5, (y) => `M-23 ${y}q9-3 18 1M23 ${y}q-9-3-18 1`)],
    ],
    walls: ["books"],
    light: "flame",
  },
  cistern: {
    names: /cistern|well|bath|sewer|drain|pump/i,
    floor: [
      ["shade etch", tiled(10, (x, y) => box(x - 5, y - 5, 10, 10))],
      ["water", "M-48-33q48-6 98 0q9 30 0 65q-50 7-99 0q-9-34 1-65z"],
      [
        "spark etch",
        row(5, 21, 8, (r) => disc(-24, -8, r, r * 0.7)) + disc(32, 12, 6, 4) + disc(32, 12, 14, 10),
      ],
      ["spark etch", "M12-20q4-4 8 0t8 0 8 0M-38 21q4-4 8 0t8 0 8 0"],
    ],
    walls: ["pipes"],
    light: "spark",
  },
  refectory: {
    names: /refectory|kitchen|mess|dining|larder|cellar|butcher/i,
    floor: [["timber", tiled(20, (x, y, odd) => (odd ? box(x - 10, y - 10, 20, 20) : ""))]],
    inlay: [
      ["bone etch thick", disc(0, -2, 17)],
      [
        "bone",
        `${disc(0, -2, 11)}M-31-20h2v9h1.5v-9h2v9h1.5v-9h2v12l-3 3v22h-3v-22l-3-3zM24-20q8 6 5 22h-2v15h-3z`,
      ],
    ],
    walls: ["table", "table", "casks"],
    light: "flame",
  },
  reliquary: {
    names: /reliquar|treasur|vault/i,
    floor: [
      ["shade", tiled(20, (x, y) => lozenge(x, y, 10))],
      ["gilt etch", box(-55, -35, 110, 70)],
    ],
    inlay: [
      ["gilt etch", spokes(24, 24, 33)],
      ["gilt", "M-13-16h26q0 16-10 19v8l7 5h-20l7-5v-8q-10-3-10-19z"],
    ],
    walls: ["casket"],
    light: "flame",
  },
  armoury: {
    names: /armou?ry|arsenal|forge|smithy|magazine|gun/i,
    floor: [
      [
        "shade etch thick",
        tiled(10, (x, y, odd) => `M${x - 2} ${y + (odd ? 2 : -2)}l4 ${odd ? -4 : 4}`),
      ],
    ],
    inlay: [
      ["steel", SWORD],
      ["steel", OTHER_SWORD],
    ],
    walls: ["guns", "blades"],
    light: "spark",
  },
  cell: {
    names: /cell|prison|dungeon|gaol|jail|kennel|oubliette|\bpen\b/i,
    floor: [
      [
        "gilt etch",
        strewn(55, (x, y, turns) =>
          row(0, 2, 1, (n) => `M${x + 2 * n - 3} ${y}l${polar(turns + n / 9, 7)}`),
        ),
      ],
      ["bone", row(-28, 16, 11, (x) => `M${x} -38h7l14 52h-9z`)],
      [
        "steel etch",
        row(-50, 46, 7, (x, n) => disc(x, 22 - (x * x) / 170, 4.5, n % 2 ? 0.8 : 2.6)),
      ],
    ],
    walls: ["bars", "manacles"],
    light: "spark",
  },
  barracks: {
    names: /barrack|guard|dormitor|quarters/i,
    floor: [
      ["shade etch", PLANKS],
      ["olive", row(-40, 40, 40, (x) => box(x - 11, -18, 22, 42))],
      ["bone", row(-40, 40, 40, (x) => box(x - 11, -29, 22, 9))],
      ["shade etch thick", row(-40, 40, 40, (x) => `M${x - 11} -12h22M${x - 11} 17h22`)],
    ],
    walls: ["bunk"],
    light: "flame",
  },
  chapel: {
    names: /chapel|shrine|altar|oratory|choir/i,
    floor: [["plum etch", tiled(20, (x, y) => lozenge(x, y, 10))]],
    inlay: [
      ["shade", disc(0, 0, 33)],
      [
        "warp",
        row(
          0,
          7,
          1,
          (n) =>
            `M${polar(n / 8, 8)}Q${polar((n - 0.7) / 8, 25)} ${polar(n / 8, 30)}Q${polar((n + 0.7) / 8, 25)} ${polar(n / 8, 8)}z`,
        ),
      ],
      ["warp etch thick", disc(0, 0, 33) + disc(0, 0, 4)],
    ],
    walls: ["window"],
    light: "warp",
  },
  chamber: {
    names: /^/,
    floor: [
      ["shade etch", tiled(20, (x, y) => box(x - 10, y - 10, 20, 20))],
      ["copper etch thick", box(-50, -30, 100, 60)],
      ["copper etch", lozenge(0, 0, 24) + lozenge(0, 0, 16)],
    ],
    walls: ["urn", "banner"],
    light: "flame",
  },
};
