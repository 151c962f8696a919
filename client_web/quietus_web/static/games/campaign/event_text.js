/** The rules' sentences with people's names, and with secrets folded away. */
/** @import {GameEvent, View} from "../../types.js" */

const ROLE = /(?:[Tt]he )?(Imperial|Chaos) commander|(Imperial|Chaos|Renegade) player (\d+)/g;
/** @type {Record<string, string>} */
const SIDE_OF = { Imperial: "imperium", Renegade: "imperium", Chaos: "chaos" };
/** @type {Record<string, string>} */
const FOLDED = {
  site_edited: "The referee edits the Site's table.",
  site_rolled: "The Site's die is rolled in secret.",
  invited: "The invite to a mission.",
};
/** These hold people's own words, which are never reworded. */
const OF_THE_TABLE = ["chat", "table", "undo"];

/** Whose seat this is, even while a bot covers it; empty for a bot's own or a free one. @param {View} view @param {string} role @returns {string} */
export function person({ table }, role) {
  const holder = table.players[table.covered[role] ?? table.seats[role]];
  return holder && !holder.bot ? holder.name : "";
}

/** Whether a bot plays this seat now, for itself or for someone. @param {View} view @param {string} role */
export function isBot({ table }, role) {
  return !!table.players[table.seats[role]]?.bot;
}

/** A player's own name, with the army's number if they lead several. @param {View} view @param {string} role @returns {string} */
export function who(view, role) {
  const name = person(view, role);
  const army = view.game.players[role].name.replace(" player", "");
  const armies = Object.keys(view.game.players).filter((each) => person(view, each) === name);
  if (!name) return isBot(view, role) ? `${army} (bot)` : army;
  return armies.length > 1 ? `${name} (${army})` : name;
}

/** @param {View} view @param {string} text A sentence of the rules. */
export function named(view, text) {
  if (!view.game) return text;
  return text.replace(ROLE, (label, adjective, first, number) => {
    const role = adjective ? SIDE_OF[adjective] : `${SIDE_OF[first]}-${number}`;
    const name = person(view, role);
    if (!name) return label;
    return adjective ? `${name} (${adjective} commander)` : who(view, role);
  });
}

/** A mission is on this server, by whatever address its steward knew that. @param {string} link */
export function codeOf(link) {
  return link.slice(link.lastIndexOf("#") + 1);
}

/** @param {GameEvent} event @param {View} view @returns {string} */
export function word(event, view) {
  if (OF_THE_TABLE.includes(event.type)) return event.text;
  const number = view.game?.battles[event.battle]?.number ?? event.battle;
  if (event.type === "mission_opened") return `The mission of battle ${number} is open.`;
  if (event.type === "invited") {
    const link = new URL(`#${codeOf(event.invite)}`, location.href);
    return `The invite to the mission of battle ${number}: ${link}`;
  }
  return named(view, event.secret ?? event.text);
}

/** @param {GameEvent} event */
export function fold({ type }) {
  return Object.hasOwn(FOLDED, type) ? FOLDED[type] : "";
}
