/** The fortress itself: floor, walls, rooms and what is painted on the ground. */
/** @import {Game, Layout, Site} from "../data.js" */

import { svg } from "../../../ui/dom.js";
import { furnished, halls, nameplate, sanctuary } from "../scenery/scenery.js";
import { lights } from "../scenery/shapes.js";
import {
  areaPath,
  borderPath,
  cellOf,
  centreOf,
  columnName,
  directionOf,
  linePath,
  middleOf,
  onto,
  sidePath,
} from "./squares.js";

export const NUMERALS = ["", "I", "II", "III"];

/** @param {string} kind @param {string} d */
export function path(kind, d) {
  return svg("path", { class: kind, d });
}

/** The fills that the style sheet refers to. */
export function patterns() {
  /** @param {string} id @param {string} d */
  const hatch = (id, d) =>
    svg(
      "pattern",
      { id, width: 8, height: 8, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
      svg("rect", { width: 8, height: 8 }),
      svg("path", { d }),
    );
  return svg(
    "defs",
    {},
    hatch("seen-patrol", "M4 2v4"),
    hatch("seen-alert", "M4 0v8"),
    hatch("seen-ready", "M4 0v8M0 4h8"),
    hatch("gloom", "M0 4h8"),
    lights(),
    svg(
      "pattern",
      { id: "masonry", width: 20, height: 20, patternUnits: "userSpaceOnUse" },
      svg("rect", { width: 20, height: 20 }),
      svg("path", { d: "M0 .5h20M0 10.5h20M5 0v10M15 10v10" }),
    ),
    svg(
      "radialGradient",
      { id: "lamplight" },
      svg("stop", { offset: 0 }),
      svg("stop", { offset: 1 }),
    ),
  );
}

/** @param {Game} game @param {string} board */
export function terrain(game, board) {
  const layout = game.content.boards[board];
  const floor = layout.map.flatMap((row, y) =>
    [...row].flatMap((mark, x) => (mark === "#" ? [] : `${columnName(x)}${y + 1}`)),
  );
  const border = borderPath(floor);
  const thinWalls = layout.walls.map(([a, b]) => sidePath(cellOf(a), directionOf(a, b))).join("");
  return [
    path("masonry", border),
    path("grout", areaPath(floor)),
    [0, 1, 2].map((shade) =>
      path(
        `flags shade-${shade}`,
        areaPath(
          floor.filter((square) => shadeOf(square) === shade),
          0.8,
        ),
      ),
    ),
    path("lamplight", areaPath(floor)),
    layout.track && sanctuary(game, floor),
    halls(layout, floor),
    layout.track && ritualTrack(layout, game.ritual),
    (layout.sites ?? []).map((site, index) => room(game, site, index)),
    svg("path", { class: "wall-shadow", d: borderPath(floor, "n"), transform: "translate(0 3.5)" }),
    Object.entries(layout.arrows).flatMap(([square, ways]) => arrows(square, ways)),
    layout.entries.map(({ at }, index) => entry(at, index + 1)),
    (layout.arrivals ?? []).map((square) =>
      svg(
        "g",
        { class: "pad teleporter", transform: onto(square) },
        svg("circle", { r: 14 }),
        svg("circle", { r: 8 }),
      ),
    ),
    path("wall", border),
    path("thin-wall-edge", thinWalls),
    path("thin-wall", thinWalls),
  ];
}

/** @param {string} square @param {number} number */
export function entry(square, number) {
  return svg(
    "g",
    { class: "entry", transform: onto(square) },
    path("", "M-19-19h17l-17 17z"),
    svg("text", { x: -14, y: -13.5 }, number),
  );
}

/** Flagstones vary a little, the same way every time. @param {string} square */
function shadeOf(square) {
  const { x, y } = cellOf(square);
  return ((x * x * 7 + y * y * 13 + x * y * 5 + x) % 11) % 3;
}

/** A junction has an arrow for each way that the die may send a patrol. @param {string} square @param {string} ways */
function arrows(square, ways) {
  const distinct = [...new Set(ways)];
  const d = distinct.length > 1 ? "M0 0v-13M-5-8l5-5 5 5" : "M-6 3l6-6 6 6";
  return distinct.map((way) => svg("path", { class: "arrow", d, transform: onto(square, way) }));
}

/** @param {Game} game @param {Site} site @param {number} index */
function room(game, { squares, facing, numeral }, index) {
  const found = game.rooms[index];
  if (!found) return darkRoom(squares, numeral);
  return svg(
    "g",
    {},
    furnished(game.content.boards.sanctum, squares, found),
    found.pad && pad(found.pad, found.device ?? "", game.control),
    nameplate(squares, facing, found),
  );
}

/** @param {string[]} squares @param {number} numeral */
export function darkRoom(squares, numeral) {
  return svg(
    "g",
    { class: "dark-room" },
    path("gloom", areaPath(squares)),
    path("edge", borderPath(squares)),
    svg("text", { ...middleOf(squares) }, NUMERALS[numeral]),
  );
}

/** @param {string[]} squares @param {string} device @param {boolean} powered */
export function pad(squares, device, powered) {
  const { x, y } = middleOf(squares);
  const rings = [34, 24, 12].map((r) => svg("circle", { r }));
  const sign =
    device === "control" ? [rings[0], path("", "M0-19v18M-11-13a17 17 0 1022 0")] : rings;
  return svg(
    "g",
    { class: `pad ${device} ${powered ? "powered" : ""}` },
    path("plate", areaPath(squares, 1.5)),
    svg("g", { transform: `translate(${x} ${y})` }, sign),
  );
}

/** @param {Layout} layout @param {number} ritual */
function ritualTrack({ track = [] }, ritual) {
  return svg(
    "g",
    { class: "track" },
    path("thread", linePath(track)),
    track.map((square, index) => {
      const { x, y } = centreOf(square);
      return svg(
        "g",
        { class: index < ritual ? "passed" : "ahead" },
        svg("circle", { cx: x, cy: y, r: 10 }),
        svg("text", { x, y }, index + 1),
      );
    }),
  );
}
