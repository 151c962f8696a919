/** What stays at the edges of the view as the camera moves. All is in pixels from its top left. */
/** @import {Camera, Point} from "../../../renderers/camera.js" */
/** @import {Game, Layout} from "../data.js" */

import { svg } from "../../../ui/dom.js";
import { BUTTONS } from "../../../renderers/camera.js";
import { shortName } from "../data.js";
import { centreOf, columnName, SIZE } from "./squares.js";

/** The thickness of a ruler, and how far in from the edge a mark stands. */
const RULER = 16;
const INSET = 22;
/** How far apart two arrows must be for both to be read. */
const APART = 21;

/** Column letters and row numbers. @param {Layout} layout @param {Camera} camera */
export function rulers({ width, height }, { visible, scale }) {
  const side = SIZE * scale;
  const [left, top] = [-visible.x * scale, -visible.y * scale];
  const [x, y] = [Math.max(0, left), Math.max(0, top)];
  const [right, bottom] = [
    Math.min(visible.width * scale, left + width * side),
    Math.min(visible.height * scale, top + height * side),
  ];
  const every = Math.ceil(RULER / side);
  /** @param {number} count @param {number} origin @param {number} from @param {number} to */
  const ticks = (count, origin, from, to) =>
    Array.from({ length: count }, (_, index) => ({
      index,
      at: origin + (index + 0.5) * side,
    })).filter(({ index, at }) => index % every === 0 && at > from + RULER && at < to);
  return svg(
    "g",
    { class: "coordinates" },
    svg("path", { d: `M${x} ${y}H${right}v${RULER}H${x + RULER}V${bottom}H${x}z` }),
    ticks(width, left, x, right).map(({ index, at }) =>
      svg("text", { x: at, y: y + RULER / 2 }, columnName(index)),
    ),
    ticks(height, top, y, bottom).map(({ index, at }) =>
      svg("text", { x: x + RULER / 2, y: at }, index + 1),
    ),
  );
}

/**
 * The nearest place along the edge that no arrow has. If there is none, it stays where it points truly.
 *
 * @param {Point} wanted @param {Point} step The way along the edge.
 * @param {Point[]} taken @param {(place: Point) => boolean} inView
 */
function freePlace(wanted, step, taken, inView) {
  const shifts = Array.from({ length: 24 }, (_, index) => ((index + 1) * APART) / 3);
  const places = shifts
    .flatMap((shift) => [shift, -shift])
    .map((shift) => ({ x: wanted.x + shift * step.x, y: wanted.y + shift * step.y }));
  /** @param {Point} place */
  const free = (place) => taken.every(({ x, y }) => Math.hypot(x - place.x, y - place.y) >= APART);
  return [wanted, ...places.filter(inView)].find(free) ?? wanted;
}

/**
 * An arrow towards each renegade that is out of view. The most dangerous lie on top.
 *
 * @param {Game} game @param {string} board @param {Camera} camera @param {string[]} marked Named by the forecast.
 */
export function offscreenMarks(game, board, { visible, scale }, marked) {
  const [across, down] = [(visible.width * scale) / 2, (visible.height * scale) / 2];
  /** @type {Point[]} */
  const taken = [];
  /** @param {Point} place */
  const isBehindButtons = ({ x, y }) => x > 2 * across - BUTTONS && y > 2 * (down - BUTTONS);
  /** @param {Point} place */
  const inView = ({ x, y }) =>
    Math.min(x, y) >= 2 * RULER &&
    Math.min(2 * across - x, 2 * down - y) > INSET - 1 &&
    !isBehindButtons({ x, y });
  const marks = Object.entries(game.figures).flatMap(([id, figure]) => {
    if (figure.board !== board || id in game.assassins || id === "familiar") return [];
    const centre = centreOf(figure.at);
    const [x, y] = [(centre.x - visible.x) * scale - across, (centre.y - visible.y) * scale - down];
    if (Math.abs(x) <= across && Math.abs(y) <= down) return [];
    const reach = Math.min((across - INSET) / Math.abs(x), (down - INSET) / Math.abs(y));
    const [left, top] = [across + x * reach, down + y * reach].map((at) => Math.max(at, 2 * RULER));
    const behindButtons = isBehindButtons({ x: left, y: top });
    const step =
      Math.abs(x) * down > Math.abs(y) * across
        ? { x: 0, y: y > 0 ? -1 : 1 }
        : { x: x > 0 ? -1 : 1, y: 0 };
    const place = freePlace(
      { x: behindButtons ? left - BUTTONS : left, y: top },
      step,
      taken,
      inView,
    );
    taken.push(place);
    const named = marked.includes(id);
    const mark = svg(
      "g",
      {
        class: `offscreen ${figure.status} ${named ? "named" : ""}`,
        transform: `translate(${place.x} ${place.y})`,
        "data-key": id,
      },
      svg("path", {
        d: "M17 0L6 8A10 10 0 116-8z",
        transform: `rotate(${(Math.atan2(y, x) * 180) / Math.PI})`,
      }),
      svg("text", {}, [...shortName(game, id)].slice(0, 2).join("")),
    );
    return [{ mark, rank: 2 * Number(named) + Number(figure.status === "alert") }];
  });
  return marks.sort((a, b) => a.rank - b.rank).map(({ mark }) => mark);
}
