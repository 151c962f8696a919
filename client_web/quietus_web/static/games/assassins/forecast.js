/** Puts a square, a figure or a choice into words: what it is, and what it risks. */
/** @import {Choice, Data} from "../../types.js" */
/** @import {Game} from "./data.js" */

import { counted, listed } from "../../ui/wording.js";
import { DIRECTIONS, figureAt, nameOf, percent } from "./data.js";
import { cellOf } from "./squares.js";
import { NUMERALS } from "./terrain.js";

/**
 * @typedef {[tone: "plain" | "safe" | "spotted" | "attacked", text: string]} Line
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

/** @param {Game} game @param {string[]} ids */
function names(game, ids) {
  return listed(ids.map((id) => nameOf(game, id)));
}

/** @param {Data} odds */
function chances({ hit, kill, wounds }) {
  if (kill === hit) return `${percent(kill)} to kill`;
  return `${percent(hit)} to deal ${counted(wounds, "wound")}${kill ? `, ${percent(kill)} to kill` : ""}`;
}

/** @param {Game} game @param {Choice} move @returns {Line[]} */
function moveLines(game, move) {
  /** @type {Line[]} */
  const lines = [
    [
      "plain",
      `${counted(move.route.length, "step")}, ${move.action ? "for a Move action" : "from those in hand"}.`,
    ],
  ];
  for (const { id, how, at, hit } of move.reactions) {
    lines.push(["attacked", `${nameOf(game, id)} ${how}s you on ${at}: ${percent(hit)} to wound.`]);
  }
  if (move.spotted_by.length)
    lines.push(["spotted", `Spotted by ${names(game, move.spotted_by)}.`]);
  if (!move.exposed.length) lines.push(["safe", "Nobody sees you."]);
  else if (lines.length === 1) lines.push(["plain", "Seen, but only by those already on alert."]);
  if (move.halts_at)
    lines.push(["plain", `You stop on ${move.halts_at} to look into a dark room.`]);
  return lines;
}

/** @param {Game} game @param {Choice} attack @returns {Line[]} */
function attackLines(game, { odds, witnesses }) {
  const needs = odds.needs > 6 ? "no roll hits" : `any ${Math.max(1, odds.needs)}+ hits`;
  return [
    [odds.hit ? "safe" : "attacked", `${chances(odds)}.`],
    ["plain", `${diceOf(odds)}: ${needs}${odds.reroll ? ", and a miss is rolled again" : ""}.`],
    witnesses.length
      ? ["spotted", `A kill alerts ${names(game, witnesses)}.`]
      : ["safe", "No patrol would see the kill."],
  ];
}

/** @param {Game} game @param {Choice} choice @returns {Line[]} */
function tacticLines(game, { tactic, targets, odds, stuns }) {
  /** @type {Line[]} */
  const lines = [["plain", game.content.tactics[tactic].text]];
  for (const id of targets) {
    const effect = odds?.[id] ? chances(odds[id]) : `${percent(stuns?.[id] ?? 1)} to stun`;
    lines.push([id in game.assassins ? "attacked" : "safe", `${nameOf(game, id)}: ${effect}.`]);
  }
  if ((odds || stuns) && !targets.length) lines.push(["spotted", "Nobody is near enough."]);
  return lines;
}

/** @param {Game} game @param {Choice} choice @returns {Account} */
export function choiceAccount(game, choice) {
  /** @type {Record<string, () => Line[]>} */
  const lines = {
    move: () => moveLines(game, choice),
    shoot: () => attackLines(game, choice),
    fight: () => attackLines(game, choice),
    primaris: () => tacticLines(game, choice),
    omegon: () => tacticLines(game, choice),
    face: () => [
      [
        "plain",
        "reveals" in choice ? "Costs nothing, and looks into a dark room." : "Costs nothing.",
      ],
    ],
    sprint: () => [["plain", "One action: roll a die, and gain that many steps."]],
    heal: () => [["plain", `One action: ${percent(choice.chance)} to remove a wound.`]],
    end: () => [
      ["plain", "Actions and steps that are left are lost. When all have ended, the enemy acts."],
    ],
  };
  return { title: choice.label, lines: lines[choice.kind]?.() ?? [] };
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
      ["plain", `Shoots with ${diceOf(stats.shoot)}, fights with ${diceOf(stats.fight)}.`],
    );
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
