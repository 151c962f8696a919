/** What is drawn over the ground and the figures to show a position's dangers and a plan's risks. */
/** @import {Choice} from "../../types.js" */
/** @import {Game} from "./data.js" */

import { svg } from "../../ui/dom.js";
import { percent } from "./data.js";
import { areaPath, borderPath, directionOf, linePath, onto } from "./squares.js";
import { path } from "./terrain.js";

/** @param {Choice} move @returns {"safe" | "spotted" | "attacked"} */
export function riskOf(move) {
  if (move.reactions.length) return "attacked";
  return move.spotted_by.length ? "spotted" : "safe";
}

/** @param {Record<string, string>} watchers The most dangerous watcher of each square. */
export function sightOverlay(watchers) {
  const squares = Map.groupBy(Object.keys(watchers), (square) => watchers[square]);
  return [...squares].map(([danger, seen]) => path(`seen ${danger}`, areaPath(seen)));
}

/** @param {string} kind @param {string[]} squares */
export function region(kind, squares) {
  return svg(
    "g",
    { class: kind, "data-key": kind },
    path("area", areaPath(squares)),
    path("edge", borderPath(squares)),
  );
}

/** @param {Choice[]} moves @param {string} from */
export function reachOverlay(moves, from) {
  if (!moves.length) return [];
  const signs = {
    safe: "M0-2.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
    spotted: "M0-6l6.5 11h-13z",
    attacked: "M-5-5L5 5M5-5L-5 5",
  };
  /** @param {Choice} move */
  const sign = (move) =>
    svg("path", {
      class: `step ${riskOf(move)}`,
      d: signs[riskOf(move)],
      transform: onto(move.to),
      "data-to": move.to,
    });
  return [region("reach", [from, ...moves.map((move) => move.to)]), ...moves.map(sign)];
}

/** @param {string} kind @param {string[]} squares From the starting square on. */
export function trail(kind, squares) {
  if (squares.length < 2) return undefined;
  const [before, last] = squares.slice(-2);
  const head = svg("path", {
    class: "head",
    d: "M0-9l9 15H-9z",
    transform: onto(last, directionOf(before, last)),
  });
  return svg(
    "g",
    { class: `trail ${kind}` },
    path("under", linePath(squares)),
    path("line", linePath(squares)),
    head,
  );
}

/** A label above a square. @param {string} square @param {string} text @param {string} kind */
export function flag(square, text, kind) {
  const width = 14 + 8.5 * text.length;
  return svg(
    "g",
    { class: `flag ${kind}`, transform: onto(square) },
    svg("rect", { x: -width / 2, y: -38, width, height: 20, rx: 5 }),
    svg("text", { y: -28 }, text),
  );
}

/** @param {string} square @param {string} kind */
export function ring(square, kind) {
  return svg("g", { transform: onto(square) }, svg("circle", { class: `ring ${kind}`, r: 21 }));
}

/** The route of a choice, whom it strikes, and who would notice. @param {Game} game @param {string} from @param {Choice} choice */
export function planOverlay(game, from, choice) {
  const at = (/** @type {string} */ id) => game.figures[id].at;
  const site = game.content.boards.sanctum.sites?.[choice.reveals];
  /** @type {string[]} */
  const alerted = choice.spotted_by ?? choice.witnesses ?? [];
  const parts = [
    site && region("revealing", site.squares),
    ...alerted.map((id) => flag(at(id), "!", "spotted")),
  ];
  if (choice.kind === "move") {
    const walked = choice.halts_at
      ? choice.route.indexOf(choice.halts_at) + 1
      : choice.route.length;
    const route = [from, ...choice.route];
    parts.unshift(
      trail("unsure", route.slice(walked)),
      trail(riskOf(choice), route.slice(0, walked + 1)),
    );
    for (const reaction of choice.reactions) {
      parts.push(
        path("line-of-fire hostile", linePath([at(reaction.id), reaction.at])),
        flag(at(reaction.id), percent(reaction.hit), "attacked"),
      );
    }
  }
  for (const id of choice.targets ?? (choice.target ? [choice.target] : [])) {
    const chance = choice.odds?.hit ?? choice.odds?.[id]?.hit ?? choice.stuns?.[id];
    parts.unshift(path("line-of-fire", linePath([from, at(id)])));
    parts.push(
      ring(at(id), "aimed"),
      chance === undefined ? undefined : flag(at(id), percent(chance), "safe"),
    );
  }
  return parts;
}
