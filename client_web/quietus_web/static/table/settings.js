/** The forms that change a table. */
/** @import {Data, Offer, Option, Settings} from "../types.js" */
/** @import {Connection} from "../net/connection.js" */
/** @import {TableSession} from "./table_session.js" */

import { openDialog, openForm } from "../ui/dialogs.js";
import { optionsForm } from "../ui/form.js";
import { exactDuration } from "../ui/wording.js";

const TIMES = [0, 30, 60, 120, 300, 900, 3600, 86400, 259200];

/** @type {Option[]} */
const SETTINGS = [
  { name: "title", label: "Title", help: "", kind: "text" },
  {
    name: "timer",
    label: "Turn timer",
    help: "After this long without a move a bot covers the seat, until its player takes it back. With nobody else here, the table waits.",
    kind: "choice",
    default: 0,
  },
  {
    name: "public",
    label: "Public: listed, and anyone may watch",
    help: "",
    kind: "flag",
    default: false,
  },
  {
    name: "spectator_chat",
    label: "Spectators may chat",
    help: "",
    kind: "flag",
    default: false,
  },
  { name: "bots_wait", label: "Bots let people go first", help: "", kind: "flag", default: true },
  {
    name: "autostart",
    label: "Start once every seat is taken",
    help: "",
    kind: "flag",
    default: false,
  },
];

/** @param {Connection} connection @param {Settings} [current] */
export function settingsForm({ greeting }, current) {
  const listable = greeting.public_tables !== false || current?.public;
  const timer = current?.timer ?? 0;
  /** @type {[string, string][]} */
  const times = [...new Set([...TIMES, timer])]
    .sort((a, b) => a - b)
    .map((seconds) => [String(seconds), exactDuration(seconds) || "Off"]);
  const fields = SETTINGS.filter(({ name }) => name !== "public" || listable).map((field) =>
    field.name === "timer" ? { ...field, choices: times } : field,
  );
  return optionsForm(fields, current);
}

/** @param {TableSession} session */
export function openSettings({ table, follower }) {
  const form = settingsForm(follower.connection, table.settings);
  openForm("Table settings", form.elements, "Save", async () =>
    follower.request("configure", { settings: await form.changes() }),
  );
}

/** @param {TableSession} session */
export function openOptions({ table, game, module, follower }) {
  const form = optionsForm(game.options, table.options);
  openForm("Game options", form.elements, "Save", async () => {
    const chosen = await form.changes();
    await follower.request("configure", { options: module.completeOptions?.(chosen) ?? chosen });
  });
}

/** A role's own options, in the game's picker or else in a plain form. @param {TableSession} session @param {Offer} offer */
export function openRoleOptions(session, { label, request: { role } }) {
  const { table, follower, renderer } = session;
  const fields = table.role_info[role].options ?? [];
  const values = table.role_options?.[role] ?? {};
  /** @param {Data} options */
  const save = async (options) => {
    const saved = !!(await session.send("configure", { role, options }));
    if (saved) dialog.close();
    return saved;
  };
  const picker = renderer?.rolePicker?.({ role, fields, values, view: follower.view, save });
  const form = optionsForm(fields, values);
  const submit = async () => follower.request("configure", { role, options: await form.changes() });
  const dialog = picker
    ? openDialog(label, picker, "picker")
    : openForm(label, form.elements, "Save", submit);
}
