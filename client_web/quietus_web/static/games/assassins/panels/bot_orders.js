/** What stands in place of the orders while a bot is being given one, and a bot's line on its card. */
/** @import {Bots} from "../input/bots.js" */
/** @import {Game} from "../data.js" */
/** @import {Screen} from "../screen.js" */

import { button, html } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { isSecondTap } from "../../../ui/taps.js";
import { titled } from "../../../ui/wording.js";
import { nameOf } from "../data.js";
import { instruct, orderWords, PLAIN_ORDERS } from "../input/bots.js";

/** A bot's standing order, and what it means to do. @param {Game} game @param {Bots} bots @param {string} role */
export function intentLine(game, bots, role) {
  const [intent, order] = [bots.intents[role], bots.orderOf(role)];
  if (!game.figures[role] || !(intent || order)) return undefined;
  const words = order && orderWords(game, order);
  return html(
    "span",
    { class: intent?.obeys === false ? "intent balks" : "intent", title: intent?.text },
    words && html("b", {}, words[0].toUpperCase() + words.slice(1)),
    " ",
    html("span", {}, intent?.text),
  );
}

/** @param {Screen} screen @param {string} role */
export function botOrders(screen, role) {
  const { game, bots } = screen;
  const standing = bots.orderOf(role) ?? "free";
  const other = screen.board.name === "temple" ? "sanctum" : "temple";
  return [
    html(
      "p",
      { class: "addressing" },
      html("strong", {}, `Order ${nameOf(game, role)}:`),
      " pick a square, a teammate or a renegade. ",
      intentLine(game, bots, role),
    ),
    html(
      "div",
      { class: "row ends" },
      PLAIN_ORDERS.map(({ order, words }) =>
        button(titled(order), () => isSecondTap() || instruct(screen, order), {
          "data-key": order,
          "aria-pressed": order === standing,
          title: `Tell the bot to ${words}`,
        }),
      ),
      button(titled(other), () => screen.turnTo(other), {
        class: "other-board",
        "data-key": "board",
      }),
      button(icon("close"), () => screen.cancel(), {
        "data-key": "cancel",
        "aria-label": "Cancel",
        title: "Give no order",
      }),
    ),
  ];
}
