/** The front page's lists of tables to go back to, look back on or watch. */
/** @import {Data, GameInfo} from "../types.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Finished} from "./finished.js" */

import { go } from "../address.js";
import { Connection } from "../net/connection.js";
import { adopt, otherPlayers, tokenFor } from "../players.js";
import { exportGame } from "../table/export.js";
import { openForm, openMenu } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { complain } from "../ui/notices.js";
import { counted, duration, figure, listed } from "../ui/wording.js";
import { calledOf } from "./account.js";
import { keyField } from "./club_key.js";

/** @typedef {{connection: Connection, games: GameInfo[], now: number}} Listing `now` is the server's time. */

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

/** Those that wait for the player come first, and then the latest. @param {Data[]} rows */
export function myTurnFirst(rows) {
  return rows.toSorted(
    (a, b) => Number(!!b.my_turn) - Number(!!a.my_turn) || b.updated - a.updated,
  );
}

/** @param {Data} row */
function nameOfTable({ title, host, status, mission }) {
  return title || (status !== "lobby" && mission) || `${host}'s table`;
}

/** @param {Data} row @param {Listing} listing */
function about(row, { games, now }) {
  const name = nameOfTable(row);
  const facts = [
    games.find((each) => each.name === row.game)?.title ?? row.game,
    row.mission !== name && row.mission,
    row.fork && "a fork",
    row.round && `round ${row.round}`,
    row.status === "lobby" && `${counted(row.free.length, "seat")} free`,
    row.role_labels?.length && `as ${listed(row.role_labels)}`,
    (row.players.length > 1 || !row.roles?.length) && listed(row.players),
    `${duration(Math.max(1, now - (row.ended ?? row.updated)))} ago`,
  ];
  const mood = row.my_turn ? "yours" : row.won ? "won" : undefined;
  return html(
    "div",
    {},
    html("strong", {}, name),
    typeof row.score === "number" && html("span", { class: "score" }, `Score ${figure(row.score)}`),
    html("p", { class: mood }, row.text),
    html("small", {}, facts.filter(Boolean).join(" · ")),
  );
}

/** @param {Data} row */
function tokenOf(row) {
  return row.as?.token ?? tokenFor();
}

/** @param {Data} row @param {object | null} state */
function open(row, state = null) {
  adopt(row.table, tokenOf(row));
  go(`/${row.table}`, state);
}

/** @param {Connection} connection @param {Data} row */
function playAgain(connection, { table }) {
  const again = async () => go(`/${(await connection.request("again", { table })).table}`);
  const key = keyField(connection);
  if (key) openForm("Play again", key.element, "Open the table", () => key.prove().then(again));
  else again().catch(complain);
}

/** @param {Data} row @param {Listing} listing */
function rowMenu(row, { connection }) {
  const { table, game, watch, status } = row;
  const begun = status !== "lobby";
  const menu = () =>
    openMenu(nameOfTable(row), [
      begun && ["Replay", () => open(row, { replay: 0 })],
      !row.as && ["Play again", () => playAgain(connection, row)],
      begun && ["Export", () => exportGame(tokenOf(row), { table, game, watch }).catch(complain)],
      [status === "over" ? "See the result" : "Go to the table", () => open(row)],
    ]);
  return button(icon("more"), menu, { "aria-label": `More for ${nameOfTable(row)}` });
}

/** @param {Data} row @param {Listing} listing @param {boolean} mine */
function line(row, listing, mine) {
  const over = row.status === "over";
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    adopt(row.table, tokenOf(row));
    if (!over || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    open(row, { replay: 0 });
  };
  const own = row.as ? `Resume as ${calledOf(row.as)}` : over ? "Replay" : "Resume";
  const link = html(
    "a",
    { href: `#/${row.table}`, onclick },
    about(row, listing),
    html(
      "span",
      { class: `button${row.my_turn ? " primary" : ""}${row.as ? " borrowed" : ""}` },
      mine ? own : "Watch",
    ),
  );
  return html(
    "li",
    { class: "listed", "data-key": row.table },
    link,
    mine && rowMenu(row, listing),
  );
}

/** @param {string} heading @param {Child[]} content */
function section(heading, ...content) {
  return html(
    "section",
    { "aria-label": heading, "data-key": heading },
    html("h2", { class: "label" }, heading),
    ...content,
  );
}

/** @param {string} heading @param {Data[]} rows @param {Listing} listing @param {boolean} mine */
export function tableList(heading, rows, listing, mine) {
  const none = mine
    ? "Games that you open or join will wait for you here."
    : "Nobody has made a table public.";
  const lines = rows.map((row) => line(row, listing, mine));
  return section(
    heading,
    rows.length ? html("ul", {}, lines) : html("p", { class: "faint" }, none),
  );
}

/** @param {Finished} finished @param {Listing} listing @param {() => void} redraw */
export function finishedList(finished, listing, redraw) {
  const lines = finished.rows.map((row) => line(row, listing, true));
  const more = () => finished.showMore(listing.connection).then(redraw, complain);
  return (
    lines.length > 0 &&
    section(
      "Your finished games",
      html("ul", {}, lines),
      finished.hasMore && button("Show earlier games", more, { class: "plain earlier" }),
    )
  );
}
