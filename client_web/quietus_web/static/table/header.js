/** The table's top bar, and its menu. */
/** @import {Renderer} from "../games/contract.js" */
/** @import {Sitting} from "./sitting.js" */

import { recall, remember } from "../memory.js";
import { openDialog, openForm, openMenu } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openRules } from "../ui/rules.js";
import { chime } from "./chime.js";
import { openDeviceLink, openLinks } from "./links.js";
import { openSettings } from "./settings.js";
import { speedPicker } from "./turn.js";

const KEYS = [
  ["H", "Hint"],
  ["U", "Undo"],
  ["Esc", "Skip what is playing out"],
  ["[ ]", "Replay: a step back, or forward"],
  ["C", "Chat"],
  ["R", "Rules"],
  ["?", "These keys"],
];

/** @param {Sitting} sitting @param {Renderer} renderer @param {() => void} replay */
export function header(sitting, renderer, replay) {
  const { table, game, follower } = sitting;
  /** @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => unknown} run */
  const tool = (name, label, run) =>
    button([icon(name), html("span", {}, label)], run, {
      class: "plain shrinks",
      "data-key": label,
    });
  const seated = !sitting.me && follower.connection.player in table.players;
  return [
    html(
      "a",
      { href: "./", class: "home-link", "aria-label": "Quietus: front page" },
      html("img", { src: "icon.svg", alt: "" }),
    ),
    html(
      "hgroup",
      {},
      html("h1", {}, table.settings.title || game.title),
      !sitting.me && html("p", { class: "label" }, "Watching"),
    ),
    seated && html("a", { class: "button", href: `#/${table.id}` }, "Play"),
    tool("link", "Share", () => openLinks(sitting)),
    tool("book", "Rules", () => openRules(follower.connection, game.name)),
    follower.view.game && tool("replay", "Replay", replay),
    tool("menu", "Menu", () => openTableMenu(sitting, renderer)),
  ];
}

/** @param {Renderer} renderer */
export function openKeys(renderer) {
  const rows = [...(renderer.keys ?? []), ...KEYS].map(([keys, meaning]) => [
    html(
      "dt",
      {},
      keys.split(" ").map((key) => html("kbd", {}, key)),
    ),
    html("dd", {}, meaning),
  ]);
  openDialog("Keys", html("dl", { class: "outline" }, rows));
}

/** @param {Sitting} sitting @param {Renderer} renderer */
function openTableMenu(sitting, renderer) {
  const { table, host, me, follower } = sitting;
  const close = () =>
    openForm(
      "Close the table?",
      html("p", {}, "This ends the game for everyone, for good."),
      "Close the table",
      () => follower.request("close"),
    );
  const leave = () =>
    openForm(
      "Leave the table?",
      html("p", {}, "Your seats become free. You will need the invite to come back."),
      "Leave",
      () => follower.request("remove", { player: me }),
    );
  openMenu("Menu", [
    ["Sound and speed", openPreferences],
    ["Keys", () => openKeys(renderer)],
    !!me && ["Change my name", () => openRename(sitting)],
    !!me && ["Move to another device", () => openDeviceLink(sitting)],
    host && ["Table settings", () => openSettings(sitting)],
    host &&
      table.status === "playing" && [
        table.paused ? "Resume the game" : "Pause the game",
        () => sitting.send("pause", { paused: !table.paused }),
      ],
    host && table.status !== "over" && ["Close the table", close],
    !!me && !host && ["Leave the table", leave],
  ]);
}

function openPreferences() {
  const onchange = () => {
    remember("sound", sound.checked);
    chime();
  };
  const sound = html("input", { type: "checkbox", checked: recall("sound", true), onchange });
  openDialog("Sound and speed", [
    html(
      "div",
      { class: "field switch" },
      html("label", {}, html("span", {}, "Chime when it is my turn"), sound),
    ),
    html(
      "div",
      { class: "field" },
      html("label", {}, html("span", {}, "How fast moves play out"), speedPicker()),
    ),
  ]);
}

/** @param {Sitting} sitting */
function openRename({ table, me, follower }) {
  const input = html("input", { value: table.players[me].name, required: true, autofocus: true });
  openForm(
    "Change my name",
    html("div", { class: "field" }, html("label", {}, html("span", {}, "Your name"), input)),
    "Save",
    async () => {
      await follower.request("rename", { name: input.value });
      remember("name", input.value.trim());
    },
  );
}
