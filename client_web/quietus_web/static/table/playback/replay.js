/** Steps through a game, forwards and backwards, from the updates that the server has stored. */
/** @import {Feed} from "../panes/feed.js" */
/** @import {TableSession} from "../table_session.js" */
/** @import {Playback} from "./playback.js" */
/** @import {Timeline} from "./timeline.js" */

import { button, fill, html } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { toast } from "../../ui/notices.js";
import { wantsHelp } from "../kind.js";
import { speedPicker } from "../preferences.js";
import { track } from "../review/graph.js";
import { reviewPane } from "../review/pane.js";
import { Review } from "../review/review.js";
import { roundOf } from "./timeline.js";

const PAUSE_BETWEEN_MOVES = 350;

export class Replay {
  element = html("div", { class: "replay", role: "group", "aria-label": "Replay" });
  /** The review in words, once there is one. */
  pane = html("div", { class: "review", role: "region", "aria-label": "Review" });
  /** @type {Review | undefined} */
  #review;
  #index = 0;
  #playing = false;
  #awaitsTurningPoint = false;
  #timer = 0;
  #session;
  #timeline;
  #playback;
  #log;
  #exit;

  /**
   * @param {TableSession} session @param {Timeline} timeline @param {Playback} playback
   * @param {Feed} log @param {() => void} exit
   */
  constructor(session, timeline, playback, log, exit) {
    this.#session = session;
    this.#timeline = timeline;
    this.#playback = playback;
    this.#log = log;
    this.#exit = exit;
  }

  /** Asks for the review, if the server has one to give. Returns whether it has just done so. */
  startReview() {
    const { status, follower } = this.#session;
    const whole = !!this.#timeline.frames[this.#timeline.last].view.outcome;
    if (this.#review || !whole || !status.latest.may_review) return false;
    this.#review = new Review(follower, () => this.#reviewed());
    this.#review.follow();
    return true;
  }

  /**
   * Goes to the worst turning point once the review is done, unless the player has moved by then.
   * Returns whether there is a review.
   */
  awaitTurningPoint() {
    this.#awaitsTurningPoint = true;
    this.#reviewed();
    return !!this.#review;
  }

  #reviewed() {
    const worst = this.#review?.latest?.done && this.#review.worst;
    if (worst && this.#awaitsTurningPoint) this.goTo(this.#timeline.placeOf(worst.seq));
    else this.#drawControls();
  }

  /** @param {number} index */
  goTo = (index) => {
    const { frames, last } = this.#timeline;
    this.#awaitsTurningPoint = false;
    this.#pause();
    this.#index = Math.max(0, Math.min(last, index));
    this.#log.clear();
    this.#log.prepend(frames.slice(0, this.#index + 1));
    this.#playback.cut(frames[this.#index]);
  };

  back() {
    this.goTo(this.#index - 1);
  }

  forward() {
    const { frames, last } = this.#timeline;
    this.#awaitsTurningPoint = false;
    if (this.#playback.busy) this.goTo(this.#index);
    if (this.#index < last) this.#playback.play(frames[++this.#index]);
    this.draw();
  }

  roundBack() {
    this.goTo(this.#timeline.roundBefore(this.#index));
  }

  roundOn() {
    this.goTo(this.#timeline.roundAfter(this.#index));
  }

  close() {
    this.#pause();
    this.#review?.stop();
    this.element.remove();
  }

  draw() {
    if (this.#index === this.#timeline.last) this.#pause();
    clearTimeout(this.#timer);
    if (this.#playing && !this.#playback.busy)
      this.#timer = setTimeout(() => this.forward(), PAUSE_BETWEEN_MOVES);
    this.#drawControls();
  }

  #pause() {
    this.#playing = false;
    clearTimeout(this.#timer);
  }

  #drawControls() {
    const [index, timeline, review] = [this.#index, this.#timeline, this.#review];
    const round = roundOf(timeline.frames[index]);
    const whyNot = this.#whyNotFork();
    fill(
      this.element,
      track(timeline, index, review, this.goTo),
      html(
        "span",
        { class: "clock" },
        round && html("small", {}, `${round.noun} ${round.number}`),
        `${index} / ${timeline.last}`,
      ),
      html("div", { class: "steps row" }, this.#steps(round?.noun.toLowerCase())),
      speedPicker(),
      button("Play from here", () => this.#fork(), {
        class: "fork",
        "aria-disabled": !!whyNot,
        title: whyNot || "Opens a new table at this position, with new dice.",
      }),
      button([icon("close"), html("span", {}, "Leave the replay")], this.#exit, {
        class: "leave primary",
        "aria-label": "Leave the replay",
      }),
    );
    /** @type {HTMLInputElement} */ (this.element.querySelector("input")).value = String(index);
    const worded = (/** @type {string} */ text) => this.#session.worded("hint", text);
    fill(this.pane, review && reviewPane(review, timeline, index, { goTo: this.goTo, worded }));
  }

  /** @param {string} [round] What the game calls one, if it has any. */
  #steps(round) {
    const toggle = () => {
      this.#playing = !this.#playing;
      this.draw();
    };
    /** @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => void} run */
    const control = (name, label, run) =>
      button(icon(name), run, {
        "aria-label": label,
        title: label,
        "data-key": name === "pause" ? "play" : name,
      });
    return [
      control("first", "First move", () => this.goTo(0)),
      round && control("rewind", `Previous ${round}`, () => this.roundBack()),
      control("back", "Step back", () => this.back()),
      control(this.#playing ? "pause" : "play", this.#playing ? "Pause" : "Play", toggle),
      control("forward", "Step forward", () => this.forward()),
      round && control("ahead", `Next ${round}`, () => this.roundOn()),
      control("last", "Last move", () => this.goTo(this.#timeline.last)),
    ];
  }

  #whyNotFork() {
    const { may_fork: may, why_not_fork: why } = this.#session.status.latest;
    if (!may) return why || "This table cannot be played on from here.";
    const over = this.#timeline.frames[this.#index].view.outcome;
    return over ? "The game is over here. Go back to an earlier move." : "";
  }

  async #fork() {
    if (this.#whyNotFork()) return toast(this.#whyNotFork());
    this.#pause();
    const { seq } = this.#timeline.frames[this.#index];
    if (!(await wantsHelp(this.#session, "Play from here"))) return;
    const created = await this.#session.send("fork", { seq });
    if (created) this.#session.visit({ table: created.table });
  }
}
