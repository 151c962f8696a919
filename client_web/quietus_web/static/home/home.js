/** The front page: the games on offer, and the tables to go back to or watch. */
/** @import {Link} from "../address.js" */
/** @import {GameInfo} from "../types.js" */

import { Connection } from "../net/connection.js";
import { tokenFor } from "../players.js";
import { loadModule } from "../renderers/loader.js";
import { byId, fill, html } from "../ui/dom.js";
import { complain, toast } from "../ui/notices.js";
import { counted } from "../ui/wording.js";
import { accountSection } from "./account.js";
import { proveKey } from "./club_key.js";
import { showEntry, wordmark } from "./entry_screens.js";
import { gameCard } from "./game_card.js";
import { othersTables, tableList } from "./table_lists.js";

const REFRESH = 15_000;
const FEW = 5;

/** @param {AbortSignal} left @param {Link} link The link that led here. */
export async function showHome(left, link = {}) {
  const connection = new Connection(tokenFor());
  connection.onBarred = (why) => showEntry(html("p", { role: "alert" }, why));
  left.addEventListener("abort", () => connection.close());
  const resume = html("div", { class: "lists yours-first" });
  const catalogue = html("section", { class: "catalogue", "aria-label": "Games" });
  const lists = html("div", { class: "lists" });
  const motto = html(
    "p",
    {},
    "Tabletop games with friends. Send one link: no account, nothing to install.",
  );
  byId("screen").replaceChildren(
    html(
      "main",
      { class: "home" },
      html("header", {}, wordmark(), motto),
      resume,
      catalogue,
      lists,
    ),
  );

  /** @type {GameInfo[]} */
  const games = (await connection.request("games")).games;
  // One game's broken file must not take the others off the page.
  const loading = Promise.all(games.map((game) => loadModule(game).catch(() => ({}))));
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
  const modules = await loading;
  returning ??= false;
  fill(
    catalogue,
    games.map((game, index) => gameCard(connection, game, modules[index])),
  );

  const found = await listing;
  if (!link.token || found === undefined) return;
  if (found) toast(`Welcome back. You have ${counted(found, "unfinished game")}.`);
  else toast("This link's player has no unfinished game here. Was the whole link copied?");
}
