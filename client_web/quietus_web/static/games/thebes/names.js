/** Who plays each house. */
/** @import {View} from "../../types.js" */

/** A person's name, or the house's if a bot plays it. @param {View} view @param {string} role @returns {string} */
export function nameOf({ table, game }, role) {
  const player = table.players[table.covered[role] ?? table.seats[role]];
  if (player && !player.bot) return player.name;
  return table.role_info[role]?.label ?? game?.legend.houses[role].title ?? role;
}

/** The game's sentences name houses and number contracts. The screen's name people. @param {View} view @param {string} text */
export function withNames(view, text) {
  const roles = new Map(view.table.roles.map((role) => [view.table.role_info[role].label, role]));
  const plain = text.replace(/\b(purple|orange|green)\d+\b/g, "the $1 contract");
  return plain.replace(/\b[A-Z][a-z]+\b/g, (word) => {
    const role = roles.get(word);
    return role ? nameOf(view, role) : word;
  });
}

/** @param {number} chance From 0 to 1. */
export function percent(chance) {
  return `${Math.round(chance * 100)}%`;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
