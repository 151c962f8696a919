/** The table's top bar. */
/** @import {Renderer} from "../renderers/interface.js" */
/** @import {MenuItem} from "../ui/dialogs.js" */
/** @import {TableSession} from "./table_session.js" */

import { go, homeLink } from "../address.js";
import { button, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openRules } from "../ui/rules.js";
import { openLinks } from "./links.js";
import { openTableMenu } from "./menu.js";
import { NARROW } from "./sidebar.js";

/** @param {TableSession} session @param {Renderer} renderer @param {{replay: () => void, undoTurn: () => void}} actions */
export function header(session, renderer, { replay, undoTurn }) {
  const { table, game, follower } = session;
  /** @type {[Parameters<typeof icon>[0], ...MenuItem][]} */
  const tools = [
    ["link", "Share", () => openLinks(session)],
    ["book", "Rules", () => openRules(follower.connection, game.name)],
  ];
  if (follower.view.game) tools.push(["replay", "Replay", replay]);
  const seated = !session.me && follower.connection.player in table.players;
  /** A small screen shows only the menu, which then holds the rest. @type {MenuItem[]} */
  const folded = tools.map(([, label, run]) => [label, run]);
  folded.push(["Front page", () => go("")]);
  if (seated) folded.unshift(["Play", () => go(`/${table.id}`)]);
  /** @returns {MenuItem[]} */
  const undoing = () => (session.mayUndo ? [["Undo my whole turn", undoTurn]] : []);
  tools.push([
    "menu",
    "Menu",
    () => openTableMenu(session, renderer, [...undoing(), ...(NARROW.matches ? folded : [])]),
  ]);
  return [
    homeLink(
      { class: "home-link", "aria-label": "Quietus: front page" },
      html("img", { src: "icon.svg", alt: "" }),
    ),
    html(
      "hgroup",
      {},
      html("h1", {}, session.title),
      !session.me && html("p", { class: "label" }, "Watching"),
    ),
    seated && html("a", { class: "button", href: `#/${table.id}` }, "Play"),
    ...tools.map(([name, label, run]) =>
      button([icon(name), html("span", {}, label)], run, {
        class: `plain shrinks${name === "menu" && session.atRisk ? " reminds" : ""}`,
        "data-key": label,
      }),
    ),
  ];
}
