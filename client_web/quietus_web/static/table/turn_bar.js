/** The bar that says what the table waits for, with what the player can do about it. */
/** @import {Offer} from "../types.js" */
/** @import {Renderer} from "../renderers/interface.js" */
/** @import {MenuItem} from "../ui/dialogs.js" */
/** @import {Playback} from "./playback/playback.js" */
/** @import {TableSession} from "./table_session.js" */

import { openDialog, openMenu } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/notices.js";
import { steady } from "../ui/taps.js";
import { countdown } from "../ui/wording.js";
import { openEnding } from "./ending.js";
import { Hints } from "./hints.js";
import { isLadderOffer, kindTag, wantsHelp } from "./kind.js";
import { openLinks } from "./links.js";
import { offerButton, offerItem } from "./offers.js";
import { speedPicker } from "./preferences.js";
import { NARROW } from "./sidebar.js";

export class TurnBar {
  element = html("div", { class: "turn" });
  replaying = false;
  #session;
  #playback;
  #renderer;

  /** @param {TableSession} session @param {Playback} playback @param {Renderer} renderer */
  constructor(session, playback, renderer) {
    this.#session = session;
    this.#playback = playback;
    this.#renderer = renderer;
    this.hints = new Hints(session, renderer, () => this.draw());
  }

  draw() {
    const { status, follower, me } = this.#session;
    const { mine } = status.latest;
    const playing = this.#playback.busy && !this.replaying;
    const current = !playing && !this.replaying;
    const seconds = status.secondsLeft;
    const sentence = playing ? playingOut(this.#session) : statusText(this.#session);
    const explain = () => openDialog("At the table", html("p", {}, sentence));
    this.hints.draw(!this.#playback.busy && this.#session.hintable.length > 0);
    this.element.classList.toggle("yours", mine && !playing);
    steady(
      this.element,
      kindTag(this.#session),
      html("p", { class: "status", title: sentence, onclick: explain }, sentence),
      seconds !== undefined && html("span", { class: "clock", role: "timer" }, countdown(seconds)),
      html("div", { class: "offers row" }, playing ? this.#playbackButtons() : this.#offers()),
      (this.replaying || (me && follower.view.table.status === "playing")) &&
        html("div", { class: "aids row" }, this.#aids(current)),
    );
  }

  async askHint() {
    if (this.replaying ? this.#playback.busy : !this.#isCurrent()) return;
    if (this.#session.hintable.length && !(await wantsHelp(this.#session, "Take the hint"))) return;
    this.hints.ask();
  }

  /** The server says why, when a move cannot be taken back. */
  undo(turn = false) {
    if (this.#session.me && this.#isCurrent())
      this.#session.send("undo", { at: this.#session.seen, turn });
  }

  /** Whether the screen shows the present position. If not, the player is told. */
  #isCurrent() {
    if (this.replaying) toast("Leave the replay first.");
    else if (this.#playback.busy) toast("Moves are still playing out. Wait, or skip them.");
    return !this.replaying && !this.#playback.busy;
  }

  #playbackButtons() {
    return [
      !NARROW.matches && speedPicker(),
      button("Skip", () => this.#playback.skip(), { "data-key": "skip" }),
    ];
  }

  #offers() {
    const session = this.#session;
    const { mine } = session.status.latest;
    const offers = session.status.latest.offers.filter((offer) => !isLadderOffer(offer));
    const { status } = session.table;
    /** @type {MenuItem[]} */
    const own = [];
    if (status === "over") own.push(["Result", () => openEnding(session, this.#renderer)]);
    if (status === "lobby" && session.me) own.push(["Invite", () => openLinks(session)]);
    // In one's own turn, the move is the thing to do.
    const aside = (/** @type {Offer} */ { kind }) =>
      mine && (kind === "go_ahead" || kind === "cover");
    const items = [...offers.map((offer) => offerItem(session, offer)), ...own];
    const buttons = [
      ...offers.map((offer, index) => offerButton(session, offer, index === 0 && !aside(offer))),
      ...own.map(([label, run]) => button(label, run, { "data-key": label })),
    ];
    const fitting = NARROW.matches ? 1 : 2;
    const more = () => openMenu("What you can do", items.slice(fitting));
    return [
      buttons.slice(0, fitting),
      items.length > fitting &&
        button(icon("more"), more, { "aria-label": "More that you can do", "data-key": "more" }),
    ];
  }

  /** They stay in place and can always be pressed, so that they can say why not. @param {boolean} current */
  #aids(current) {
    const session = this.#session;
    const hints = !this.#playback.busy && session.hintable.length > 0;
    const undoable = current && session.mayUndo;
    return [
      button(
        [icon("hint"), html("span", {}, this.hints.thinking ? "Thinking…" : "Hint")],
        () => this.askHint(),
        { "aria-disabled": !hints, class: "shrinks", "data-key": "hint" },
      ),
      !this.replaying &&
        button([icon("undo"), html("span", {}, "Undo")], () => this.undo(), {
          "aria-disabled": !undoable,
          title: "Takes back your latest move, unless it rolled dice or showed something new.",
          class: "shrinks",
          "data-key": "undo",
        }),
    ];
  }
}

/** At the end, the status begins with a sentence of the game's own. @param {TableSession} session */
function statusText(session) {
  const { text } = session.status.latest;
  const reason = session.follower.view.outcome?.reason;
  if (!reason || !text.startsWith(reason)) return text;
  return session.worded("outcome", reason) + text.slice(reason.length);
}

/** The table does not wait for this screen, so it says who is awaited by now. @param {TableSession} session */
function playingOut({ status, table }) {
  if (status.latest.mine) return "Playing out… You are next.";
  return table.status === "over" ? "Playing out…" : `Playing out… ${status.latest.text}`;
}
