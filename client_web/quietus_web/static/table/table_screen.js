/** The screen of a table: the game's renderer, and all that every game has around it. */
/** @import {Data} from "../types.js" */
/** @import {Renderer} from "../renderers/interface.js" */
/** @import {Frame} from "../net/follower.js" */
/** @import {TableSession} from "./table_session.js" */

import { byId, fill, html } from "../ui/dom.js";
import { shortcutOf } from "../ui/keyboard.js";
import { announce, complain, toast } from "../ui/notices.js";
import { openRules } from "../ui/rules.js";
import { steady } from "../ui/taps.js";
import { Chat, isChat } from "./panes/chat.js";
import { TimerExtension } from "./playback/timer_extension.js";
import { hasLost } from "./ending.js";
import { header } from "./header.js";
import { openKeys } from "./key_legend.js";
import { FORK } from "./kind.js";
import { Notifications } from "./notifications.js";
import { gameLog } from "./panes/log.js";
import { Playback } from "./playback/playback.js";
import { FeedHistory } from "./panes/feed_history.js";
import { Replay } from "./playback/replay.js";
import { loadFrames } from "./playback/replay_frames.js";
import { Timeline } from "./playback/timeline.js";
import { tablePane } from "./panes/seats.js";
import { NARROW, Sidebar } from "./sidebar.js";
import { TurnBar } from "./turn_bar.js";

const RESTORED = "The server's record of this table was restored or edited. Later moves are gone.";

export class TableScreen {
  #header = html("header", { class: "top" });
  #seats = html("div", { class: "seating" });
  /** @type {Replay | undefined} */
  #replay;
  #opening = false;
  /** Whether the renderer has been shown a scene. */
  #begun = false;
  #session;
  #renderer;
  #log;
  #chat;
  #history;
  #playback;
  #extension;
  #turn;
  #sidebar;
  #notifications;

