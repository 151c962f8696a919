/**
 * Who this browser plays as. A player is a token. One is in use, and any that a link displaced are
 * kept, so that there is always a way back.
 */

import { forget, recall, remember, randomId } from "./storage.js";

/** What the server is told until the player gives a name. */
export const NAMELESS = "Guest";

/** @typedef {{token: string, name: string}} Player */

/** Who the player is at this table, or else in general. */
export function tokenFor(table = "") {
  if (!recall("token", "")) remember("token", randomId(24));
  return new Map(Object.entries(adopted())).get(table) ?? recall("token", "");
}

/** The tables that are played as someone else. @returns {Record<string, string>} */
function adopted() {
  return recall("adopted", {});
}

/** @returns {Player[]} */
function displaced() {
  return recall("others", []);
}

/** Plays this one table as that player. @param {string} table @param {string} token */
export function adopt(table, token) {
  if (token === tokenFor(table)) return;
  remember("others", otherPlayers());
  remember("adopted", { ...adopted(), [table]: token });
}

/** The players that this browser knows, besides the one in use. @returns {Player[]} */
export function otherPlayers() {
  const tokens = new Set([...displaced().map(({ token }) => token), ...Object.values(adopted())]);
  tokens.delete(tokenFor());
  return [...tokens].map((token) => ({ token, name: nameOf(token) }));
}

/** Empty until the player has given one, or a table has told it. @param {string} token */
export function nameOf(token) {
  if (token === tokenFor()) return recall("name", "");
  return displaced().find((player) => player.token === token)?.name ?? "";
}

/** @param {string} token @param {string} name */
export function setName(token, name) {
  if (token === tokenFor()) return remember("name", name);
  const renamed = otherPlayers().map((other) => (other.token === token ? { token, name } : other));
  remember("others", renamed);
}

/** Whether the token in use may stand for any game. A mere visit to the front page makes none. */
export function hasPlayer() {
  return !!recall("token", "") && (!!recall("name", "") || recall("played", false));
}

/** Notes that the player has a place at a table, which knows the name that a link does not bring. @param {string} token @param {string} name */
export function notePlace(token, name) {
  if (token === tokenFor()) remember("played", true);
  if (!nameOf(token) && name !== NAMELESS) setName(token, name);
}

/** Plays as this player from now on, and keeps the one so far. @param {string} token */
export function become(token) {
  const former = hasPlayer() ? [{ token: tokenFor(), name: nameOf(tokenFor()) }] : [];
  const name = nameOf(token);
  const others = [...former, ...otherPlayers()].filter((other) => other.token !== token);
  remember("others", others);
  remember("adopted", {});
  remember("token", token);
  remember("name", name);
  remember("played", true);
  askToPersist();
}

/** @param {string} token */
export function forgetPlayer(token) {
  const others = otherPlayers().filter((other) => other.token !== token);
  const tables = Object.entries(adopted()).filter(([, each]) => each !== token);
  if (token === tokenFor()) for (const key of ["token", "name", "played"]) forget(key);
  forget(ownKey(token, ""));
  remember("others", others);
  remember("adopted", Object.fromEntries(tables));
}

/** The key of something that is remembered for one player. @param {string} token @param {string} what */
export function ownKey(token, what) {
  return `player:${token}:${what}`;
}

/** Asks the browser not to clear the token when it is short of room. It may say no. */
export function askToPersist() {
  navigator.storage?.persist?.().catch(() => {});
}
