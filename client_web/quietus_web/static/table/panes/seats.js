/** Who plays what, who is here, and how the table is set. */
/** @import {Data, Option} from "../../types.js" */
/** @import {TableSession} from "../table_session.js" */

import { openRecovery, recoveryAdvice } from "../../home/account.js";
import { openMenu } from "../../ui/dialogs.js";
import { button, html } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { counted, exactDuration, settingOf } from "../../ui/wording.js";
import { offerButton, offerItem, seatItems } from "../offers.js";
import { openOptions, openSettings } from "../settings.js";

/** The offers that stand beside a seat, and their short labels. @type {Record<string, string>} */
const AT_HAND = { claim: "Take", take_back: "Take back", configure: "Set up" };

/** @param {TableSession} session */
export function tablePane(session) {
  const { table, follower } = session;
  const people = Object.keys(table.players).filter((id) => !isServerBot(id));
  const { spectators } = follower.presence;
  const takeAll = session.status.menus.table?.find(({ kind }) => kind === "claim");
  return [
    html("h3", { class: "label" }, "Seats"),
    html(
      "ul",
      { class: "seats", "aria-label": "Seats" },
      table.roles.map((role) => seat(session, role)),
    ),
    takeAll && offerButton(session, takeAll, false),
    recoveryCard(session),
    html("h3", { class: "label" }, "People"),
    html(
      "ul",
      { class: "people", "aria-label": "People" },
      people.map((id) => person(session, id)),
    ),
    spectators > 0 && html("p", { class: "faint" }, `${counted(spectators, "spectator")} watching`),
    html("h3", { class: "label" }, "This game"),
    setup(session),
  ];
}

/** @param {string | undefined} player */
function isServerBot(player) {
  return !!player?.startsWith("bot:");
}

/** Stays from when the player sits down until they have taken their link. @param {TableSession} session */
function recoveryCard(session) {
  const { token } = session.follower.connection;
  if (!session.atRisk) return undefined;
  return html(
    "section",
    { class: "recovery", "aria-label": "Keep your seat" },
    html("p", {}, recoveryAdvice()),
    button("Get my recovery link", () => openRecovery(token, () => session.status.refresh())),
  );
}

/** @param {TableSession} session @param {string} role */
function holderOf({ table, me, follower }, role) {
  const [holder, keptFor] = [table.seats[role], table.covered[role]];
  const nameOf = (/** @type {string} */ id) => table.players[id]?.name ?? "someone who has left";
  if (table.role_info[role].served && (!holder || isServerBot(holder))) return "Run by the server";
  const optional = table.status === "lobby" && table.role_info[role].optional;
  if (!holder) return optional ? "Free, may stay empty" : "Free";
  if (keptFor) return `${nameOf(holder)}, for ${keptFor === me ? "you" : nameOf(keptFor)}`;
  if (holder === me) return "You";
  const away = !isServerBot(holder) && !follower.presence.online.includes(holder);
  return away ? `${nameOf(holder)}, away` : nameOf(holder);
}

/** @param {TableSession} session @param {string} role */
function seat(session, role) {
  const { table, me } = session;
  const { label, summary, options = [] } = table.role_info[role];
  const holder = table.seats[role];
  const offers = session.status.menus.seats?.[role] ?? [];
  // On one's own seat, or a bot's, setting it up comes before taking it.
  const take =
    (holder && offers.find(({ kind }) => kind === "configure")) ||
    offers.find(({ kind }) => kind in AT_HAND);
  const own = factsOf(options, table.role_options?.[role] ?? {});
  const items = seatItems(
    session,
    offers.filter((offer) => offer !== take),
  );
  return html(
    "li",
    { "data-key": role, "aria-label": label, class: holder === me ? "mine" : undefined },
    html(
      "div",
      {},
      html("strong", {}, label),
      html("span", { class: holder ? "holder" : "holder faint" }, holderOf(session, role)),
      table.status === "lobby" && summary && html("small", {}, summary),
      own.map(([name, value]) => html("small", {}, `${name}: ${value}`)),
    ),
    take && offerButton(session, take, false, AT_HAND[take.kind]),
    items.length > 0 &&
      button(icon("more"), () => openMenu(label, items), {
        class: "plain",
        "aria-label": `Hand over ${label}`,
      }),
  );
}

/** @param {TableSession} session @param {string} player */
function person(session, player) {
  const { table, follower, me } = session;
  const { name, bot } = table.players[player];
  const online = player === me || follower.presence.online.includes(player);
  const notes = [
    player === me && "you",
    player === table.host && "host",
    bot && "bot",
    online ? "online" : "away",
  ];
  const offers = session.status.menus.players?.[player] ?? [];
  const items = offers.map((offer) => offerItem(session, offer));
  return html(
    "li",
    { "data-key": player },
    html("span", { class: online ? "presence on" : "presence" }),
    html(
      "div",
      {},
      html("bdi", {}, name),
      html("span", { class: "holder faint" }, notes.filter(Boolean).join(", ")),
    ),
    items.length > 0 &&
      button(icon("more"), () => openMenu(name, items), {
        class: "plain",
        "aria-label": `Manage ${name}`,
      }),
  );
}

/** The options that everyone may read, as labels and values in words. @param {Option[]} fields @param {Data} values */
function factsOf(fields, values) {
  return fields
    .filter(({ name, kind, secret }) => kind !== "file" && !secret && (values[name] ?? "") !== "")
    .filter(({ name, kind }) => kind === "several" || typeof values[name] !== "object")
    .map(({ name, label, kind, choices }) => [
      label,
      kind === "text" ? values[name] : settingOf(values[name], choices),
    ]);
}

/** @param {TableSession} session */
function setup(session) {
  const { table, game } = session;
  const { timer, public: listed } = table.settings;
  const options = session.module.shownOptions?.(table.options) ?? table.options;
  const facts = factsOf(game.options, options);
  facts.push(["Turn timer", exactDuration(timer) || "Off"], ["Public", listed ? "Yes" : "No"]);
  const configurable = table.status === "lobby" && game.options.length > 0;
  return [
    html(
      "dl",
      { class: "outline" },
      facts.map(([label, value]) => [html("dt", {}, label), html("dd", {}, value)]),
    ),
    session.host &&
      html(
        "div",
        { class: "row wraps" },
        configurable && button("Game options", () => openOptions(session)),
        button("Table settings", () => openSettings(session)),
      ),
  ];
}