  /**
   * @param {TableSession} session @param {Renderer} renderer @param {AbortSignal} left
   * @param {number} [replay] The update at which to open the replay.
   */
  constructor(session, renderer, left, replay) {
    const { follower, status } = session;
    this.#session = session;
    this.#renderer = session.renderer = renderer;
    session.replay = () => this.#replayWhole();
    this.#log = gameLog(follower, renderer);
    this.#chat = new Chat(session);
    this.#history = new FeedHistory(follower);
    const draw = () => left.aborted || this.#draw();
    this.#playback = new Playback(this.#present(), renderer, this.#log.tell, draw);
    this.#extension = new TimerExtension(session, this.#playback);
    this.#turn = new TurnBar(session, this.#playback, renderer);
    const panes = {
      Log: this.#log.feed.element,
      Chat: [this.#chat.feed.element, this.#chat.form],
      Table: this.#seats,
    };
    this.#sidebar = new Sidebar(panes, renderer.panel, left);
    const seen = new IntersectionObserver(() => status.showMenus(!!this.#seats.offsetParent));
    seen.observe(this.#seats);
    const area = html("main", { class: "game-area" }, renderer.element, this.#turn.hints.element);
    const parts = [this.#header, this.#turn.element, area, this.#sidebar.element];
    byId("screen").replaceChildren(html("div", { class: "table-screen" }, parts));

    status.addEventListener("change", () => {
      this.#offerReview();
      this.#replay?.draw();
      this.#drawSurroundings();
    });
    this.#notifications = new Notifications(session, renderer, this.#sidebar);
    addEventListener("keydown", (event) => this.#press(event), { signal: left });
    document.addEventListener("visibilitychange", () => document.hidden || draw(), {
      signal: left,
    });
    NARROW.addEventListener("change", () => this.#drawSurroundings(), { signal: left });
    const clock = setInterval(() => status.secondsLeft !== undefined && this.#drawBar(), 500);
    left.addEventListener("abort", () => {
      clearInterval(clock);
      seen.disconnect();
      this.#replay?.close();
      this.#playback.cut(this.#present());
    });
    if (replay !== undefined) this.#openReplay((timeline) => timeline.placeOf(replay));
    else if (session.table.fork && session.table.status !== "over") toast(FORK);
    this.restart();
  }

  /**
   * Starts afresh from the server's present view, and reads up what led to it.
   *
   * @param {"edited" | "restored"} [change] What has become of the record that was shown.
   */
  restart(change) {
    if (change) this.#closeReplay();
    this.#session.status.follow();
    this.#history.reload(this.#replay ? [this.#chat.feed] : [this.#chat.feed, this.#log.feed]);
    if (!this.#replay) this.#playback.cut(this.#present());
    if (change !== "restored") return;
    toast(RESTORED);
    this.#log.feed.append({ type: "table", text: RESTORED }, this.#session.follower.seq);
  }

  /** The timer may have stood still, and people may have come and gone. */
  rejoined() {
    this.#session.status.refresh();
  }

  /** @param {Frame} frame */
  update(frame) {
    for (const event of frame.events) {
      if (event.type === "chat_deleted") this.#history.strike(this.#chat.feed, event.seq);
      if (!isChat(event)) continue;
      this.#chat.feed.append(event, frame.seq);
      if (this.#sidebar.noteChat()) announce(event.text);
      else toast(event.text);
    }
    this.#session.status.follow();
    this.#playback.spectating = !this.#session.me && !this.#replay;
    if (!this.#replay) this.#playback.play(frame);
    if (this.#replay || this.#playback.busy) this.#drawSurroundings();
  }

  /** @param {Data} signal */
  signal(signal) {
    if ((signal.kind === "ping" || signal.kind === "pointer") && !this.#replay)
      this.#renderer.signal?.(signal);
    if (signal.kind !== "presence") return;
    this.#session.status.refresh();
    // Whoever has gone cannot clear their own pointer.
    for (const player of Object.keys(this.#session.table.players))
      if (!signal.online.includes(player))
        this.#renderer.signal?.({ kind: "pointer", player, data: {} });
  }

  /** @returns {Frame} */
  #present() {
    const { seq, view } = this.#session.follower;
    return { seq, view, events: [] };
  }

  /** A renderer asks the server about what it is shown, so a hidden tab's is left as it is. */
  #draw() {
    if (!document.hidden || !this.#begun) this.#showScene();
    this.#replay?.draw();
    this.#drawSurroundings();
  }

  #showScene() {
    this.#begun = true;
    const session = this.#session;
    const { view, seq } = this.#playback.shown;
    session.seen = seq;
    session.pastView = this.#replay && view;
    const current = !this.#replay && !this.#playback.busy;
    const live = current && view.table.status === "playing" && !view.table.paused;
    this.#renderer.show({
      view,
      seq,
      current,
      live,
      replay: !!this.#replay,
      settled: !this.#playback.busy,
      mine: session.mine(view),
      host: session.host,
      spectator: !session.me,
    });
  }

  #drawSurroundings() {
    const session = this.#session;
    fill(
      this.#header,
      header(session, this.#renderer, {
        replay: session.replay,
        undoTurn: () => this.#turn.undo(true),
      }),
    );
    steady(this.#seats, tablePane(session));
    this.#chat.draw();
    this.#drawBar();
    this.#notifications.follow({
      playing: this.#playback.busy && !this.#replay,
      replaying: !!this.#replay || this.#opening,
      seatsShown: !!this.#seats.offsetParent,
    });
  }

  #drawBar() {
    this.#extension.follow(this.#playback.busy && !this.#replay);
    this.#turn.draw();
  }

  /** @param {(timeline: Timeline) => number} start Picks the first place to show. */
  async #openReplay(start) {
    if (this.#replay || this.#opening) return;
    this.#opening = true;
    const frames = await loadFrames(this.#session.follower).catch(complain);
    this.#opening = false;
    if (!frames?.length) return void (frames && toast("No move was made at this table."));
    const timeline = new Timeline(frames);
    const leave = () => {
      this.#closeReplay();
      this.restart();
    };
    this.#history.reload([this.#chat.feed]);
    this.#replay = new Replay(this.#session, timeline, this.#playback, this.#log.feed, leave);
    this.#turn.replaying = true;
    this.#turn.element.after(this.#replay.element);
    this.#offerReview();
    this.#replay.goTo(start(timeline));
  }

  /** After a loss, the player wants to see where it turned. */
  async #replayWhole() {
    if (this.#replay) return;
    await this.#openReplay(() => 0);
    const { outcome } = this.#session.follower.view;
    if (outcome && hasLost(this.#session, outcome.result)) this.#showTurningPoint();
  }

  #showTurningPoint() {
    if (this.#replay?.awaitTurningPoint()) this.#sidebar.open("Review");
  }

  #offerReview() {
    if (this.#replay?.startReview()) this.#sidebar.add("Review", this.#replay.pane);
  }

  #closeReplay() {
    this.#replay?.close();
    this.#sidebar.remove("Review");
    this.#replay = undefined;
    this.#turn.replaying = false;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { follower, game } = this.#session;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      h: () => this.#turn.askHint(),
      u: () => this.#turn.undo(event.shiftKey),
      escape: () => this.#playback.skip(),
      "[": () => (this.#replay ? this.#replay.back() : this.#openReplay(({ last }) => last - 1)),
      "]": () => this.#replay?.forward(),
      "{": () =>
        this.#replay
          ? this.#replay.roundBack()
          : this.#openReplay((timeline) => timeline.roundBefore(timeline.last)),
      "}": () => this.#replay?.roundOn(),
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
