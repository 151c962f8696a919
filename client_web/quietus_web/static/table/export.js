/** Saves a game as `quietus export` does: as a spectator saw it, so with nobody's secrets. */
/** @import {Data} from "../types.js" */

import { Connection } from "../net/connection.js";
import { saveText } from "../ui/saving.js";

const PAGE = 500;

/** @param {Connection} connection @param {string} table @returns {Promise<Data[]>} */
async function readEntries(connection, table) {
  /** @type {Data[]} */
  const entries = [];
  for (let after = 0; ; after = entries[entries.length - 1].seq) {
    const page = await connection.request("history", { table, after, limit: PAGE });
    for (const { seq, events, patch } of page.updates)
      entries.push({ seq, events, patch, draws: page.draws?.[seq] });
    if (!page.updates.length || entries[entries.length - 1].seq >= page.seq) return entries;
  }
}

/** @param {string} token The player who knows the table. @param {{table: string, game: string, watch?: string}} row */
export async function exportGame(token, { table, game, watch }) {
  const connection = new Connection(token);
  const target = { ...(watch ? { code: watch } : { table }), watching: true };
  // A new socket follows no table.
  connection.onOpen = () => void connection.request("join", target, true).catch(() => {});
  try {
    await connection.request("join", target);
    let entries = await readEntries(connection, table);
    // Pages that were read before the game ended came without their draws.
    if (entries.length > PAGE && entries.some(({ patch }) => patch.outcome))
      entries = await readEntries(connection, table);
    const header = { format: "quietus-game", version: 1, game, table, updates: entries.length };
    const lines = [header, ...entries].map((line) => `${JSON.stringify(line)}\n`);
    saveText(`${game}-${table}.jsonl`, lines.join(""));
  } finally {
    connection.close();
  }
}
