/** The enemy's move in words, and what is left in both decks. */
/** @import {Threats} from "../data.js" */
/** @import {Account, Line} from "./descriptions.js" */

export const ENEMY_MOVE = "The enemy's move";

/** @param {string} text @returns {Line} */
function plain(text) {
  return ["plain", text];
}

/** @param {Threats | null | undefined} threats Null if the server has none to tell. @param {boolean} [decks] @returns {Account} */
export function threatAccount(threats, decks) {
  if (!threats) {
    const text = threats === null ? "The enemy has no move to make." : "Working it out…";
    return { title: ENEMY_MOVE, lines: [plain(text)] };
  }
  if (decks) return deckAccount(threats);
  const { lines, note, patrols, hunters } = threats;
  const told = new Set(lines.map(({ text }) => text));
  const others = [...hunters, ...patrols].map(({ text }) => text).filter((text) => !told.has(text));
  return {
    title: ENEMY_MOVE,
    lines: [
      ...lines.map(({ tone, text }) => /** @type {Line} */ ([tone, text])),
      ...[...others, note].map(plain),
    ],
  };
}

/** @param {Threats} threats @returns {Account} */
function deckAccount({ decks: { events, refilled, rooms } }) {
  const count = events.reduce((sum, card) => sum + card.count, 0);
  return {
    title: "What is left in the decks",
    lines: [
      ["why", `Room deck: ${rooms.length} left`],
      plain(rooms.map(({ card, name }) => `${card} ${name}`).join(", ")),
      ["why", `Event deck: ${count} ${refilled ? "once it is refilled" : "left"}`],
      ...events.map((card) => plain(`${card.count} × ${card.title}: ${card.text}`)),
    ],
  };
}
