/**
 * What stands in a room's walls. All that has bulk is set into solid squares, so nothing on a floor
 * looks as if it were in the way. Each is 40 wide and 18 deep, with its origin at the middle of its
 * foot.
 */
/** @import {Layer} from "./shapes.js" */

import { arch, box, disc, lozenge, row } from "./shapes.js";

/** @param {number[]} places @returns {Layer[]} */
function candles(...places) {
  return [
    ["bone", places.map((x) => box(x - 1.2, -9, 2.4, 7)).join("")],
    ["flame", places.map((x) => disc(x, -11.5, 1.4, 2.4)).join("")],
  ];
}

/** @type {Layer} */
const RECESS = ["shade", box(-19, -17, 38, 16)];

/** @type {Record<string, Layer[]>} */
export const FITTINGS = {
  skulls: [
    ["shade", row(-13, 13, 13, (x) => arch(x, -1, 5.8, 16))],
    ["bone", row(-13, 13, 13, (x) => disc(x, -8.5, 4.2) + box(x - 2.4, -5.5, 4.8, 3.5))],
    ["shade", row(-13, 13, 13, (x) => disc(x - 1.7, -8, 1.2) + disc(x + 1.7, -8, 1.2))],
  ],
  robes: [
    RECESS,
    ["wood", box(-19, -17, 38, 2)],
    ["crimson", row(-12, 12, 24, (x) => `M${x - 2} -15h4l4 4-2 1.5L${x + 5} -2h-10l1-7.5-2-1.5z`)],
    ["plum", "M-2-15h4l4 4-2 1.5L5-2H-5l1-7.5-2-1.5z"],
    ["gilt etch", row(-12, 12, 12, (x) => `M${x} -14v12`)],
  ],
  books: [
    ["wood", box(-20, -18, 40, 17)],
    ["shade", box(-18, -16, 36, 13)],
    ["crimson", row(-17, 14, 10, (x, n) => box(x, -14 + (n % 2), 3, 11 - (n % 2)))],
    ["moss", row(-13.5, 10, 10, (x, n) => box(x, -12 - (n % 2) * 3, 2.6, 9 + (n % 2) * 3))],
    ["bone", row(-10.4, 12, 10, (x) => box(x, -13, 2.6, 10))],
  ],
  pipes: [
    ["moss", box(-20, -13, 40, 6) + box(-13, -8, 5, 7)],
    ["iron", box(-20, -14.5, 2.5, 9) + box(17.5, -14.5, 2.5, 9) + box(-14.5, -3, 8, 2.5)],
    ["copper etch thick", disc(7, -10, 5)],
    ["copper etch", "M2-10h10M7-15v10"],
  ],
  table: [
    ["wood", box(-20, -16, 40, 14)],
    ["timber etch", "M-20-11.5h40M-20-6.5h40"],
    ["bone", disc(-11, -9, 4.4) + disc(9, -9, 4.4)],
    ["copper", disc(-11, -9, 2.3) + disc(-1.5, -12, 2) + disc(17, -6, 2)],
  ],
  casks: [
    RECESS,
    ["wood", disc(-9, -9, 7.5) + disc(9, -9, 7.5)],
    ["timber etch", row(-9, 9, 18, (x) => `${disc(x, -9, 5.5)}M${x - 2} -14v10M${x + 2} -14v10`)],
  ],
  casket: [
    ["shade", arch(0, -1, 10, 17)],
    ["gilt", "M-7-2v-7l3-4h8l3 4v7z"],
    ["crimson", lozenge(0, -6.5, 2.8)],
    ...candles(-15, 15),
  ],
  guns: [
    RECESS,
    ["wood", box(-19, -7, 38, 2.5)],
    ["steel", row(-14, 14, 7, (x) => `M${x - 0.6} -17h1.2v5h1v4h2v2h-2l.5 4h-4l.5-10h.8z`)],
  ],
  blades: [
    RECESS,
    ["steel", "M-17-13l3-1.5H9v3h-23zM17-5l-3-1.5H-9v3h23z"],
    ["gilt", box(9, -16.5, 2, 7) + box(11, -14, 6, 2) + box(-11, -8.5, 2, 7) + box(-17, -6, 6, 2)],
  ],
  bars: [
    RECESS,
    ["iron", row(-16, 16, 6.4, (x) => box(x - 1, -17, 2, 16)) + box(-19, -12, 38, 1.6)],
  ],
  manacles: [
    ["iron", box(-3, -17, 6, 3)],
    ["steel etch", `M-1-14l-7 6M1-14l7 6${disc(-10, -5.5, 3)}${disc(10, -5.5, 3)}`],
  ],
  bunk: [
    ["timber", box(-19, -17, 38, 16)],
    ["bone", box(-17, -14.5, 8, 11)],
    ["olive", box(-7.5, -15.5, 25, 13)],
    ["bone etch", "M-5.5-15v12"],
  ],
  window: [
    ["shade", arch(0, -1, 9, 17)],
    ["warp", arch(-3.6, -2.5, 2.8, 12) + arch(3.6, -2.5, 2.8, 12)],
    ["shade etch", "M-7-7H7"],
    ...candles(-15, 15),
  ],
  screens: [
    ["iron", box(-19, -17, 38, 16)],
    ["shade", box(-17, -15, 19, 12) + box(4, -15, 13, 12)],
    ["ghost etch", "M-16-8h4l2-5 3 8 2-4h6"],
    ["flame", row(7, 14, 3.5, (x, n) => box(x - 1, -7 - 3 * n, 2, 3 + 3 * n))],
  ],
  coils: [
    RECESS,
    ["copper", row(-12, 12, 24, (x) => row(-15, -4, 3.5, (y) => box(x - 5, y, 10, 2.2)))],
    ["spark etch", "M-7-9l4-4 2 7 4-6 4 3"],
  ],
  urn: [
    ["shade", arch(0, -1, 8, 16)],
    ["copper", "M-3-13h6l-1 2q7 4 0 9h-4q-7-5 0-9z"],
    ...candles(-14, 14),
  ],
  torch: [
    ["iron", "M-3-9h6l-2 6h-2z"],
    ["flame", "M0-17q5 5 2.5 8h-5Q-5-12 0-17z"],
  ],
  banner: [
    ["crimson", "M-6-16H6V-1L0-5-6-1z"],
    ["gilt", box(-8, -17, 16, 1.5) + lozenge(0, -10.5, 2.6)],
  ],
};
