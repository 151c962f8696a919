/** Gets the player to a table, and then hands what happens there to its screen. */
/** @import {GameInfo} from "../types.js" */
/** @import {Child} from "../ui/dom.js" */

import { reroute, tableOf } from "../address.js";
import { loadModule, loadRenderer } from "../renderers/loader.js";
import { calledOf } from "../home/account.js";
import { askName, showNotice } from "../home/entry_screens.js";
import { setState } from "../storage.js";
import { Connection } from "../net/connection.js";
import { Follower } from "../net/follower.js";
import { adopt, nameOf, notePlace, otherPlayers, tokenFor } from "../players.js";
import { closeDialogs } from "../ui/dialogs.js";
import { button, byId, html } from "../ui/dom.js";
import { TableScreen } from "./table_screen.js";
import { TableSession } from "./table_session.js";

/**
 * @typedef {object} Arrival What to do on getting there. It travels in the history's state.
 * @property {boolean} [playAlone] Take the seats, and start.
 * @property {string[]} [seats] Those to take, with bots in the others. By default, all.
 * @property {number} [replay] Open the replay at this update.
 */

/** @param {{code: string} | {table: string}} target @param {AbortSignal} navigated */
export function showTable(target, navigated) {
  const leaving = new AbortController();
  const left = leaving.signal;
  navigated.addEventListener("abort", () => leaving.abort());
  const token = tokenFor(tableOf(target));
  const connection = new Connection(token);
  left.addEventListener("abort", () => connection.close());
  byId("screen").replaceChildren(html("main", { class: "entry faint" }, "Finding the table…"));

  /** @type {TableScreen | undefined} */
  let screen;
  /** @type {Promise<void> | undefined} */
  let entering;

  /** @param {string} why @param {Child} [remedies] */
  const dismiss = (why, remedies) => {
    if (left.aborted) return;
    leaving.abort();
    closeDialogs();
    showNotice(why, remedies);
  };
  connection.onBarred = dismiss;

  const enter = async () => {
    const { id, game, roles, players } = follower.view.table;
    /** @type {Arrival} */
    const { playAlone, seats = roles, replay } = history.state ?? {};
    if (connection.player in players) notePlace(token, players[connection.player].name);
    setState(null, follower.spectator && "code" in target ? `#${target.code}` : `#/${id}`);
    const { games } = await connection.request("games");
    const info = games.find((/** @type {GameInfo} */ each) => each.name === game);
    const module = await loadModule(info);
    if (left.aborted) return;
    const session = new TableSession(follower, info, module, left);
    const renderer = await loadRenderer(info, module, session.api(left));
    const wanted = roles.filter((role) => seats.includes(role));
    if (playAlone && wanted.length && (await session.send("claim", { roles: wanted })))
      await session.send("start", { bots: wanted.length < roles.length });
    if (!left.aborted) screen = new TableScreen(session, renderer, left, replay);
  };

  const follower = new Follower(connection, target, {
    joined() {
      screen?.rejoined();
      entering ??= enter().catch((error) => {
        reportError(error);
        const reload = button("Reload the page", () => location.reload(), { class: "primary" });
        dismiss("This table could not be shown. A part of the page did not load.", reload);
      });
    },
    nameNeeded: () => askName(connection),
    snapshot: (change) => screen?.restart(change),
    update: (frame) => screen?.update(frame),
    signal: (signal) => screen?.signal(signal),
    dismissed: (why) => dismiss(why, !entering && "table" in target && retries(target, token)),
  });
}

/** The table may belong to another player that this browser knows. @param {{table: string}} target @param {string} refused */
function retries({ table }, refused) {
  const known = [{ token: tokenFor(), name: nameOf(tokenFor()) }, ...otherPlayers()];
  return known
    .filter(({ token }) => token !== refused)
    .map((player) =>
      button(`Try as ${calledOf(player)}`, () => {
        adopt(table, player.token);
        reroute();
      }),
    );
}
