/** Steps through a game, forwards and backwards, from the updates that the server has stored. */
/** @import {Frame} from "../../net/follower.js" */
/** @import {Feed} from "../panes/feed.js" */
/** @import {Playback} from "./playback.js" */

import { button, fill, html } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { speedPicker } from "../preferences.js";

const PAUSE_BETWEEN_MOVES = 350;

export class Replay {
  element = html("div", { class: "replay", role: "group", "aria-label": "Replay" });
  #index = 0;
  #playing = false;
  #timer = 0;
  #frames;
  #playback;
  #log;
  #exit;

  /** @param {Frame[]} frames @param {Playback} playback @param {Feed} log @param {() => void} exit */
  constructor(frames, playback, log, exit) {
    this.#frames = frames;
    this.#playback = playback;
    this.#log = log;
    this.#exit = exit;
  }

  /** @param {number} index */
  goTo(index) {
    this.stop();
    this.#index = Math.max(0, Math.min(this.#frames.length - 1, index));
    this.#log.clear();
    this.#log.prepend(this.#frames.slice(0, this.#index + 1));
    this.#playback.cut(this.#frames[this.#index]);
  }

  back() {
    this.goTo(this.#index - 1);
  }

  forward() {
    if (this.#playback.busy) this.goTo(this.#index);
    if (this.#index < this.#frames.length - 1) this.#playback.play(this.#frames[++this.#index]);
    this.draw();
  }

  stop() {
    this.#playing = false;
    clearTimeout(this.#timer);
  }

  draw() {
    const [index, last] = [this.#index, this.#frames.length - 1];
    if (index === last) this.stop();
    clearTimeout(this.#timer);
    if (this.#playing && !this.#playback.busy)
      this.#timer = setTimeout(() => this.forward(), PAUSE_BETWEEN_MOVES);
    const toggle = () => {
      this.#playing = !this.#playing;
      this.draw();
    };
    /** @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => void} run */
    const control = (name, label, run) =>
      button(icon(name), run, { "aria-label": label, title: label });
    const oninput = (/** @type {any} */ event) => this.goTo(event.currentTarget.valueAsNumber);
    fill(
      this.element,
      html(
        "div",
        { class: "row" },
        control("first", "First move", () => this.goTo(0)),
        control("back", "Step back", () => this.back()),
        control(this.#playing ? "pause" : "play", this.#playing ? "Pause" : "Play", toggle),
        control("forward", "Step forward", () => this.forward()),
        control("last", "Last move", () => this.goTo(last)),
      ),
      html("input", { type: "range", min: 0, max: last, "aria-label": "Move", oninput }),
      html("span", { class: "clock" }, `${index} / ${last}`),
      speedPicker(),
      button("Leave the replay", this.#exit, { class: "primary" }),
    );
    /** @type {HTMLInputElement} */ (this.element.querySelector("input")).value = String(index);
  }
}
