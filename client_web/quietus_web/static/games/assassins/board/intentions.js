/** Draws what others mean to do: the enemy's move, and the bots' standing orders. */
/** @import {Game, Threats} from "../data.js" */

import { svg } from "../../../ui/dom.js";
import { figureAt, percent } from "../data.js";
import { disc, row } from "../scenery/shapes.js";
import { flag, region } from "./overlays.js";
import { cellOf, centreOf, columnName, onto } from "./squares.js";
import { path } from "./terrain.js";

export const FOOTPRINTS = row(0, 1, 1, (foot) => {
  const [x, y] = [9 * foot - 4.5, 1 - 7 * foot];
  return disc(x, y, 3, 5) + disc(x, y + 8.5, 2.3);
});
export const PENNANT = "M-7 13V-14l19 7-19 7";
/** A hunter's other quarries get an arrow from this chance up. */
const LIKELY = 0.2;

/** A bowed arrow between two figures, which stops short of both. @param {string} kind @param {string} from @param {string} to */
function arrow(kind, from, to) {
  const [a, b] = [centreOf(from), centreOf(to)];
  const far = Math.hypot(b.x - a.x, b.y - a.y);
  const turn = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
  const shaft = `M10 -12Q${far / 2} ${-20 - far / 8} ${far - 15} -14`;
  return svg(
    "g",
    { class: `intention ${kind}`, transform: `translate(${a.x} ${a.y}) rotate(${turn})` },
    path("under", shaft),
    path("shaft", shaft),
    path("head", `M${far - 8} -10l-14 1 6-12z`),
  );
}

/** Under the figures: where patrols may walk. @param {Threats} threats @param {string} board */
export function patrolOverlay({ patrols }, board) {
  const here = patrols.filter((patrol) => patrol.board === board);
  const near = [...new Set(here.flatMap(({ squares }) => squares))];
  const far = [...new Set(here.flatMap(({ farther }) => farther))];
  /** @param {string} kind @param {string[]} squares */
  const prints = (kind, squares) =>
    squares.map((square) => svg("path", { class: kind, d: FOOTPRINTS, transform: onto(square) }));
  return svg(
    "g",
    { "data-key": "patrols" },
    region("beat", near),
    prints("footprints", near),
    prints(
      "footprints farther",
      far.filter((square) => !near.includes(square)),
    ),
  );
}

/** Under the figures: whom each hunter goes for. @param {Game} game @param {Threats} threats @param {string} board */
export function huntOverlay({ figures }, { hunters }, board) {
  const here = (/** @type {{id: string}} */ { id }) => figures[id]?.board === board;
  const arrows = hunters
    .filter(here)
    .flatMap(({ id, targets }) =>
      targets
        .filter(
          (target, rank) =>
            here(target) && (target.chance >= LIKELY || (!rank && figures[id].status === "alert")),
        )
        .map((target) =>
          arrow(
            target.chance < 0.5 ? "hunts perhaps" : "hunts",
            figures[id].at,
            figures[target.id].at,
          ),
        ),
    );
  return svg("g", { "data-key": "hunts" }, arrows);
}

/** Over the figures: each assassin's danger. @param {Game} game @param {Threats} threats @param {string} board */
export function dangerOverlay(game, { assassins }, board) {
  const { figures } = game;
  return assassins
    .filter(({ id }) => figures[id]?.board === board)
    .map(({ id, wound, death }) => {
      const { at } = figures[id];
      const { x, y } = cellOf(at);
      // A lone label goes below, rather than hide a figure.
      const below = !!figureAt(game, board, `${columnName(x)}${y}`);
      // A wound that would kill is one danger, not two.
      return svg(
        "g",
        { class: "odds", "data-key": id },
        wound > death && flag(at, `hurt ${percent(wound)}`, "spotted", below || death > 0, true),
        death > 0 && flag(at, `dies ${percent(death)}`, "attacked", below && wound <= death, true),
      );
    });
}

/** Where a bot has been told to go, or whom to follow or attack. @param {Game} game @param {string} board @param {string} role @param {string | undefined} order */
export function orderMark({ figures }, board, role, order = "") {
  const [verb, object, where = "sanctum"] = order.split(" ");
  const [bot, other] = [figures[role], figures[object]];
  if (bot && verb === "go" && where === board)
    return svg("path", { class: `pennant ${role}`, d: PENNANT, transform: onto(object) });
  const both = bot?.board === board && other?.board === board;
  return both ? arrow(`ordered ${role}`, bot.at, other.at) : undefined;
}
