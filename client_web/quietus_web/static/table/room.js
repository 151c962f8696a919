/** The screen of a table: the game's renderer, and all that every game has around it. */
/** @import {Data, GameEvent, View} from "../types.js" */
/** @import {Renderer} from "../games/contract.js" */
/** @import {Frame} from "../net/follower.js" */
/** @import {Sitting} from "./sitting.js" */

import { byId, fill, html, isShortcut } from "../ui/dom.js";
import { announce, complain, toast } from "../ui/notices.js";
import { openRules } from "../ui/rules.js";
import { chime } from "./chime.js";
import { openEnding } from "./ending.js";
import { chatForm, Feed, isChat, isPlay } from "./feed.js";
import { header, openKeys } from "./header.js";
import { Projector } from "./projector.js";
import { loadFrames, Replay } from "./replay.js";
import { tablePane } from "./seats.js";
import { Sidebar } from "./sidebar.js";
import { statusOf, TurnBar } from "./turn.js";

/** How many updates back the log and the chat reach after a reload. */
const RECALLED = 1000;

export class Room {
  #header = html("header", { class: "top" });
  #seats = html("div", { class: "seating" });
  #log = new Feed("Log");
  #chat = new Feed("Chat");
  /** @type {Replay | undefined} */
  #replay;
  #opening = false;
  #restarts = 0;
  /** What the player has been told last. */
  #told = { status: "", sentence: "", yours: false };
  #sitting;
  #renderer;
  #projector;
  #turn;
  #chatForm;
  #sidebar;

  /** @param {Sitting} sitting @param {Renderer} renderer @param {AbortSignal} left */
  constructor(sitting, renderer, left) {
    this.#sitting = sitting;
    this.#renderer = renderer;
    const tell = (/** @type {GameEvent} */ event, /** @type {number} */ seq) => {
      if (!isPlay(event)) return;
      this.#log.add(event, seq);
      announce(event.text);
    };
    this.#projector = new Projector(
      this.#present(),
      renderer,
      tell,
      () => left.aborted || this.#draw(),
    );
    this.#turn = new TurnBar(sitting, this.#projector, renderer);
    this.#chatForm = chatForm(sitting);
    const panes = {
      Log: this.#log.element,
      Chat: [this.#chat.element, this.#chatForm.element],
      Table: this.#seats,
    };
    this.#sidebar = new Sidebar(panes, renderer.panel, left);
    const stage = html("main", { class: "stage" }, renderer.element, this.#turn.advice);
    byId("screen").replaceChildren(
      html(
        "div",
        { class: "room" },
        this.#header,
        this.#turn.element,
        stage,
        this.#sidebar.element,
      ),
    );

    addEventListener("keydown", (event) => isShortcut(event) && this.#press(event), {
      signal: left,
    });
    const clock = setInterval(() => sitting.follower.view.deadline && this.#turn.draw(), 1000);
    left.addEventListener("abort", () => {
      clearInterval(clock);
      this.#replay?.stop();
      this.#projector.cut(this.#present());
    });
    this.restart();
  }

  /** Starts afresh from the server's present view, and reads up what led to it. */
  async restart() {
    const { follower } = this.#sitting;
    const restart = ++this.#restarts;
    this.#chat.clear();
    if (!this.#replay) {
      this.#log.clear();
      this.#projector.cut(this.#present());
    }
    const updates = await follower
      .history(Math.max(0, follower.seq - RECALLED), follower.seq)
      .catch(complain);
    if (!updates || restart !== this.#restarts) return;
    this.#chat.addAll(updates, isChat);
    if (!this.#replay) this.#log.addAll(updates, isPlay);
  }

  /** @param {Frame} frame */
  update(frame) {
    for (const event of frame.events.filter(isChat)) {
      this.#chat.add(event, frame.seq);
      if (this.#sidebar.noteChat()) announce(event.text);
      else toast(event.text);
    }
    // The turn may have come round again by the time that this frame has been shown.
    if (!this.#sitting.awaited(frame.view).length) this.#told.yours = false;
    if (!this.#replay) this.#projector.play(frame);
    if (this.#replay || this.#projector.busy) this.#drawTable();
    if (!this.#replay && this.#projector.busy) this.#turn.draw();
  }

  /** @param {Data} signal */
  signal(signal) {
    if (signal.kind === "presence") this.#drawTable();
    else if ((signal.kind === "ping" || signal.kind === "pointer") && !this.#replay)
      this.#renderer.signal?.(signal);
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
    (this.#replay ?? this.#turn).draw();
    this.#drawTable();
    if (current) this.#tellNews(view);
  }

  #drawTable() {
    fill(
      this.#header,
      header(this.#sitting, this.#renderer, () => this.#openReplay(0)),
    );
    fill(this.#seats, tablePane(this.#sitting));
    this.#chatForm.draw();
  }

  /** @param {View} view */
  #tellNews(view) {
    const sitting = this.#sitting;
    const before = this.#told;
    const now = {
      status: view.table.status,
      sentence: statusOf(sitting, view),
      yours: sitting.awaited(view).length > 0,
    };
    this.#told = now;
    document.title = `${now.yours ? "● Your turn · " : ""}${view.table.settings.title || sitting.game.title} · Quietus`;
    if (now.sentence !== before.sentence) announce(now.sentence);
    if (now.yours && !before.yours) chime();
    if (now.status === before.status) return;
    if (now.status === "lobby") this.#sidebar.open("Table");
    else this.#sidebar.rest();
    if (now.status === "over") openEnding(sitting, this.#renderer);
  }

  /** @param {number} index Negative counts from the end. */
  async #openReplay(index) {
    if (this.#replay || this.#opening) return;
    this.#opening = true;
    const frames = await loadFrames(this.#sitting.follower).catch(complain);
    this.#opening = false;
    if (!frames?.length) return;
    const replay = new Replay(frames, this.#projector, this.#log, () => {
      replay.stop();
      replay.element.replaceWith(this.#turn.element);
      this.#replay = undefined;
      this.restart();
    });
    this.#replay = replay;
    this.#turn.advice.replaceChildren();
    this.#turn.element.replaceWith(replay.element);
    replay.goTo(index < 0 ? frames.length + index : index);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { follower, game } = this.#sitting;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      h: () => this.#replay ?? this.#turn.askHint(),
      u: () => this.#replay ?? this.#turn.undo(),
      escape: () => this.#projector.skip(),
      "[": () => (this.#replay ? this.#replay.back() : this.#openReplay(-2)),
      "]": () => this.#replay?.forward(),
      c: () => (this.#sidebar.open("Chat"), this.#chatForm.input.focus()),
      r: () => openRules(follower.connection, game.name),
      "?": () => openKeys(this.#renderer),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
