/** Reads the game's view, as docs/champions-data.md describes it. */
/** @import {Data, View} from "../../types.js" */

/** @type {Data} */
const UNKNOWN = { name: "Face-down card", type: "minion", emblem: "mask" };

/** The printed card behind an id or a code. @param {Data} game @param {string} id @returns {Data} */
export function faceOf(game, id) {
  const code = game.cards?.[id]?.code ?? game.players?.[id]?.code ?? id.replace(/\.\d+$/, "");
  return game.faces[code] ?? UNKNOWN;
}

/** @param {Data} game @param {string} id @returns {string} */
export function cardName(game, id) {
  return game.cards?.[id]?.name ?? faceOf(game, id).name;
}

/** Who sits in a seat. @param {View} view @param {string} role */
export function personOf({ table }, role) {
  const player = table.players[table.covered[role] ?? table.seats[role]];
  return player?.name ?? table.role_info[role]?.label ?? "Nobody";
}

/** @param {string} word */
export function titled(word) {
  return word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
