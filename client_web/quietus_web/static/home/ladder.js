/** The ladders of a game's daily challenge, day by day. */
/** @import {Data, GameInfo} from "../types.js" */
/** @import {Connection} from "../net/connection.js" */

import { openDialog } from "../ui/dialogs.js";
import { button, fill, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { messageOf } from "../ui/notices.js";
import { calendarDay, counted, figure, listed, titled } from "../ui/wording.js";

const DAY = 86_400_000;

/** @param {Data} row */
function helpOf({ bots, hints }) {
  return [bots && counted(bots, "bot"), hints && "hints"].filter(Boolean);
}

/** With `most`, only the top of it and the player's own row. @param {Data} ladder */
export function ladderTable({ mission, rows }, most = Infinity) {
  /** @param {Data} row */
  const line = (row) =>
    html(
      "tr",
      { class: row.mine && "mine" },
      html("td", {}, row.rank),
      html(
        "th",
        { scope: "row" },
        html("bdi", {}, listed(row.names)),
        row.mine && " (you)",
        html("small", {}, [titled(row.result), ...helpOf(row)].join(" · ")),
      ),
      html("td", {}, figure(row.score)),
    );
  const shown = rows.filter(
    (/** @type {Data} */ row, /** @type {number} */ index) => index < most || row.mine,
  );
  return html(
    "table",
    { class: "scores ladder" },
    html("caption", { class: "label" }, mission),
    html("tbody", {}, shown.map(line)),
  );
}

/** @param {string} day @param {number} by */
function shifted(day, by) {
  return new Date(Date.parse(day) + by * DAY).toISOString().slice(0, 10);
}

/** @param {Connection} connection @param {GameInfo} game @param {string} [first] By default, today. */
export async function openLadder(connection, game, first) {
  const content = html("div", { class: "ladders" }, html("p", { class: "faint" }, "Loading…"));
  openDialog(`${game.title}: the daily ladder`, content);
  /** @param {string} [wanted] */
  const show = async (wanted) => {
    try {
      draw(await connection.request("ladder", { game: game.name, day: wanted }));
    } catch (error) {
      fill(content, html("p", { class: "problem", role: "alert" }, messageOf(error)));
    }
  };
  /** @param {Data} reply */
  const draw = ({ day, today, ladders }) =>
    fill(
      content,
      html(
        "nav",
        { class: "row", "aria-label": "Days" },
        button(icon("back"), () => show(shifted(day, -1)), { "aria-label": "The day before" }),
        html("strong", {}, day === today ? `Today, ${calendarDay(day)}` : calendarDay(day)),
        button(icon("forward"), () => show(shifted(day, 1)), {
          "aria-label": "The day after",
          disabled: day >= today,
        }),
      ),
      ladders.length
        ? ladders.map((/** @type {Data} */ ladder) => ladderTable(ladder))
        : html("p", { class: "faint" }, "Nobody has entered a result for this day."),
    );
  await show(first);
}
