/** What this browser remembers between visits. */

/**
 * Stands in where storage is blocked or full. The tab's history carries it over a reload.
 *
 * @type {Map<string, any>}
 */
const unsaved = new Map(Object.entries(history.state?.unsaved ?? {}));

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
    if (!unsaved.delete(key)) return;
  } catch {
    unsaved.set(key, value);
  }
  setState(history.state);
}

/** Forgets all that has a key starting so. @param {string} prefix */
export function forget(prefix) {
  for (const key of unsaved.keys()) if (key.startsWith(prefix)) unsaved.delete(key);
  if (history.state?.unsaved) setState(history.state);
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(qualified(prefix))) localStorage.removeItem(key);
  } catch {
    // Storage that is blocked holds nothing.
  }
}

/** Whether this will be gone once the tab is closed. @param {string} key */
export function isUnsaved(key) {
  return unsaved.has(key);
}

/** Rewrites the tab's present entry in the history. @param {object | null} state @param {string} [url] */
export function setState(state, url) {
  history.replaceState({ ...state, unsaved: Object.fromEntries(unsaved) }, "", url);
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
