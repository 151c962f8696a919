/** Gets the player to a table, and then hands what happens there to its room. */
/** @import {GameInfo} from "../types.js" */

import { loadRenderer } from "../games/registry.js";
import { showNotice } from "../home/door.js";
import { adopt, tokenFor } from "../memory.js";
import { Connection } from "../net/connection.js";
import { Follower } from "../net/follower.js";
import { byId, html } from "../ui/dom.js";
import { Room } from "./room.js";
import { Sitting } from "./sitting.js";

/**
 * @param {{code: string} | {table: string}} target @param {AbortSignal} navigated
 * @param {string} [token] From a device link.
 */
export function showTable(target, navigated, token) {
  const dismissal = new AbortController();
  const left = AbortSignal.any([navigated, dismissal.signal]);
  // A code starts with the id of its table.
  const connection = new Connection(
    token ?? tokenFor("table" in target ? target.table : target.code.slice(0, 12)),
  );
  left.addEventListener("abort", () => connection.close());
  byId("screen").replaceChildren(html("main", { class: "door faint" }, "Finding the table…"));

  /** @type {Room | undefined} */
  let room;
  /** @type {Promise<void> | undefined} */
  let entering;

  /** @param {string} why */
  const dismissed = (why) => {
    dismissal.abort();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    showNotice(why);
  };

  const enter = async () => {
    const { id, game, roles } = follower.view.table;
    const alone = history.state?.playAlone;
    if (token && !follower.spectator) adopt(id, token);
    history.replaceState(
      null,
      "",
      follower.spectator && "code" in target ? `#${target.code}` : `#/${id}`,
    );
    const [{ games }, createRenderer] = await Promise.all([
      connection.request("games"),
      loadRenderer(game),
    ]);
    const sitting = new Sitting(
      follower,
      games.find((/** @type {GameInfo} */ each) => each.name === game),
    );
    if (alone && (await sitting.send("claim", { roles }))) await sitting.send("start");
    if (!left.aborted) room = new Room(sitting, createRenderer(sitting.stage(left)), left);
  };

  const follower = new Follower(connection, target, {
    joined() {
      entering ??= enter().catch((error) => {
        reportError(error);
        if (!left.aborted)
          dismissed("This table could not be shown. Reload the page to try again.");
      });
    },
    snapshot: () => room?.restart(),
    update: (frame) => room?.update(frame),
    signal: (signal) => room?.signal(signal),
    dismissed,
  });
}
