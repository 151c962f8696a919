/** Says what a square or a figure is. A choice comes worded from the server. */
/** @import {Data} from "../../../types.js" */
/** @import {Game} from "../data.js" */

import { counted } from "../../../ui/wording.js";
import { DIRECTIONS, figureAt, nameOf } from "../data.js";
import { cellOf } from "../board/squares.js";
import { NUMERALS } from "../board/terrain.js";

/**
 * @typedef {[tone: "why" | "plain" | "safe" | "spotted" | "attacked", text: string]} Line
 * @typedef {{title: string, lines: Line[]}} Account
 */

/** @type {Record<string, string>} */
const STATES = {
  patrol: "On patrol: it has noticed nothing.",
  alert: "On alert: it hunts in the Chaos phase.",
  ready: "Ready: it attacks the first assassin who steps into its sight.",
  stunned: "Stunned: it sees nothing and cannot act.",
  ritual: "The ritual's clock. It blocks sight, and cannot be attacked.",
};

/** "2 dice +1" @param {Data} attack */
export function diceOf({ dice, modifier }) {
  return `${counted(dice, "die", "dice")}${modifier ? ` ${modifier > 0 ? "+" : "−"}${Math.abs(modifier)}` : ""}`;
}

/** @param {Game} game @param {Data} stats */
function gunOf({ content }, { shoot }) {
  if (shoot.range === 0) return "Has no gun";
  const usual = (shoot.range ?? content.range) === content.range;
  return `Shoots with ${diceOf(shoot)}${usual ? "" : ` up to ${counted(shoot.range, "square")}`}`;
}

/** @param {Game} game @param {string} id @returns {Account} */
export function figureAccount(game, id) {
  const { kind, at, facing, status, ready, wounds } = game.figures[id];
  const stats = game.content.figures[kind];
  /** @type {Line[]} */
  const lines = [];
  if (status in STATES)
    lines.push([
      ready ? "attacked" : status === "alert" ? "spotted" : "plain",
      STATES[ready ? "ready" : status],
    ]);
  if (stats) {
    lines.push(
      [
        "plain",
        `Stamina ${stats.stamina - wounds} of ${stats.stamina}, resilience ${stats.resilience}. Faces ${DIRECTIONS[facing]}.`,
      ],
      ["plain", `${gunOf(game, stats)}, fights with ${diceOf(stats.fight)}.`],
    );
    for (const key of game.figures[id].effects ?? [])
      lines.push([
        "plain",
        `${game.content.effects[key].title}: ${game.content.effects[key].text}`,
      ]);
    for (const key of id in game.assassins ? [] : stats.abilities)
      lines.push(["plain", game.content.abilities[key].text]);
  }
  return { title: `${nameOf(game, id)}, on ${at}`, lines };
}

/** @param {Game} game @param {string} board @param {string} square @param {string} [watcher] @returns {Account} */
export function squareAccount(game, board, square, watcher) {
  const id = figureAt(game, board, square);
  if (id) return figureAccount(game, id);
  const {
    map,
    sites = [],
    arrows,
    entries,
    track = [],
    arrivals = [],
  } = game.content.boards[board];
  const { x, y } = cellOf(square);
  if (map[y][x] === "#") return { title: `${square}: wall`, lines: [] };
  const site = sites.findIndex(({ squares }) => squares.includes(square));
  const room = game.rooms[site];
  if (site >= 0 && !room) {
    const { numeral } = sites[site];
    const draw =
      numeral > 1
        ? `the lowest of ${numeral} room cards`
        : "one room card, the likeliest to be a high one";
    return {
      title: `${square}: dark room ${NUMERALS[numeral]}`,
      lines: [
        [
          "plain",
          `Look into it to place ${draw}. The control bank and the teleporter are the highest.`,
        ],
      ],
    };
  }
  const entry = entries.findIndex(({ at }) => at === square);
  const ways = [...new Set(arrows[square])].map((way) => DIRECTIONS[way]);
  const onPad = room?.pad?.includes(square) && room.device;
  const notes = [
    onPad === "control" &&
      (game.control
        ? "The control bank is on."
        : "Stand here as the Assassin phase ends to switch the teleporter on."),
    onPad === "teleporter" &&
      `Stand here as the Assassin phase ends to go to the Temple${game.control ? "" : ", once the control bank is on"}.`,
    entry >= 0 && `Entry point ${entry + 1}: renegades come in here.`,
    ways.length > 0 && `Patrols turn ${ways.join(" or ")} here.`,
    track.includes(square) && `Step ${track.indexOf(square) + 1} of the ritual.`,
    arrivals.includes(square) && "The teleporter leads here.",
  ];
  const lines = notes
    .filter((note) => note !== false)
    .map((note) => /** @type {Line} */ (["plain", note]));
  if (watcher === "ready") lines.push(["attacked", "A ready renegade watches this square."]);
  else if (watcher) lines.push(["spotted", `A renegade on ${watcher} sees this square.`]);
  return { title: room ? `${square}: ${room.name}` : square, lines };
}
