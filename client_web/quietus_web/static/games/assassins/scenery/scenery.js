/** Furnishes a board of any shape: its halls, its rooms, and the Temple. */
/** @import {Point} from "../../../renderers/camera.js" */
/** @import {Game, Layout, Room} from "../data.js" */
/** @import {Layer} from "./shapes.js" */

import { svg } from "../../../ui/dom.js";
import { areaPath, cellOf, centreOf, middleOf, SIZE, STEPS } from "../board/squares.js";
import { FITTINGS } from "./fittings.js";
import { LOOKS } from "./floors.js";
import { box, disc, drawing, glow, lozenge, polar, row, scatter, spokes } from "./shapes.js";

/** How far a wall's face rises above the floor, and the least squares between two of its lamps. */
const FACE = 18;
const LAMPS_APART = 5;
/** A name longer than this would run off its floor. */
const LONGEST_NAME = 18;

/** @param {Layout} layout @param {Point} cell */
function isSolid({ map }, { x, y }, side = "") {
  const step = STEPS[side] ?? { x: 0, y: 0 };
  return (map[y + step.y]?.[x + step.x] ?? "#") === "#";
}

/** A solid square with floor on every side. @param {Layout} layout @param {Point} cell */
function isPillar(layout, cell) {
  return isSolid(layout, cell) && [..."nesw"].every((side) => !isSolid(layout, cell, side));
}

/** @param {Layout} layout @param {Point} cell @param {string} side */
function hasWall(layout, cell, side) {
  const beyond = { x: cell.x + STEPS[side].x, y: cell.y + STEPS[side].y };
  return isSolid(layout, beyond) && !isPillar(layout, beyond);
}

/** Sets a fitting into the wall at one side of a square. @param {string} name @param {Point} cell @param {string} side */
function fitting(name, { x, y }, side) {
  const place = {
    n: `translate(0 ${-SIZE / 2})`,
    s: `translate(0 ${SIZE / 2 + FACE})`,
    e: `rotate(90) translate(0 ${-SIZE / 2})`,
    w: `rotate(-90) translate(0 ${-SIZE / 2})`,
  }[side];
  return drawing(
    FITTINGS[name],
    `translate(${(x + 0.5) * SIZE} ${(y + 0.5) * SIZE}) ${place}`,
    "fitting",
  );
}

/** Cracks, chips and worn flags. @param {Point[]} cells @returns {Layer[]} */
function wear(cells) {
  /** @param {number} from @param {number} to @param {(x: number, y: number) => string} shape */
  const some = (from, to, shape) =>
    cells
      .filter(({ x, y }) => scatter(x, y) >= from && scatter(x, y) < to)
      .map(({ x, y }) => shape(x * SIZE, y * SIZE))
      .join("");
  return [
    ["shade etch", some(0, 7, (x, y) => `M${x + 1} ${y + 9}l7 3 3 7 6 2m-6-2-3 5`)],
    ["shade etch", some(7, 13, (x, y) => `M${x + 39} ${y + 27}l-8 2-2 5-5 5m7-10-3-4`)],
    [
      "shade etch",
      some(13, 40, (x, y) => `M${x + 1} ${y + 20}h38M${x + 14} ${y + 1}v19M${x + 26} ${y + 20}v19`),
    ],
    ["moss", some(40, 46, (x, y) => disc(x + 7, y + 33, 6, 4) + disc(x + 16, y + 36, 3, 2))],
    ["steel etch", some(0, 100, (x, y) => `M${x + 2} ${y + 38}v-36h36`)],
  ];
}

/** The floor's wear, the faces of the walls, their lamps, and the pillars. @param {Layout} layout @param {string[]} floor */
export function halls(layout, floor) {
  const temple = !!layout.track;
  const inRooms = new Set(layout.sites?.flatMap(({ squares }) => squares));
  const open = floor.filter((square) => !inRooms.has(square)).map(cellOf);
  const walled = floor.map(cellOf).filter((cell) => hasWall(layout, cell, "n"));
  const faces = walled.map(({ x, y }) => ({ x: x * SIZE, y: y * SIZE - FACE }));
  // The wall beside a room is kept for that room's fittings.
  const rooms = [...inRooms].map(cellOf);
  const bare = open.filter(
    (cell) =>
      hasWall(layout, cell, "n") &&
      !rooms.some(({ x, y }) => y === cell.y - 1 && Math.abs(x - cell.x) === 1),
  );
  /** @type {Point[]} */
  const lamps = [];
  for (const cell of bare)
    if (lamps.every(({ x, y }) => Math.hypot(x - cell.x, y - cell.y) >= (temple ? 2 : LAMPS_APART)))
      lamps.push(cell);
  const hung = bare.filter(
    (cell) => !lamps.includes(cell) && (temple || scatter(cell.y, cell.x) < 12),
  );
  const pillars = layout.map
    .flatMap((line, y) => [...line].map((_, x) => ({ x, y })))
    .filter((cell) => isPillar(layout, cell))
    .map(({ x, y }) => ({ x: (x + 0.5) * SIZE, y: (y + 0.5) * SIZE }));
  /** @param {Point[]} points @param {(point: Point) => string} shape */
  const all = (points, shape) => points.map(shape).join("");
  return [
    drawing(wear(open), undefined, "wear"),
    drawing([
      ["face", all(faces, ({ x, y }) => box(x, y, SIZE, FACE))],
      [
        "shade etch",
        all(
          faces,
          ({ x, y }) => `M${x} ${y + 6}h40m-40 6h40m-30-12v6m20-6v6m-10 0v6m20-6v6m-30 0v6m20-6v6`,
        ),
      ],
      ["shade", all(pillars, ({ x, y }) => box(x - 20, y - 20, SIZE, SIZE))],
      ["face", all(pillars, ({ x, y }) => disc(x, y, 18))],
      [
        "shade etch",
        all(pillars, ({ x, y }) => disc(x, y, 13) + lozenge(x, y, 13) + disc(x, y, 5)),
      ],
    ]),
    lamps.map(({ x, y }) =>
      glow(temple ? "warp" : "flame", { x: (x + 0.5) * SIZE, y: y * SIZE + 4 }, 62, 48),
    ),
    lamps.map((cell) => fitting(temple ? "window" : "torch", cell, "n")),
    hung.map((cell) => fitting(temple && cell.x % 4 < 2 ? "skulls" : "banner", cell, "n")),
  ];
}

