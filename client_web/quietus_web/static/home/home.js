/** The front page: the games on offer, and the tables to go back to or watch. */
/** @import {Data, GameInfo} from "../types.js" */

import { completeOptions, pluginFor } from "../games/registry.js";
import { adopt, adoptedTokens, recall, tokenFor } from "../memory.js";
import { Connection } from "../net/connection.js";
import { settingsForm } from "../table/settings.js";
import { openForm } from "../ui/dialogs.js";
import { button, byId, fill, html } from "../ui/dom.js";
import { optionsForm } from "../ui/form.js";
import { complain } from "../ui/notices.js";
import { openRules } from "../ui/rules.js";
import { counted, duration, listed } from "../ui/wording.js";
import { introduce, nameField, wordmark } from "./door.js";

const REFRESH = 15_000;

/** @param {AbortSignal} left */
export async function showHome(left) {
  const connection = new Connection(tokenFor());
  const shelf = html("section", { class: "shelf", "aria-label": "Games" });
  const lists = html("div", { class: "lists" });
  const motto = html(
    "p",
    {},
    "Tabletop games with friends. Send one link: no account, nothing to install.",
  );
  byId("screen").replaceChildren(
    html("main", { class: "home" }, html("header", {}, wordmark(), motto), shelf, lists),
  );
  left.addEventListener("abort", () => connection.close());

  /** @type {GameInfo[]} */
  const games = (await connection.request("games")).games;
  fill(
    shelf,
    games.map((game) => gameCard(connection, game)),
  );

  const adopted = adoptedTables(left);
  const refresh = async () => {
    const { mine, public: open } = await connection.request("tables");
    const all = [...new Map([...mine, ...(await adopted)].map((row) => [row.table, row])).values()];
    fill(
      lists,
      tableList(
        "Your unfinished games",
        all.sort((a, b) => b.updated - a.updated),
        games,
        true,
      ),
      tableList("Public tables", open, games, false),
    );
  };
  const timer = setInterval(() => connection.online && refresh().catch(complain), REFRESH);
  left.addEventListener("abort", () => clearInterval(timer));
  await refresh().catch(complain);
}

/** The games of the players whom device links brought here. @param {AbortSignal} left @returns {Promise<Data[]>} */
async function adoptedTables(left) {
  const lists = [...new Set(Object.values(adoptedTokens()))].map(async (token) => {
    const connection = new Connection(token);
    left.addEventListener("abort", () => connection.close());
    const { mine } = await connection.request("tables").catch(() => ({ mine: [] }));
    connection.close();
    for (const row of mine) adopt(row.table, token);
    return mine;
  });
  return (await Promise.all(lists)).flat();
}

/** @param {Connection} connection @param {GameInfo} game */
function gameCard(connection, game) {
  const { tutorial, cover } = pluginFor(game.name);
  const learn = async () => {
    const { table } = await connection.request("create", { game: game.name, options: tutorial });
    history.pushState({ playAlone: true }, "", `#/${table}`);
    dispatchEvent(new PopStateEvent("popstate"));
  };
  return html(
    "article",
    { class: cover ? "game covered" : "game", "aria-label": game.title },
    cover && html("img", { src: cover, alt: "" }),
    html("h2", {}, game.title),
    html("p", {}, game.summary),
    html(
      "div",
      { class: "row" },
      button("New table", () => openCreation(connection, game), { class: "primary" }),
      tutorial && button("Learn to play", () => learn().catch(complain)),
      button("Rules", () => openRules(connection, game.name), { class: "plain" }),
    ),
  );
}

/** @param {Connection} connection @param {GameInfo} game */
function openCreation(connection, game) {
  const name = nameField();
  const options = optionsForm(game.options);
  const settings = settingsForm();
  const more = html("details", {}, html("summary", {}, "Table settings"), settings.elements);
  openForm(game.title, [name.element, options.elements, more], "Open the table", async () => {
    if (name.input.value !== recall("name", "")) await introduce(connection, name.input.value);
    const { table } = await connection.request("create", {
      game: game.name,
      options: completeOptions(game.name, await options.changes()),
      settings: await settings.changes(),
    });
    location.hash = `/${table}`;
  });
}

/** @param {string} heading @param {Data[]} rows @param {GameInfo[]} games @param {boolean} mine */
function tableList(heading, rows, games, mine) {
  /** @param {Data} row */
  const line = (row) => {
    const game = games.find((each) => each.name === row.game)?.title ?? row.game;
    const state =
      row.status === "lobby"
        ? `Not started, ${counted(row.free.length, "seat")} free`
        : "Under way";
    const age = duration(Math.max(1, Date.now() / 1000 - row.updated));
    const about = html("small", {}, `${game} · ${listed(row.players)} · ${state} · ${age} ago`);
    const link = html(
      "a",
      { href: `#/${row.table}` },
      html("div", {}, html("strong", {}, row.title || `${row.host}'s table`), about),
      html("span", { class: "button" }, mine ? "Resume" : "Watch"),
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
