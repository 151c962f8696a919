/** How long each event is shown, what it is about, and how the position looks after it. */
/** @import {Data, GameEvent} from "../../types.js" */

import { entries } from "./board.js";
import { inCity } from "./boards/geometry.js";
import { matchingSides } from "./boards/preview.js";

/** Milliseconds for each of the game's events. @type {Record<string, number>} */
// prettier-ignore
export const TIMES = {
  round: 700, turn: 350, end: 0, stay: 500, draw: 500, drawn: 0, discard: 500, fulfil: 1000,
  take: 700, refill: 0, refresh: 600, put: 800, level: 400, archon: 900, trigger: 500, action: 800,
  helper: 600, recruit: 600, gain: 600, pay: 350, build: 1100, remove: 700, climb: 350,
  blessing: 900, seat: 1100, councillor: 900, unrest: 1000, hero: 1000, leave: 500, stand: 800,
  skip: 0, lost: 0, card: 1300, omen: 0, prosperity: 1600, herald: 900, attack: 1500,
  defence: 900, gate: 1100, regroup: 1100, final: 1200,
};

/** A player has just seen the preview of their own move, so only its walk and fate take time.
 * @param {GameEvent} event @param {string[]} mine */
export function timeOf({ type, role, cause = "" }, mine) {
  const fated = ["defence", "gate", "final"].includes(type) || /^(conflict|prosperity)/.test(cause);
  if (mine.includes(role) && !fated) return type === "archon" ? 350 : 0;
  return TIMES[type] ?? 0;
}

/** The picks to draw the eye to. @param {GameEvent} event @returns {string[]} */
export function stirredBy(event) {
  const { type, role, to, at, cell, action, row, altar, height, monument, hero, contract, path } =
    event;
  const die = to ?? at;
  return [
    type === "turn" && "city",
    typeof die === "string" && die && (inCity(die) ? `die:${die}` : `die:${die}:${role}`),
    type !== "herald" && cell && `cell:${cell}`,
    path && `cell:${path.at(-1)}`,
    action && [`die:${action}:${role}`, `action:${action}:${role}`],
    typeof row === "number" && `gate:${row}`,
    altar && (height ? `step:${altar}:${height}` : `altar:${altar}`),
    monument && `monument:${monument}`,
    hero && `hero:${hero}`,
    contract && `contract:${contract}`,
  ]
    .flat()
    .filter(Boolean);
}

/** A copy of the view with an event's plainest changes made. The server's view follows it.
 * @param {Data} seen @param {GameEvent} event @returns {Data} */
export function after(seen, event) {
  const { city, houses, gates } = seen;
  const game = { ...seen, ...structuredClone({ city, houses, gates }) };
  CHANGES[event.type]?.(game, game.houses[event.role], event);
  return game;
}

/** @param {Data} house @param {Data} amounts @param {number} sign */
function count(house, amounts, sign) {
  for (const [what, n] of entries(amounts)) {
    if (what === "vp") house.vp += sign * n;
    else if (house.purse) house.purse[what] += sign * n;
  }
}

/** @param {Data} game */
function beginFate(game) {
  game.step = { stage: "fate" };
}

/** @type {Record<string, (game: Data, house: Data, event: GameEvent) => unknown>} */
const CHANGES = {
  round: (game, _, { round }) => (game.round = round),
  turn(game, _, { role }) {
    game.turn = { role };
    game.step = { ...game.step, role, stage: game.houses[role].estate ? "place" : "" };
  },
  prosperity: beginFate,
  attack: beginFate,
  card(game, _, { card }) {
    game.antigone = { ...game.antigone, played: [...game.antigone.played, card] };
  },
  gain: (_, house, { amounts }) => count(house, amounts, 1),
  pay: (_, house, { amounts }) => count(house, amounts, -1),
  archon: (_, house, { path }) => (house.archon = path.at(-1)),
  climb: (_, house, { altar, height }) => (house.altars[altar] = height),
  seat: (game, _, { at }) => delete game.city.dice[at],
  gate(game, _, { row, role }) {
    const past = { status: role ? "held" : "fallen", holder: role };
    game.gates[row] = { ...game.gates[row], ...past };
  },
  put(game, house, { role, die: kind, level, from, to }) {
    const die = { owner: role, kind, level, strength: game.legend.strengths[level - 1] };
    const spare = house.supply.findIndex((/** @type {Data} */ each) => each.name === kind + level);
    if (inCity(from)) delete game.city.dice[from];
    else if (from) house.estate[from] = {};
    else if (spare >= 0) house.supply.splice(spare, 1);
    if (inCity(to)) game.city.dice[to] = die;
    else house.estate[to] = { die };
  },
  level(game, house, { at, level }) {
    const die = game.city.dice[at] ?? house.estate?.[at]?.die;
    if (die) die.level = level;
  },
  build(game, _, event) {
    const { role, tile, cell, turns } = event;
    const { roofs } = game.legend.tiles[tile];
    const turned = [...roofs.slice(roofs.length - turns), ...roofs.slice(0, roofs.length - turns)];
    game.city.tiles[cell] = {
      kind: tile,
      roofs: turned,
      matches: matchingSides(event),
      owner: role,
    };
  },
};