/** The key of a room's look: by its device, or else by its name. @param {Room} room */
export function lookOf({ name, device }) {
  const keys = Object.keys(LOOKS);
  return device ?? keys.find((key) => LOOKS[key].names.test(name)) ?? "chamber";
}

/** A revealed room. @param {Layout} layout @param {string[]} squares @param {Room} room */
export function furnished(layout, squares, room) {
  const key = lookOf(room);
  const { floor, inlay = [], walls, light } = LOOKS[key];
  const middle = middleOf(squares);
  const cells = squares.map(cellOf);
  const tall = new Set(cells.map(({ y }) => y)).size > new Set(cells.map(({ x }) => x)).size;
  const place = `translate(${middle.x} ${middle.y})`;
  const niches = [..."nesw"].flatMap((side) =>
    cells.filter((cell) => hasWall(layout, cell, side)).map((cell) => ({ cell, side })),
  );
  return svg(
    "g",
    { class: "lit-room", "data-look": key },
    svg("path", { class: "ground", d: areaPath(squares) }),
    drawing(floor, tall ? `${place} rotate(90)` : place, "flat"),
    drawing(inlay, place, "flat"),
    glow(light, middle, tall ? 62 : 82, tall ? 82 : 62),
    svg("path", { class: "joints", d: areaPath(squares) }),
    niches.map(({ cell, side }, index) => fitting(walls[index % walls.length], cell, side)),
  );
}

/** A room's name, out of the way of its door. @param {string[]} squares @param {string} facing @param {Room} room */
export function nameplate(squares, facing, { name }) {
  const points = squares.map(centreOf);
  const width = SIZE * new Set(points.map(({ x }) => x)).size - 6;
  const rows = points.map(({ y }) => y);
  const letters = [...name];
  const text =
    letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
  return svg(
    "text",
    {
      class: "nameplate",
      x: middleOf(squares).x,
      y: facing === "s" ? Math.min(...rows) - 12 : Math.max(...rows) + 13,
      textLength: 6 * text.length > width ? width : undefined,
      lengthAdjust: "spacingAndGlyphs",
    },
    text,
  );
}

/** The Temple's marble, and the circle round Drask's place, which burns brighter as the ritual goes on.
 * @param {Game} game @param {string[]} floor */
export function sanctuary({ content, ritual }, floor) {
  const { drask, track = [] } = content.boards.temple;
  const centre = drask ? centreOf(drask.at) : middleOf(track.length ? track : floor);
  const place = `translate(${centre.x} ${centre.y})`;
  const runes = ["l5 4-5 4 5 4", "v12m-4-9 8 6", "l-4 12h8z", "v12m-4-12 4 5 4-5"];
  const burning = Math.ceil((24 * ritual) / content.ritual_end);
  /** @param {number} from @param {number} to */
  const inscription = (from, to) =>
    row(
      from,
      to - 1,
      1,
      (n) => `M${polar((n + 0.5) / 24, 118)}m0-6${runes[(n * n + (n >> 2)) % 4]}`,
    );
  return [
    svg("clipPath", { id: "temple-floor" }, svg("path", { d: areaPath(floor) })),
    drawing(
      [
        [
          "shade",
          floor
            .map(centreOf)
            .map(({ x, y }) => lozenge(x, y, 19))
            .join(""),
        ],
      ],
      undefined,
      "wear",
    ),
    svg(
      "g",
      { "clip-path": "url(#temple-floor)" },
      drawing(
        [
          ["plum", disc(0, 0, 130)],
          ["shade", disc(0, 0, 106)],
          [
            "gilt etch",
            disc(0, 0, 130) + disc(0, 0, 106) + spokes(24, 106, 130) + spokes(48, 134, 142),
          ],
          ["gilt etch", inscription(burning, 24)],
          ["crimson", disc(0, 0, 58)],
          [
            "warp etch thick",
            `M${polar(0, 58)}${row(1, 7, 1, (n) => `L${polar((3 * n) / 7, 58)}`)}${disc(0, 0, 58)}`,
          ],
        ],
        place,
        "flat",
      ),
      drawing([["warp etch thick", inscription(0, burning)]], place, "burning"),
      glow("warp", centre, 90 + (130 * ritual) / content.ritual_end),
    ),
  ];
}
