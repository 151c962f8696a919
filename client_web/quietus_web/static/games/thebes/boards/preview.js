/** What a choice would do, drawn over the city. */
/** @import {Choice, Data} from "../../../types.js" */
/** @import {Board} from "../board.js" */

import { svg } from "../../../toolkit.js";
import { SIDES, archonPiece, diePiece, tilePiece } from "../art/pieces.js";
import { symbol } from "../art/symbols.js";
import { entries } from "../board.js";
import { percent } from "../names.js";
import { PITCH, WALL, inCity, pointOf, shift, standOf } from "./geometry.js";

/** The sides of a built tile that match, which a choice or an event gives by side. @param {Data} build */
export function matchingSides({ matches }) {
  return SIDES.filter((side) => matches?.[side]);
}

/** The viewer's die of this name, wherever it is. @param {Board} board @param {string} name @returns {Data | undefined} */
export function dieNamed({ game, me }, name) {
  const { supply, estate } = game.houses[me ?? ""] ?? {};
  const spare = supply?.find((/** @type {Data} */ die) => die.name === name);
  return game.city.dice[name] ?? estate?.[name]?.die ?? spare;
}

/** @param {Board} board @param {Choice | undefined} choice */
export function preview(board, choice) {
  const { me } = board;
  if (!choice || !me) return [];
  const picks = Object.fromEntries(
    choice.picks.map((/** @type {string} */ pick) => pick.split(":")),
  );
  const die = picks.die && picks.space && dieNamed(board, picks.die);
  const built = {
    kind: choice.tile,
    roofs: choice.roofs,
    matches: matchingSides(choice),
    owner: me,
  };
  /** @type {Data[]} */
  const changes = choice.changes ?? [];
  return [
    choice.roofs && site(board, picks.cell, built),
    choice.path && route(me, choice.path),
    die && svg("g", { class: "ghost", transform: shift(pointOf(picks.space)) }, diePiece(me, die)),
    changes.filter(({ at }) => inCity(at)).map(changed),
    choice.path &&
      choice.pay?.drachma &&
      tag(
        { ...pointOf(picks.cell), y: pointOf(picks.cell).y + 52 },
        `Pay ${choice.pay.drachma}`,
        "down",
      ),
    entries(choice.defence).map(([row, { strength, chance }]) =>
      tag(
        { x: WALL + 86, y: (Number(row) - 0.5) * PITCH + 37 },
        `${strength} · ${percent(chance)}`,
        "new",
      ),
    ),
  ];
}

/** The new tile, under the dice beside it, with a spark at each match. @param {Board} board @param {string} cell @param {Data} tile */
function site({ game, legend }, cell, tile) {
  const sparks = SIDES.map(
    (side, index) =>
      tile.matches.includes(side) &&
      svg(
        "g",
        { transform: `rotate(${index * 90})` },
        [-27, 27].map((x) => symbol("blessing", 24, x, -50)),
      ),
  );
  const beside = entries(game.city.dice).filter(([space]) => space.includes(cell));
  return svg(
    "g",
    {},
    svg("g", { transform: shift(pointOf(cell)) }, tilePiece(legend, tile), sparks),
    beside.map(([space, die]) =>
      svg("g", { transform: shift(pointOf(space)) }, diePiece(die.owner, die)),
    ),
  );
}

/** @param {string} role @param {string[]} path */
function route(role, path) {
  const points = path.map(pointOf).map(({ x, y }) => `${x},${y}`);
  return svg(
    "g",
    {},
    ["route under", "route"].map((kind) =>
      svg("polyline", { class: kind, points: points.join(" ") }),
    ),
    svg(
      "g",
      { class: "ghost", transform: shift(standOf(path[path.length - 1])) },
      archonPiece(role),
    ),
  );
}

/** A die at its new level. @param {Data} change */
function changed({ role, die, at, was, level }) {
  return [
    svg("g", { transform: shift(pointOf(at)) }, diePiece(role, { kind: die, level })),
    tag(pointOf(at), `${was}→${level}`, level > was ? "up" : "down"),
  ];
}

/** A label just above a point. @param {{x: number, y: number}} point @param {string} text @param {string} kind */
function tag(point, text, kind) {
  const width = text.length * 10 + 18;
  return svg(
    "g",
    { class: `tag ${kind}`, transform: shift(point) },
    svg("rect", { x: -width / 2, y: -40, width, height: 24, rx: 12 }),
    svg("text", { y: -22 }, text),
  );
}
