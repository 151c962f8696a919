/** The forms that change a table. */
/** @import {Option, Settings} from "../types.js" */
/** @import {Sitting} from "./sitting.js" */

import { completeOptions } from "../games/registry.js";
import { openForm } from "../ui/dialogs.js";
import { optionsForm } from "../ui/form.js";
import { duration } from "../ui/wording.js";

/** @type {[string, string][]} */
const TIMES = [30, 60, 120, 300, 900, 3600, 86400, 259200].map((seconds) => [
  String(seconds),
  duration(seconds),
]);

/** @type {Option[]} */
const SETTINGS = [
  { name: "title", label: "Title", help: "", kind: "text" },
  {
    name: "timer",
    label: "Turn timer",
    help: "After this long without a move a bot steps in, until the player takes the seat back.",
    kind: "choice",
    default: 0,
    choices: [["0", "Off"], ...TIMES],
  },
  {
    name: "public",
    label: "Public: listed, and anyone may watch",
    help: "",
    kind: "switch",
    default: false,
  },
  {
    name: "spectator_chat",
    label: "Spectators may chat",
    help: "",
    kind: "switch",
    default: false,
  },
  { name: "bots_wait", label: "Bots let people go first", help: "", kind: "switch", default: true },
  {
    name: "autostart",
    label: "Start once every seat is taken",
    help: "",
    kind: "switch",
    default: false,
  },
];

/** @param {Settings} [current] */
export function settingsForm(current) {
  return optionsForm(SETTINGS, current);
}

/** @param {Sitting} sitting */
export function openSettings({ table, follower }) {
  const form = settingsForm(table.settings);
  openForm("Table settings", form.elements, "Save", async () =>
    follower.request("configure", { settings: await form.changes() }),
  );
}

/** @param {Sitting} sitting */
export function openOptions({ table, game, follower }) {
  const form = optionsForm(game.options, table.options);
  openForm("Game options", form.elements, "Save", async () =>
    follower.request("configure", { options: completeOptions(game.name, await form.changes()) }),
  );
}
