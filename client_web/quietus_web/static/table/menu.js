/** The table's menu. */
/** @import {Renderer} from "../renderers/interface.js" */
/** @import {MenuItem} from "../ui/dialogs.js" */
/** @import {TableSession} from "./table_session.js" */

import { calledOf, openErasure, openRecovery, switchTo } from "../home/account.js";
import { nameField } from "../home/entry_screens.js";
import { otherPlayers, setName } from "../players.js";
import { openForm, openMenu } from "../ui/dialogs.js";
import { complain } from "../ui/notices.js";
import { exportGame } from "./export.js";
import { openKeys } from "./key_legend.js";
import { openDeviceLink } from "./links.js";
import { offerItem } from "./offers.js";
import { openPreferences } from "./preferences.js";
import { openSettings } from "./settings.js";

/** @param {TableSession} session @param {Renderer} renderer @param {MenuItem[]} first */
export async function openTableMenu(session, renderer, first) {
  const offers = await session.status.tableOffers();
  const { host, me, follower } = session;
  const { connection } = follower;
  /** @type {MenuItem} */
  const recovery = [
    "Recovery link",
    () => openRecovery(connection.token, () => session.status.refresh()),
  ];
  const { id: table, game } = session.table;
  const save = () =>
    exportGame(connection.token, { table, game, watch: follower.links.watch }).catch(complain);
  openMenu(session.title, [
    session.atRisk && recovery,
    ...first,
    !!follower.view.game && ["Export the game", save],
    ["Sound and speed", openPreferences],
    ["Keys", () => openKeys(renderer)],
    !!me && ["Change my name", () => openRename(session)],
    !!me && ["Move to another device", () => openDeviceLink(session)],
    !!me && !session.atRisk && recovery,
    ...otherPlayers()
      .filter(({ token }) => token !== connection.token)
      .map(
        (other) =>
          /** @type {MenuItem} */ ([`Switch to ${calledOf(other)}`, () => switchTo(other)]),
      ),
    host && ["Table settings", () => openSettings(session)],
    // Links are renewed where they are shared.
    ...offers.filter(({ kind }) => kind !== "renew").map((offer) => offerItem(session, offer)),
    !!me && ["Erase me from this server", () => openErasure(connection.token)],
  ]);
}

/** @param {TableSession} session */
function openRename({ table, me, follower }) {
  const { input, element } = nameField(table.players[me].name);
  input.autofocus = true;
  openForm("Change my name", element, "Save", async () => {
    await follower.request("rename", { name: input.value });
    setName(follower.connection.token, input.value.trim());
  });
}
