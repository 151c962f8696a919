/**
 * The game's view, as docs/assassins-data.md describes it.
 *
 * @import {Data} from "../../types.js"
 *
 * @typedef {object} Figure
 * @property {string} kind
 * @property {string} board
 * @property {string} at
 * @property {string} facing
 * @property {string} status
 * @property {number} wounds
 * @property {boolean} [ready]
 * @property {string} [name] A renegade's own.
 * @property {string[]} [effects]
 *
 * @typedef {object} Card
 * @property {"waiting" | "acting" | "done" | "dead"} activation
 * @property {number} actions
 * @property {string[]} taken
 * @property {number} steps
 * @property {number} primaris
 * @property {number} omegon
 * @property {string[]} effects
 * @property {Record<string, number>} stats
 *
 * @typedef {{name: string, pad?: string[], device?: string}} Room
 * @typedef {{squares: string[], facing: string, numeral: number}} Site
 * @typedef {{at: string, facing: string}} Post
 * @typedef {{title: string, text: string}} Passage
 *
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {string[]} map
 * @property {[string, string][]} walls
 * @property {Record<string, string>} arrows
 * @property {Post[]} entries
 * @property {Site[]} [sites]
 * @property {string[]} [arrivals]
 * @property {string[]} [track]
 * @property {Post} [drask]
 *
 * @typedef {object} Content
 * @property {string} title
 * @property {string} summary
 * @property {Record<string, Layout>} boards
 * @property {Record<string, Data>} figures
 * @property {Record<string, Passage>} abilities
 * @property {Record<string, Passage & {disguise?: boolean}>} effects
 * @property {Record<string, Passage & {does?: string[]}>} tactics
 * @property {Record<string, Passage & {psychic: boolean}>} cards
 * @property {number} ritual_end
 * @property {number} range
 *
 * @typedef {object} Game
 * @property {Content} content
 * @property {number} round
 * @property {string | number} [sight_key]
 * @property {"setup" | "assassins" | "chaos" | "over"} phase
 * @property {{step: string}} [chaos]
 * @property {number} ritual
 * @property {boolean} control
 * @property {{step: string, text: string, board: string, squares: string[]}} objective
 * @property {Record<string, Figure>} figures
 * @property {Record<string, Card>} assassins
 * @property {Record<string, Room>} rooms
 * @property {Passage & {step: number, of: number, board: string, squares: string[], advice?: {role: string, text: string, to?: string}}} [guide]
 * @property {{total: number, final: boolean, items: {label: string, points: number, detail: string}[]}} [score]
 *
 * @typedef {object} Threats The answer to `threats`.
 * @property {{tone: string, text: string}[]} lines
 * @property {string} note
 * @property {{id: string, board: string, squares: string[], farther: string[], text: string}[]} patrols
 * @property {{id: string, targets: {id: string, chance: number}[], text: string}[]} hunters
 * @property {{id: string, wound: number, death: number, text: string}[]} assassins
 * @property {{events: (Passage & {count: number})[], refilled: boolean, rooms: {card: number, name: string}[]}} decks
 */

/** @type {Record<string, string>} */
export const DIRECTIONS = { n: "north", e: "east", s: "south", w: "west" };

/** "Callidus", "Marine Dunmo" @param {Game} game @param {string} id */
export function nameOf(game, id) {
  const name = game.content.figures[game.figures[id]?.kind ?? id]?.name;
  if (!name) return id === "familiar" ? "The familiar" : id;
  return id in game.content.figures ? name : `${name} ${shortName(game, id)}`;
}

/** "Callidus", "Dunmo". A view stored by release 1 has only ids. @param {Game} game @param {string} id */
export function shortName({ figures, content }, id) {
  return figures[id]?.name ?? content.figures[id]?.name ?? (figures[id] ? id : "the fallen");
}

/** The shipped kind that a kind is modelled on. @param {Game} game @param {string} kind @returns {string} */
export function modelOf({ content }, kind) {
  return content.figures[kind]?.like ?? kind;
}

/** @param {Game} game @param {string} board @param {string} square */
export function figureAt({ figures }, board, square) {
  return Object.keys(figures).find(
    (id) => figures[id].board === board && figures[id].at === square,
  );
}

/** A chance that is not quite certain never reads as certain. @param {number} chance */
export function percent(chance) {
  const whole = Math.round(chance * 100);
  const rounded = (whole === 100 && chance < 1) || (whole === 0 && chance > 0);
  return `${rounded ? Number((chance * 100).toFixed(2)) : whole}%`;
}
