/** The front page: the games on offer, and the tables to go back to or watch. */
/** @import {Link} from "../address.js" */
/** @import {Data, GameInfo} from "../types.js" */

import { go } from "../address.js";
import { completeOptions, pluginFor } from "../renderers/loader.js";
import { Connection } from "../net/connection.js";
import { adopt, nameOf, otherPlayers, tokenFor } from "../players.js";
import { settingsForm } from "../table/settings.js";
import { openForm } from "../ui/dialogs.js";
import { button, byId, fill, html } from "../ui/dom.js";
import { optionsForm } from "../ui/form.js";
import { complain, toast } from "../ui/notices.js";
import { openRules } from "../ui/rules.js";
import { counted, duration, listed } from "../ui/wording.js";
import { accountSection, calledOf } from "./account.js";
import { keyField, proveKey } from "./club_key.js";
import { introduce, nameField, showDoor, wordmark } from "./entry_screens.js";

const REFRESH = 15_000;
const FEW = 5;

/** @param {AbortSignal} left @param {Link} link The link that led here. */
export async function showHome(left, link = {}) {
  const connection = new Connection(tokenFor());
  connection.onBarred = (why) => showDoor(html("p", { role: "alert" }, why));
  left.addEventListener("abort", () => connection.close());
  const resume = html("div", { class: "lists yours-first" });
  const shelf = html("section", { class: "shelf", "aria-label": "Games" });
  const lists = html("div", { class: "lists" });
  const motto = html(
    "p",
    {},
    "Tabletop games with friends. Send one link: no account, nothing to install.",
  );
  byId("screen").replaceChildren(
    html("main", { class: "home" }, html("header", {}, wordmark(), motto), resume, shelf, lists),
  );

  /** @type {GameInfo[]} */
  const games = (await connection.request("games")).games;
  if (link.key) {
    const welcome = () => toast("This browser has the club's key. You can open tables.");
    await proveKey(connection, link.key).then(welcome, complain);
  }

  const borrowed = othersTables(left);
  /** Whether a few games to go back to stand first. Settled once, so that nothing jumps. @type {boolean | undefined} */
  let returning;
  const refresh = async () => {
    const { mine, public: open, now } = await connection.request("tables");
    const all = [
      ...new Map([...(await borrowed), ...mine].map((row) => [row.table, row])).values(),
    ];
    all.sort((a, b) => b.updated - a.updated);
    const own = tableList("Your unfinished games", all, games, true, now);
    returning ??= all.length > 0 && all.length <= FEW;
    fill(resume, returning && own);
    fill(
      lists,
      !returning && own,
      connection.greeting.public_tables !== false &&
        tableList("Public tables", open, games, false, now),
      accountSection(connection.token, () => refresh().catch(complain)),
    );
    return mine.length;
  };
  const timer = setInterval(() => connection.online && refresh().catch(complain), REFRESH);
  left.addEventListener("abort", () => clearInterval(timer));
  // The games can be looked at while the store is slow or away.
  const listing = refresh().catch(complain);
  await Promise.race([listing, new Promise((resolve) => setTimeout(resolve, 1500))]);
  returning ??= false;
  fill(
    shelf,
    games.map((game) => gameCard(connection, game)),
  );

  const found = await listing;
  if (!link.token || found === undefined) return;
  if (found) toast(`Welcome back. You have ${counted(found, "unfinished game")}.`);
  else toast("This link's player has no unfinished game here. Was the whole link copied?");
}

/** The games of the other players that this browser knows. @param {AbortSignal} left @returns {Promise<Data[]>} */
async function othersTables(left) {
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

/** @param {Connection} connection @param {GameInfo} game */
function gameCard(connection, game) {
  const { tutorial, cover } = pluginFor(game.name);
  const begin = async () => {
    const { table } = await connection.request("create", { game: game.name, options: tutorial });
    go(`/${table}`, { playAlone: true });
  };
  /** @param {{currentTarget: HTMLButtonElement}} event */
  const learn = async ({ currentTarget: control }) => {
    const key = keyField(connection);
    if (key) return openForm("Learn to play", key.element, "Begin", () => key.prove().then(begin));
    control.disabled = true;
    await begin().catch(complain);
    control.disabled = false;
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
      tutorial && button("Learn to play", learn),
      button("Rules", () => openRules(connection, game.name), { class: "plain" }),
    ),
  );
}

/** @param {Connection} connection @param {GameInfo} game */
function openCreation(connection, game) {
  const name = nameField(nameOf(connection.token));
  const key = keyField(connection);
  const options = optionsForm(game.options);
  const settings = settingsForm(connection);
  const more = html("details", {}, html("summary", {}, "Table settings"), settings.elements);
  const fields = [name.element, key?.element, options.elements, more];
  openForm(game.title, fields, "Open the table", async () => {
    await key?.prove();
    if (name.input.value !== nameOf(connection.token))
      await introduce(connection, name.input.value);
    const { table } = await connection.request("create", {
      game: game.name,
      options: completeOptions(game.name, await options.changes()),
      settings: await settings.changes(),
    });
    go(`/${table}`);
  });
}

/** @param {string} heading @param {Data[]} rows @param {GameInfo[]} games @param {boolean} mine @param {number} now The server's time. */
function tableList(heading, rows, games, mine, now) {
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
