/** The table's top bar, and its menu. */
/** @import {Renderer} from "../games/contract.js" */
/** @import {MenuItem} from "../ui/dialogs.js" */
/** @import {Sitting} from "./table_session.js" */

import { go, homeLink } from "../address.js";
import { calledOf, openErasure, openRecovery, switchTo } from "../home/account.js";
import { nameField } from "../home/entry_screens.js";
import { otherPlayers, setName } from "../players.js";
import { openDialog, openForm, openMenu } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openRules } from "../ui/rules.js";
import { openDeviceLink, openLinks } from "./links.js";
import { offerItem } from "./offers.js";
import { openPreferences } from "./preferences.js";
import { openSettings } from "./settings.js";
import { NARROW } from "./sidebar.js";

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
  /** @type {[Parameters<typeof icon>[0], ...MenuItem][]} */
  const tools = [
    ["link", "Share", () => openLinks(sitting)],
    ["book", "Rules", () => openRules(follower.connection, game.name)],
  ];
  if (follower.view.game) tools.push(["replay", "Replay", replay]);
  const seated = !sitting.me && follower.connection.player in table.players;
  /** A small screen shows only the menu, which then holds the rest. @type {MenuItem[]} */
  const folded = tools.map(([, label, run]) => [label, run]);
  folded.push(["Front page", () => go("")]);
  if (seated) folded.unshift(["Play", () => go(`/${table.id}`)]);
  tools.push([
    "menu",
    "Menu",
    () => openTableMenu(sitting, renderer, NARROW.matches ? folded : []),
  ]);
  return [
    homeLink(
      { class: "home-link", "aria-label": "Quietus: front page" },
      html("img", { src: "icon.svg", alt: "" }),
    ),
    html(
      "hgroup",
      {},
      html("h1", {}, sitting.title),
      !sitting.me && html("p", { class: "label" }, "Watching"),
    ),
    seated && html("a", { class: "button", href: `#/${table.id}` }, "Play"),
    ...tools.map(([name, label, run]) =>
      button([icon(name), html("span", {}, label)], run, {
        class: `plain shrinks${name === "menu" && sitting.atRisk ? " reminds" : ""}`,
        "data-key": label,
      }),
    ),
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

/** @param {Sitting} sitting @param {Renderer} renderer @param {MenuItem[]} first */
async function openTableMenu(sitting, renderer, first) {
  const offers = await sitting.status.tableOffers();
  const { host, me, follower } = sitting;
  const { connection } = follower;
  /** @type {MenuItem} */
  const recovery = [
    "Recovery link",
    () => openRecovery(connection.token, () => sitting.status.refresh()),
  ];
  openMenu(sitting.title, [
    sitting.atRisk && recovery,
    ...first,
    ["Sound and speed", openPreferences],
    ["Keys", () => openKeys(renderer)],
    !!me && ["Change my name", () => openRename(sitting)],
    !!me && ["Move to another device", () => openDeviceLink(sitting)],
    !!me && !sitting.atRisk && recovery,
    ...otherPlayers()
      .filter(({ token }) => token !== connection.token)
      .map(
        (other) =>
          /** @type {MenuItem} */ ([`Switch to ${calledOf(other)}`, () => switchTo(other)]),
      ),
    host && ["Table settings", () => openSettings(sitting)],
    // Links are renewed where they are shared.
    ...offers.filter(({ kind }) => kind !== "renew").map((offer) => offerItem(sitting, offer)),
    !!me && ["Erase me from this server", () => openErasure(connection.token)],
  ]);
}

/** @param {Sitting} sitting */
function openRename({ table, me, follower }) {
  const { input, element } = nameField(table.players[me].name);
  input.autofocus = true;
  openForm("Change my name", element, "Save", async () => {
    await follower.request("rename", { name: input.value });
    setName(follower.connection.token, input.value.trim());
  });
}
