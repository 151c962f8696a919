/** The front page's lists of tables to go back to or watch. */
/** @import {Data, GameInfo} from "../types.js" */

import { Connection } from "../net/connection.js";
import { adopt, otherPlayers, tokenFor } from "../players.js";
import { html } from "../ui/dom.js";
import { counted, duration, listed } from "../ui/wording.js";
import { calledOf } from "./account.js";

/** The games of the other players that this browser knows. @param {AbortSignal} left @returns {Promise<Data[]>} */
export async function othersTables(left) {
  const lists = otherPlayers().map(async (player) => {
    const connection = new Connection(player.token);
    left.addEventListener("abort", () => connection.close());
    /** @type {Data[]} */
    const rows = await new Promise((resolve) => {
      const none = (connection.onBarred = () => resolve([]));
      connection.request("tables").then(({ mine }) => resolve(mine), none);
    });
    connection.close();
    return rows.map((row) => ({ ...row, as: player }));
  });
  return (await Promise.all(lists)).flat();
}

/** @param {string} heading @param {Data[]} rows @param {GameInfo[]} games @param {boolean} mine @param {number} now The server's time. */
export function tableList(heading, rows, games, mine, now) {
  /** @param {Data} row */
  const line = (row) => {
    const game = games.find((each) => each.name === row.game)?.title ?? row.game;
    const state =
      row.status === "lobby"
        ? `Not started, ${counted(row.free.length, "seat")} free`
        : "Under way";
    const age = duration(Math.max(1, now - row.updated));
    const about = html("small", {}, `${game} · ${listed(row.players)} · ${state} · ${age} ago`);
    const link = html(
      "a",
      { href: `#/${row.table}`, onclick: () => adopt(row.table, row.as?.token ?? tokenFor()) },
      html("div", {}, html("strong", {}, row.title || `${row.host}'s table`), about),
      html(
        "span",
        { class: "button" },
        row.as ? `Resume as ${calledOf(row.as)}` : mine ? "Resume" : "Watch",
      ),
    );
    return html("li", { "data-key": row.table }, link);
  };
  const none = mine
    ? "Games that you open or join will wait for you here."
    : "Nobody has made a table public.";
  return html(
    "section",
    { "aria-label": heading },
    html("h2", { class: "label" }, heading),
    rows.length ? html("ul", {}, rows.map(line)) : html("p", { class: "faint" }, none),
  );
}
