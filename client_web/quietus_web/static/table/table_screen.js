/** The screen of a table: the game's renderer, and all that every game has around it. */
/** @import {Data} from "../types.js" */
/** @import {Renderer} from "../games/contract.js" */
/** @import {Frame} from "../net/follower.js" */
/** @import {Sitting} from "./table_session.js" */

import { askToPersist } from "../players.js";
import { byId, fill, html, isTyping, shortcutOf } from "../ui/dom.js";
import { announce, complain, toast } from "../ui/notices.js";
import { openRules } from "../ui/rules.js";
import { steady } from "../ui/taps.js";
import { Chat, isChat } from "./panes/chat.js";
import { chime } from "./chime.js";
import { openEnding } from "./ending.js";
import { Extension } from "./playback/timer_extension.js";
import { header, openKeys } from "./header.js";
import { gameLog } from "./panes/log.js";
import { Projector } from "./playback/playback.js";
import { Recollection } from "./panes/feed_history.js";
import { loadFrames, Replay } from "./playback/replay.js";
import { tablePane } from "./panes/seats.js";
import { NARROW, Sidebar } from "./sidebar.js";
import { TurnBar } from "./turn_bar.js";

const RESTORED = "The server's record of this table was restored or edited. Later moves are gone.";

export class Room {
  #header = html("header", { class: "top" });
  #seats = html("div", { class: "seating" });
  /** @type {Replay | undefined} */
  #replay;
  #opening = false;
  /** What the player has been told last. */
  #told = { phase: "", sentence: "", yours: false, seated: false };
  #sitting;
  #renderer;
  #log;
  #chat;
  #past;
  #projector;
  #extension;
  #turn;
  #sidebar;

