/** A game on the front page, and the form that opens a table of it. */
/** @import {GameInfo} from "../types.js" */
/** @import {Connection} from "../net/connection.js" */
/** @import {GameModule} from "../renderers/interface.js" */

import { go } from "../address.js";
import { nameOf } from "../players.js";
import { fileOf } from "../renderers/loader.js";
import { settingsForm } from "../table/settings.js";
import { openForm } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { optionsForm } from "../ui/form.js";
import { complain } from "../ui/notices.js";
import { openRules } from "../ui/rules.js";
import { keyField } from "./club_key.js";
import { introduce, nameField } from "./entry_screens.js";

/** @param {Connection} connection @param {GameInfo} game @param {GameModule} module */
export function gameCard(connection, game, module) {
  const { tutorial, cover } = module;
  const begin = async () => {
    const { table } = await connection.request("create", { game: game.name, options: tutorial });
    go(`/${table}`, { playAlone: true });
  };
  /** @param {{currentTarget: HTMLButtonElement}} event */
  const learn = async ({ currentTarget: control }) => {
    const key = keyField(connection);
    if (key) return openForm("Learn to play", key.element, "Begin", () => key.prove().then(begin));
    control.disabled = true;
    await begin().catch(complain);
    control.disabled = false;
  };
  return html(
    "article",
    { class: cover ? "game covered" : "game", "aria-label": game.title },
    cover && html("img", { src: fileOf(game, cover), alt: "" }),
    html("h2", {}, game.title),
    html("p", {}, game.summary),
    html(
      "div",
      { class: "row" },
      button("New table", () => openCreation(connection, game, module), { class: "primary" }),
      tutorial && button("Learn to play", learn),
      button("Rules", () => openRules(connection, game.name), { class: "plain" }),
    ),
  );
}

/** @param {Connection} connection @param {GameInfo} game @param {GameModule} module */
function openCreation(connection, game, module) {
  const name = nameField(nameOf(connection.token));
  const key = keyField(connection);
  const { lobbyOptions } = module;
  const options = optionsForm(game.options.filter((each) => !lobbyOptions?.includes(each.name)));
  const settings = settingsForm(connection);
  const more = html("details", {}, html("summary", {}, "Table settings"), settings.elements);
  const own = lobbyOptions
    ? html("details", {}, html("summary", {}, "Game options"), options.elements)
    : options.elements;
  const fields = [name.element, key?.element, own, more];
  openForm(game.title, fields, "Open the table", async () => {
    await key?.prove();
    if (name.input.value !== nameOf(connection.token))
      await introduce(connection, name.input.value);
    const chosen = await options.changes();
    const { table } = await connection.request("create", {
      game: game.name,
      options: module.completeOptions?.(chosen) ?? chosen,
      settings: await settings.changes(),
    });
    go(`/${table}`);
  });
}
