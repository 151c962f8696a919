/** Tells the player when their turn comes, and when the game starts or ends. */
/** @import {Renderer} from "../renderers/interface.js" */
/** @import {Sidebar} from "./sidebar.js" */
/** @import {TableSession} from "./table_session.js" */

import { askToPersist } from "../players.js";
import { isTyping } from "../ui/keyboard.js";
import { announce, toast } from "../ui/notices.js";
import { chime } from "./chime.js";
import { openEnding } from "./ending.js";
import { NARROW } from "./sidebar.js";

export class Notifications {
  /** What the player has been told last. */
  #told;
  #session;
  #renderer;
  #sidebar;

  /** @param {TableSession} session @param {Renderer} renderer @param {Sidebar} sidebar */
  constructor(session, renderer, sidebar) {
    this.#session = session;
    this.#renderer = renderer;
    this.#sidebar = sidebar;
    this.#told = { phase: "", sentence: "", yours: false, seated: session.mine().length > 0 };
  }

  /** @param {{playing: boolean, replaying: boolean, seatsShown: boolean}} screen What it shows. */
  follow({ playing, replaying, seatsShown }) {
    const session = this.#session;
    const { table } = session;
    const { text, mine } = session.status.latest;
    const before = this.#told;
    // The turn may have come round again by the time that the moves have been shown.
    before.yours &&= mine;
    if (playing) return;
    const seated = session.mine().length > 0;
    const yours = mine && table.status !== "lobby";
    this.#told = { phase: table.status, sentence: text, yours, seated: seated || before.seated };
    document.title = `${yours ? "● Your turn · " : ""}${session.title} · Quietus`;
    if (text !== before.sentence) announce(text);
    if (yours && !before.yours) chime();
    if (seated && !before.seated) {
      askToPersist();
      if (session.atRisk && !seatsShown)
        toast("Keep your seat safe: your recovery link is in the menu.");
    }
    if (table.status === before.phase) return;
    const covers = NARROW.matches && this.#renderer.seatsPlayers;
    if (table.status === "lobby" && !covers) this.#sidebar.open("Table");
    else this.#sidebar.rest();
    // A dialog would take the keys from under someone who is typing.
    if (table.status === "over" && !isTyping() && !replaying) openEnding(session, this.#renderer);
  }
}