  /** @param {Sitting} sitting @param {Renderer} renderer @param {AbortSignal} left */
  constructor(sitting, renderer, left) {
    const { follower, status } = sitting;
    this.#sitting = sitting;
    this.#renderer = sitting.renderer = renderer;
    this.#log = gameLog(follower, renderer);
    this.#chat = new Chat(sitting);
    this.#past = new Recollection(follower);
    const draw = () => left.aborted || this.#draw();
    this.#projector = new Projector(this.#present(), renderer, this.#log.tell, draw);
    this.#extension = new Extension(sitting, this.#projector);
    this.#turn = new TurnBar(sitting, this.#projector, renderer);
    const panes = {
      Log: this.#log.feed.element,
      Chat: [this.#chat.feed.element, this.#chat.form],
      Table: this.#seats,
    };
    this.#sidebar = new Sidebar(panes, renderer.panel, left);
    const seen = new IntersectionObserver(() => status.showMenus(!!this.#seats.offsetParent));
    seen.observe(this.#seats);
    const stage = html("main", { class: "stage" }, renderer.element, this.#turn.hints.element);
    const parts = [this.#header, this.#turn.element, stage, this.#sidebar.element];
    byId("screen").replaceChildren(html("div", { class: "room" }, parts));

    status.addEventListener("change", () => this.#drawShell());
    this.#told.seated = sitting.mine().length > 0;
    addEventListener("keydown", (event) => this.#press(event), { signal: left });
    NARROW.addEventListener("change", () => this.#drawShell(), { signal: left });
    const clock = setInterval(() => status.secondsLeft !== undefined && this.#drawBar(), 500);
    left.addEventListener("abort", () => {
      clearInterval(clock);
      seen.disconnect();
      this.#replay?.stop();
      this.#projector.cut(this.#present());
    });
    this.restart();
  }

  /**
   * Starts afresh from the server's present view, and reads up what led to it.
   *
   * @param {"edited" | "restored"} [change] What has become of the record that was shown.
   */
  restart(change) {
    if (change) this.#closeReplay();
    this.#sitting.status.follow();
    this.#past.reload(this.#replay ? [this.#chat.feed] : [this.#chat.feed, this.#log.feed]);
    if (!this.#replay) this.#projector.cut(this.#present());
    if (change !== "restored") return;
    toast(RESTORED);
    this.#log.feed.append({ type: "table", text: RESTORED }, this.#sitting.follower.seq);
  }

  /** The timer may have stood still, and people may have come and gone. */
  rejoined() {
    this.#sitting.status.refresh();
  }

  /** @param {Frame} frame */
  update(frame) {
    for (const event of frame.events) {
      if (event.type === "chat_deleted") this.#past.strike(this.#chat.feed, event.seq);
      if (!isChat(event)) continue;
      this.#chat.feed.append(event, frame.seq);
      if (this.#sidebar.noteChat()) announce(event.text);
      else toast(event.text);
    }
    this.#sitting.status.follow();
    if (!this.#replay) this.#projector.play(frame);
    if (this.#replay || this.#projector.busy) this.#drawShell();
  }

  /** @param {Data} signal */
  signal(signal) {
    if ((signal.kind === "ping" || signal.kind === "pointer") && !this.#replay)
      this.#renderer.signal?.(signal);
    if (signal.kind !== "presence") return;
    this.#sitting.status.refresh();
    // Whoever has gone cannot clear their own pointer.
    for (const player of Object.keys(this.#sitting.table.players))
      if (!signal.online.includes(player))
        this.#renderer.signal?.({ kind: "pointer", player, data: {} });
  }

  /** @returns {Frame} */
  #present() {
    const { seq, view } = this.#sitting.follower;
    return { seq, view, events: [] };
  }

  #draw() {
    const sitting = this.#sitting;
    const { view, seq } = this.#projector.shown;
    sitting.seen = seq;
    const current = !this.#replay && !this.#projector.busy;
    const live = current && view.table.status === "playing" && !view.table.paused;
    this.#renderer.show({
      view,
      seq,
      current,
      live,
      mine: sitting.mine(view),
      host: sitting.host,
      spectator: !sitting.me,
    });
    this.#replay?.draw();
    this.#drawShell();
  }

  #drawShell() {
    const sitting = this.#sitting;
    fill(
      this.#header,
      header(sitting, this.#renderer, () => this.#openReplay(0)),
    );
    steady(this.#seats, tablePane(sitting));
    this.#chat.draw();
    this.#drawBar();
    this.#tellNews();
  }

  #drawBar() {
    this.#extension.follow(this.#projector.busy && !this.#replay);
    this.#turn.draw();
  }

  #tellNews() {
    const sitting = this.#sitting;
    const { table } = sitting;
    const { text, mine } = sitting.status.latest;
    const before = this.#told;
    // The turn may have come round again by the time that the moves have been shown.
    before.yours &&= mine;
    if (this.#projector.busy && !this.#replay) return;
    const seated = sitting.mine().length > 0;
    const yours = mine && table.status !== "lobby";
    this.#told = { phase: table.status, sentence: text, yours, seated: seated || before.seated };
    document.title = `${yours ? "● Your turn · " : ""}${sitting.title} · Quietus`;
    if (text !== before.sentence) announce(text);
    if (yours && !before.yours) chime();
    if (seated && !before.seated) {
      askToPersist();
      if (sitting.atRisk && !this.#seats.offsetParent)
        toast("Keep your seat safe: your recovery link is in the menu.");
    }
    if (table.status === before.phase) return;
    if (table.status === "lobby") this.#sidebar.open("Table");
    else this.#sidebar.rest();
    // A dialog would take the keys from under someone who is typing.
    if (table.status === "over" && !isTyping() && !this.#replay)
      openEnding(sitting, this.#renderer);
  }

  /** @param {number} index Negative counts from the end. */
  async #openReplay(index) {
    if (this.#replay || this.#opening) return;
    this.#opening = true;
    const frames = await loadFrames(this.#sitting.follower).catch(complain);
    this.#opening = false;
    if (!frames?.length) return;
    const leave = () => {
      this.#closeReplay();
      this.restart();
    };
    this.#past.reload([this.#chat.feed]);
    this.#replay = new Replay(frames, this.#projector, this.#log.feed, leave);
    this.#turn.replaying = true;
    this.#turn.element.after(this.#replay.element);
    this.#replay.goTo(index < 0 ? frames.length + index : index);
  }

  #closeReplay() {
    this.#replay?.stop();
    this.#replay?.element.remove();
    this.#replay = undefined;
    this.#turn.replaying = false;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { follower, game } = this.#sitting;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      h: () => this.#turn.askHint(),
      u: () => this.#turn.undo(),
      escape: () => this.#projector.skip(),
      "[": () => (this.#replay ? this.#replay.back() : this.#openReplay(-2)),
      "]": () => this.#replay?.forward(),
      c: () => (this.#sidebar.open("Chat"), this.#chat.input.focus()),
      r: () => openRules(follower.connection, game.name),
      "?": () => openKeys(this.#renderer),
    };
    const action = actions[shortcutOf(event)];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
