/** What is drawn over the ground and the figures to show a position's dangers and a plan's risks. */
/** @import {Choice} from "../../../types.js" */
/** @import {Game} from "../data.js" */

import { svg } from "../../../ui/dom.js";
import { grouped } from "../../../ui/groups.js";
import { percent } from "../data.js";
import { areaPath, borderPath, directionOf, linePath, onto } from "./squares.js";
import { path } from "./terrain.js";

/** @type {Record<string, "safe" | "spotted" | "attacked">} */
const TONES = { safe: "safe", room: "safe", seen: "spotted", attacked: "attacked" };

/** @param {Choice} move */
function riskOf(move) {
  return TONES[move.risk] ?? "spotted";
}

/** @param {Record<string, string>} watchers The most dangerous watcher of each square. */
export function sightOverlay(watchers) {
  const squares = grouped(Object.keys(watchers), (square) => watchers[square]);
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
      class: `step ${move.risk === "room" ? "room" : riskOf(move)}`,
      d: move.risk === "room" ? "M0-6l6 6-6 6-6-6z" : signs[riskOf(move)],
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

/** A label above a square, or `below` it. @param {string} square @param {string} text @param {string} kind */
export function flag(square, text, kind, below = false, small = false) {
  const y = below ? 28 : -28;
  const [width, height] = small ? [6 + 6.6 * text.length, 16] : [14 + 8.5 * text.length, 20];
  return svg(
    "g",
    { class: `flag ${kind}${small ? " small" : ""}`, transform: onto(square) },
    svg("rect", { x: -width / 2, y: y - height / 2, width, height, rx: 5 }),
    svg("text", { y }, text),
  );
}

/** @param {string} square @param {string} kind */
export function ring(square, kind) {
  return svg("g", { transform: onto(square) }, svg("circle", { class: `ring ${kind}`, r: 21 }));
}

/** The route of a choice, whom it strikes, and who would notice. @param {Game} game @param {string} board @param {string | undefined} from The assassin's square, if it is on this board. @param {Choice} choice */
export function planOverlay(game, board, from, choice) {
  const at = (/** @type {string} */ id) => game.figures[id].at;
  const { sites = [] } = game.content.boards.sanctum;
  const here = (/** @type {string} */ id) => game.figures[id]?.board === board;
  /** @type {{id: string, chance: number}[]} */
  const alerts = choice.alerts ?? [];
  /** @type {(Element | undefined)[]} */
  const parts = (board === "sanctum" ? (choice.opens ?? []) : []).map(
    (/** @type {{site: number}} */ { site }) => region("revealing", sites[site].squares),
  );
  for (const [id, causes] of grouped(alerts, (alert) => alert.id)) {
    // Where several things may alert one renegade, only the forecast's words have the odds.
    const [{ chance }] = causes;
    const odds = causes.length === 1 && chance < 1 ? ` ${percent(chance)}` : "";
    if (here(id)) parts.push(ring(at(id), "alerted"), flag(at(id), `!${odds}`, "spotted", true));
  }
  if (!from) return parts;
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
    const odds = chance === undefined || id in game.assassins ? "" : percent(chance);
    parts.unshift(path("line-of-fire", linePath([from, at(id)])));
    parts.push(ring(at(id), id in game.assassins ? "endangered" : "aimed"));
    if (odds) parts.push(flag(at(id), odds, "safe"));
  }
  return parts;
}
