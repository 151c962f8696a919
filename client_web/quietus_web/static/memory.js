/** What this browser remembers: who the player is, and their preferences. */

/** Stands in where the browser forbids storage. @type {Map<string, any>} */
const unsaved = new Map();

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  try {
    const value = unsaved.get(key) ?? JSON.parse(localStorage.getItem(qualified(key)) ?? "null");
    return value !== null && typeof value === typeof fallback ? value : fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(qualified(key), JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}

/** Two servers under one origin must not learn each other's tokens. @param {string} key */
function qualified(key) {
  return `quietus${new URL(".", location.href).pathname}${key}`;
}

export function randomId(bytes = 16) {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}

/** The tokens that device links brought here, by table. @returns {Record<string, string>} */
export function adoptedTokens() {
  return recall("adopted", {});
}

/** Who the player is at this table, or else in general. */
export function tokenFor(table = "") {
  if (!recall("token", "")) remember("token", randomId(24));
  return new Map(Object.entries(adoptedTokens())).get(table) ?? recall("token", "");
}

/** Plays this table as that player. The browser's own player, and their games, are kept. @param {string} table @param {string} token */
export function adopt(table, token) {
  if (token !== tokenFor(table)) remember("adopted", { ...adoptedTokens(), [table]: token });
}
