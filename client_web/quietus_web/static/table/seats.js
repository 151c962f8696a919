/** Who plays what, who is here, and how the table is set. */
/** @import {MenuItem} from "../ui/dialogs.js" */
/** @import {Sitting} from "./sitting.js" */

import { openForm, openMenu } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted, duration, titled } from "../ui/wording.js";
import { openOptions, openSettings } from "./settings.js";

/** @param {Sitting} sitting */
export function tablePane(sitting) {
  const { table, follower } = sitting;
  const people = Object.keys(table.players).filter((id) => !isServerBot(id));
  const { spectators } = follower.presence;
  const free = table.roles.filter(
    (role) => !table.seats[role] && !table.role_info[role].restricted,
  );
  return [
    html("h3", { class: "label" }, "Seats"),
    html(
      "ul",
      { class: "seats", "aria-label": "Seats" },
      table.roles.map((role) => seat(sitting, role)),
    ),
    !!sitting.me &&
      table.status === "lobby" &&
      free.length > 1 &&
      button("Take all free seats", () => sitting.send("claim", { roles: free })),
    html("h3", { class: "label" }, "People"),
    html(
      "ul",
      { class: "people", "aria-label": "People" },
      people.map((id) => person(sitting, id)),
    ),
    spectators > 0 && html("p", { class: "faint" }, `${counted(spectators, "spectator")} watching`),
    html("h3", { class: "label" }, "This game"),
    setup(sitting),
  ];
}

/** @param {string | undefined} player */
function isServerBot(player) {
  return !!player?.startsWith("bot:");
}

/** @param {Sitting} sitting @param {string} role */
function seat(sitting, role) {
  const { table, me } = sitting;
  const { label, summary, restricted } = table.role_info[role];
  const [holder, keptFor] = [table.seats[role], table.covered[role]];
  const playing = !!me && table.status !== "over";
  const open = keptFor
    ? keptFor === me
    : (!holder || isServerBot(holder)) && (!restricted || sitting.host);
  const name = holder === me ? "You" : (table.players[holder]?.name ?? "Free");
  const items = playing ? seatMenu(sitting, role, open) : [];
  return html(
    "li",
    { "data-key": role, "aria-label": label, class: holder === me ? "mine" : undefined },
    html(
      "div",
      {},
      html("strong", {}, label),
      html(
        "span",
        { class: holder ? "holder" : "holder faint" },
        name,
        keptFor && `, for ${table.players[keptFor].name}`,
      ),
      table.status === "lobby" && html("small", {}, summary),
    ),
    playing &&
      open &&
      button(keptFor ? "Take back" : "Take", () => sitting.send("claim", { roles: [role] }), {
        "data-key": "take",
      }),
    items.length > 0 &&
      button(icon("more"), () => openMenu(label, items), {
        class: "plain",
        "aria-label": `Hand over ${label}`,
      }),
  );
}

/** @param {Sitting} sitting @param {string} role @param {boolean} open @returns {MenuItem[]} */
function seatMenu(sitting, role, open) {
  const { table, game, me } = sitting;
  const { restricted, bots } = table.role_info[role];
  const holder = table.seats[role];
  const commands = sitting.host || holder === me || open;
  /** @param {string} label @param {string} type @returns {MenuItem} */
  const item = (label, type, fields = {}) => [
    label,
    () => sitting.send(type, { roles: [role], ...fields }),
  ];
  const items = [];
  if (commands && (sitting.host || !restricted)) {
    for (const [player, { name }] of Object.entries(table.players)) {
      if (player !== holder && !isServerBot(player))
        items.push(
          item(player === me ? "Take it yourself" : `Hand to ${name}`, "assign", { player }),
        );
    }
    for (const bot of bots ? new Set([game.default_bot, ...game.bots]) : []) {
      if (holder !== `bot:${bot}`) items.push(item(`Pass to the ${bot} bot`, "seat_bot", { bot }));
    }
  } else if (
    bots &&
    holder &&
    !isServerBot(holder) &&
    sitting.follower.view.waiting.includes(role) &&
    sitting.mine().length
  ) {
    // Whether the host counts as gone is for the server to say.
    items.push(item("Pass to a bot until they are back", "seat_bot"));
  }
  if (commands && holder) items.push(item("Free the seat", "release"));
  return items;
}

/** @param {Sitting} sitting @param {string} player */
function person(sitting, player) {
  const { table, follower, me } = sitting;
  const { name, bot } = table.players[player];
  const online = player === me || follower.presence.online.includes(player);
  const notes = [
    player === me && "you",
    player === table.host && "host",
    bot && "bot",
    online ? "online" : "away",
  ];
  const remove = () =>
    openForm(
      `Remove ${name}?`,
      html("p", {}, "Their seats become free, and the invite link is renewed."),
      "Remove",
      () => follower.request("remove", { player }),
    );
  const manage = () =>
    openMenu(name, [
      ["Make them the host", () => sitting.send("hand_over", { player })],
      ["Remove from the table", remove],
    ]);
  return html(
    "li",
    { "data-key": player },
    html("span", { class: online ? "lamp on" : "lamp" }),
    html(
      "div",
      {},
      html("bdi", {}, name),
      html("span", { class: "holder faint" }, notes.filter(Boolean).join(", ")),
    ),
    sitting.host &&
      player !== me &&
      button(icon("more"), manage, { class: "plain", "aria-label": `Manage ${name}` }),
  );
}

/** @param {Sitting} sitting */
function setup(sitting) {
  const { table, game } = sitting;
  const { timer, public: listed } = table.settings;
  const facts = game.options
    .filter(({ name, kind }) => kind !== "file" && name in table.options)
    .map(({ name, label, choices }) => {
      const value = String(table.options[name]);
      return [label, choices?.find(([key]) => key === value)?.[1] ?? titled(value)];
    });
  facts.push(["Turn timer", timer ? duration(timer) : "Off"], ["Public", listed ? "Yes" : "No"]);
  const configurable = table.status === "lobby" && game.options.length > 0;
  return [
    html(
      "dl",
      { class: "outline" },
      facts.map(([label, value]) => [html("dt", {}, label), html("dd", {}, value)]),
    ),
    sitting.host &&
      html(
        "div",
        { class: "row wraps" },
        configurable && button("Game options", () => openOptions(sitting)),
        button("Table settings", () => openSettings(sitting)),
      ),
  ];
}
