/** The player's record in each game: wins, streak and best scores. */
/** @import {Data, GameInfo} from "../types.js" */

import { go } from "../address.js";
import { button, html } from "../ui/dom.js";
import { figure } from "../ui/wording.js";

const BEST = 3;

/** @param {Record<string, Data>} records @param {GameInfo[]} games */
export function recordSection(records, games) {
  const played = games.filter(({ name }) => records[name]?.played);
  if (!played.length) return undefined;
  /** @param {Data} best */
  const score = ({ score: points, mission, table }) =>
    button(
      [html("strong", {}, figure(points)), html("span", { class: "faint" }, mission)],
      () => go(`/${table}`, { replay: 0 }),
      { class: "plain", title: "Replay this game" },
    );
  /** @param {GameInfo} game */
  const card = ({ name, title }) => {
    const { played: count, won, streak, best_streak: longest, best } = records[name];
    const totals = { Won: `${won} of ${count}`, Streak: streak, "Best streak": longest };
    const total = (/** @type {[string, any]} */ [label, value]) =>
      html("div", {}, html("dt", { class: "label" }, label), html("dd", {}, value));
    return html(
      "li",
      { "data-key": name },
      html("strong", {}, title),
      html("dl", {}, Object.entries(totals).map(total)),
      best.length > 0 && [
        html("h3", { class: "label" }, "Best scores"),
        best.slice(0, BEST).map(score),
      ],
    );
  };
  return html(
    "section",
    { class: "record", "aria-label": "Your record", "data-key": "record" },
    html("h2", { class: "label" }, "Your record"),
    html("ul", {}, played.map(card)),
  );
}
