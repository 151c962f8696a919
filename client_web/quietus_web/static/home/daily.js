/** The front page's daily challenge: a way in, and the top of today's ladder. */
/** @import {Data, GameInfo} from "../types.js" */
/** @import {Connection} from "../net/connection.js" */

import { go } from "../address.js";
import { nameOf } from "../players.js";
import { openForm } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { labelled } from "../ui/form.js";
import { calendarDay, settingOf } from "../ui/wording.js";
import { keyField } from "./club_key.js";
import { introduce, nameField } from "./entry_screens.js";
import { ladderTable, openLadder } from "./ladder.js";

const TOP = 3;
const TERMS =
  "Your first attempt of the day counts, from the moment that it starts. Afterwards you choose " +
  "whether it goes on the ladder, which shows any bots and hints that helped.";

/** The game's own words for it: a title, and perhaps a remark. @param {GameInfo} game */
function wordsOf({ options }) {
  const choices = options.find(({ name }) => name === "mission")?.choices;
  return settingOf("daily", choices).split(": ");
}

/**
 * @param {Connection} connection @param {GameInfo} game @param {Data} today The reply to `ladder`.
 * @param {Data[]} rows The player's tables, finished or not.
 */
export function dailyCard(connection, game, { day, ladders }, rows) {
  const [title, remark] = wordsOf(game);
  const todays = rows.filter((row) => row.game === game.name && row.daily === day && !row.fork);
  const open = todays.find((row) => row.status !== "over");
  const start = () => openStart(connection, game, title);
  const tried = todays.length > 0 && !open;
  return html(
    "section",
    { class: "daily", "aria-label": "Daily challenge", "data-key": game.name },
    html(
      "div",
      {},
      html("p", { class: "label" }, `Daily challenge · ${calendarDay(day)}`),
      html("h2", {}, title),
      html("p", { class: "faint" }, [game.title, remark].filter(Boolean).join(", "), "."),
      html(
        "div",
        { class: "row wraps" },
        open
          ? button("Carry on with it", () => go(`/${open.table}`), { class: "primary" })
          : button(tried ? "Play it again" : "Play it", start, { class: !tried && "primary" }),
        button("Ladder", () => openLadder(connection, game)),
      ),
    ),
    ladders.length
      ? ladderTable(ladders[0], TOP)
      : html("p", { class: "faint" }, "Nobody is on today's ladder yet."),
  );
}

/** @param {Connection} connection @param {GameInfo} game @param {string} title */
function openStart(connection, game, title) {
  const name = nameField(nameOf(connection.token));
  const key = keyField(connection);
  const company = html(
    "select",
    {},
    html("option", { value: "alone" }, "Alone, in every seat"),
    html("option", { value: "lobby" }, "With friends or bots, from a lobby"),
  );
  const terms = html("p", { class: "faint" }, TERMS);
  const fields = [name.element, key?.element, labelled("How to play", company), terms];
  openForm(title, fields, "Begin", async () => {
    await key?.prove();
    if (name.input.value !== nameOf(connection.token))
      await introduce(connection, name.input.value);
    const options = { mission: "daily" };
    const { table } = await connection.request("create", { game: game.name, options });
    go(`/${table}`, { playAlone: company.value === "alone" });
  });
}
