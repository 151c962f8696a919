/** The front page: the games on offer, the daily challenge, and the player's own games. */
/** @import {Link} from "../address.js" */
/** @import {GameInfo} from "../types.js" */

import { Connection } from "../net/connection.js";
import { hasPlayer, tokenFor } from "../players.js";
import { loadModule } from "../renderers/loader.js";
import { button, byId, fill, html } from "../ui/dom.js";
import { complain, toast } from "../ui/notices.js";
import { counted } from "../ui/wording.js";
import { accountSection } from "./account.js";
import { proveKey } from "./club_key.js";
import { dailyCard } from "./daily.js";
import { showEntry, wordmark } from "./entry_screens.js";
import { Finished } from "./finished.js";
import { gameCard } from "./game_card.js";
import { recordSection } from "./record.js";
import { finishedList, myTurnFirst, othersTables, tableList } from "./table_lists.js";

const REFRESH = 15_000;
const FEW = 5;

/** @param {AbortSignal} left @param {Link} link The link that led here. */
export async function showHome(left, link = {}) {
  const connection = new Connection(tokenFor());
  connection.onBarred = (why) => showEntry(html("p", { role: "alert" }, why));
  left.addEventListener("abort", () => connection.close());
  const resume = html("div", { class: "lists yours-first" });
  const catalogue = html("section", { class: "catalogue", "aria-label": "Games" });
  const daily = html("div", { class: "lists" });
  const history = html("div", { class: "lists history" });
  const lists = html("div", { class: "lists" });
  const shortcut = html("p", { class: "shortcut" });
  const motto = html(
    "p",
    {},
    "Tabletop games with friends. Send one link: no account, nothing to install.",
  );
  byId("screen").replaceChildren(
    html(
      "main",
      { class: "home" },
      html("header", {}, wordmark(), motto, shortcut),
      resume,
      // A newcomer should meet the games before their challenges.
      hasPlayer() ? [daily, catalogue] : [catalogue, daily],
      history,
      lists,
    ),
  );

  /** @type {GameInfo[]} */
  const games = (await connection.request("games")).games;
  const challenges = games.filter((game) => game.daily);
  // One game's broken file must not take the others off the page.
  const loading = Promise.all(games.map((game) => loadModule(game).catch(() => ({}))));
  if (link.key) {
    const welcome = () => toast("This browser has the club's key. You can open tables.");
    await proveKey(connection, link.key).then(welcome, complain);
  }

  const borrowed = othersTables(left);
  /** Whether a few games to go back to stand first. Settled once, so that nothing jumps. @type {boolean | undefined} */
  let returning;
  const finished = new Finished();
  const refresh = async () => {
    const [tables, { records }, ...ladders] = await Promise.all([
      connection.request("tables"),
      connection.request("record"),
      ...challenges.map(({ name }) => connection.request("ladder", { game: name })),
    ]);
    const { mine, public: open, now } = tables;
    const all = new Map([...(await borrowed), ...mine].map((row) => [row.table, row]));
    const listing = { connection, games, now };
    finished.refresh(tables);
    returning ??= all.size > 0 && all.size <= FEW;
    const draw = () => {
      const rows = myTurnFirst([...all.values()]);
      // Of many games, only those that wait for the player stand first.
      const due = returning ? [] : rows.filter((row) => row.my_turn);
      const own = tableList("Your unfinished games", rows.slice(due.length), listing, true);
      const past = finishedList(finished, listing, draw);
      const tried = [...mine, ...tables.finished];
      fill(
        resume,
        returning && all.size > 0 && own,
        due.length > 0 && tableList("Your turn", due, listing, true),
      );
      fill(
        daily,
        challenges.map((game, index) => dailyCard(connection, game, ladders[index], tried)),
      );
      fill(history, past, recordSection(records, games));
      const toHistory = () => history.scrollIntoView();
      fill(shortcut, past && button("Finished games and record ↓", toHistory, { class: "plain" }));
      fill(
        lists,
        !returning && (all.size ? all.size > due.length : !past) && own,
        connection.greeting.public_tables !== false &&
          tableList("Public tables", open, listing, false),
        accountSection(connection.token, () => refresh().catch(complain)),
      );
    };
    draw();
    return mine.length;
  };
  const timer = setInterval(() => connection.online && refresh().catch(complain), REFRESH);
  left.addEventListener("abort", () => clearInterval(timer));
  // The games can be looked at while the store is slow or away.
  const listed = refresh().catch(complain);
  await Promise.race([listed, new Promise((resolve) => setTimeout(resolve, 1500))]);
  const modules = await loading;
  returning ??= false;
  fill(
    catalogue,
    games.map((game, index) => gameCard(connection, game, modules[index])),
  );

  const found = await listed;
  if (!link.token || found === undefined) return;
  if (found) toast(`Welcome back. You have ${counted(found, "unfinished game")}.`);
  else if (finished.rows.length) toast("Welcome back.");
  else toast("This link's player has no unfinished game here. Was the whole link copied?");
}
