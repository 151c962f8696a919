/** Nobody agrees to what they did not see, yet other people's battles do not get in the way. */
/** @import {Data, View} from "../../types.js" */

const OWN_WORD = ["army", "trait", "report"];
const POSITION = ["queue", "hexes", "teams", "pairings", "battles"];

/** The part of the view on which a person bases this command. @param {Data} game @param {string} command */
function basis(game, command) {
  const [verb, subject] = command.split(" ");
  if (verb === "site") return [];
  const moment = [game.turn, game.phase];
  if (OWN_WORD.includes(verb)) return moment;
  if (Object.hasOwn(game.battles, subject)) return [...moment, game.battles[subject]];
  return [...moment, ...POSITION.map((part) => game[part])];
}

/** Maps are alike whatever the order of their keys. @param {any} a @param {any} b @returns {boolean} */
function alike(a, b) {
  if (a === b || typeof a !== "object" || typeof b !== "object") return a === b;
  return Object.keys({ ...a, ...b }).every((key) => alike(a[key], b[key]));
}

/** Whether a command, chosen in one view, means the same in another. @param {View} seen @param {View} now @param {string} command */
export function stands(seen, now, command) {
  return !!now.game && alike(basis(seen.game, command), basis(now.game, command));
}
