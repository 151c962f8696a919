/** The table of The Seven Gates: holds what the player has picked, and sends it when they confirm. */
/** @import {Data, GameEvent, Hint, View} from "../../types.js" */
/** @import {Pace, Scene, TableApi} from "../../renderers/interface.js" */

import { button, fill, html, shortcutOf, steady } from "../../toolkit.js";
import { emblem } from "./art/pieces.js";
import { symbolSheet } from "./art/symbols.js";
import { Board } from "./board.js";
import { standOf } from "./boards/geometry.js";
import { preview } from "./boards/preview.js";
import {
  chips,
  description,
  forecast,
  instruction,
  lessonCard,
  message,
  reasonFor,
  stepLine,
} from "./dock.js";
import { TIMES, after, stirredBy, timeOf } from "./events.js";
import { withNames } from "./names.js";
import { Pages } from "./pages.js";
import { Previews } from "./previews.js";
import { standings, story } from "./score.js";
import { Selection } from "./selection.js";

export class Screen {
  panel = { title: "Score", element: html("div", { class: "thebes-standings" }) };
  /** @type {[string, string][]} */
  keys = [
    ["Enter", "Confirm the move that is picked"],
    ["T", "Turn the tile, or take the next path"],
    ["Esc", "Let go of what is picked"],
  ];
  story = story;
  #table;
  #previews;
  #pages = new Pages();
  #step = html("div", { class: "step-line" });
  #words = html("div", { class: "words", "aria-live": "polite" });
  #chips = html("div", { class: "chips" });
  #verbs = html("div", { class: "verbs" });
  #lesson = html("aside", { class: "lesson", "aria-label": "Lesson" });
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Board | undefined} */
  #board;
  #selection = new Selection();
  /** The position whose choices are on offer. @type {{game: Data, role: string, seq: number} | undefined} */
  #decision;
  /** The event being played, and the position as it has left it. @type {{event: GameEvent, game: Data} | undefined} */
  #playing;
  /** What the mouse is over, and what was last tapped only to be read. */
  #hovered = "";
  #inspected = "";
  /** The house that the player has turned to. */
  #house = "";
  #lessonRead = "";
  #sending = false;

  /** @param {TableApi} table */
  constructor(table) {
    this.#table = table;
    this.#previews = new Previews(table, () => this.#drawPointed());
    const decision = html(
      "div",
      { class: "decision" },
      this.#step,
      this.#words,
      this.#chips,
      this.#verbs,
    );
    this.element = html(
      "div",
      {
        class: "split thebes",
        onclick: (event) => this.#tap(pickAt(event)),
        onpointermove: (event) => event.pointerType === "mouse" && this.#hover(pickAt(event)),
        onpointerleave: () => this.#hover(""),
      },
      symbolSheet(),
      this.#pages.element,
      html("div", { class: "dock" }, decision, this.#lesson),
    );
    addEventListener("keydown", (event) => this.#press(event), { signal: table.left });
  }

  /** @param {Scene} scene */
  show(scene) {
    const { game } = scene.view;
    const moved = game !== this.#scene?.view.game;
    this.#scene = scene;
    this.element.classList.toggle("unstarted", !game);
    if (!game)
      return fill(
        this.#words,
        message(
          "The Seven Gates",
          "Take a seat, and start. Empty seats drop out, and a lone player faces Antigone.",
        ),
      );
    this.#playing = undefined;
    if (moved) this.#inspected = this.#hovered = "";
    const role = game.step?.role;
    if (!scene.live || !scene.mine.includes(role)) this.#withdraw();
    else if (this.#decision?.game !== game) this.#offer({ game, role, seq: scene.seq });
    this.#draw();
  }

  /** @param {GameEvent} event */
  duration(event) {
    return timeOf(event, this.#scene?.mine ?? []);
  }

  /** @param {GameEvent} event @param {Pace} pace */
  async animate(event, pace) {
    const before = this.#playing?.game ?? this.#scene?.view.game;
    if (!before || !(event.type in TIMES)) return;
    this.#playing = { event, game: after(before, event) };
    const time = this.duration(event);
    if (!time) return;
    this.#draw();
    this.#pages.follow(stirredBy(event));
    if (event.type === "archon" && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const stands = /** @type {string[]} */ (event.path).map(standOf);
      const frames = stands.map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` }));
      const archon = this.element.querySelector(`.archon[data-key="${event.role}"]`);
      archon?.animate(frames, { duration: pace.scaled(time * 0.85), easing: "ease-in-out" });
    }
    await pace.wait(time);
  }

  /** @param {GameEvent} event @param {View} view */
  word({ type, text }, view) {
    return type in TIMES || ["hint", "refusal", "outcome"].includes(type)
      ? withNames(view, text)
      : text;
  }

  /** @param {Pick<Hint, "command">} hint */
  hint({ command }) {
    this.#select(this.#selection.of(command));
    this.#pages.reveal([...this.#selection.held].toReversed());
  }

  #withdraw() {
    this.#decision = undefined;
    this.#selection = new Selection();
  }

  /** @param {{game: Data, role: string, seq: number}} decision */
  async #offer(decision) {
    this.#withdraw();
    this.#decision = decision;
    this.#house = "";
    const choices = await this.#table.choices(decision.role, { brief: true });
    if (this.#decision !== decision) return;
    // No answer means a lost connection, so the next scene asks again.
    if (!choices.length) return this.#withdraw();
    this.#select(new Selection(choices));
    this.#chips.scrollLeft = 0;
    const lesson = decision.game.guide?.[decision.role];
    this.#pages.reveal([...this.#selection.lit]);
    if (lesson?.look && lesson.title !== this.#lessonRead && lesson.look !== "supply")
      this.#pages.reveal([lesson.look]);
  }

  /** @param {Selection} selection */
  #select(selection) {
    this.#selection = selection;
    this.#inspected = this.#hovered = "";
    this.#draw();
  }

  /** @param {string} pick */
  #tap(pick) {
    if (!pick) return;
    const [kind, name] = pick.split(":");
    const meant =
      kind === "step" && this.#selection.legal.has(`altar:${name}`) ? `altar:${name}` : pick;
    if (!this.#selection.legal.has(meant)) {
      this.#inspected = this.#inspected === pick ? "" : pick;
      return this.#draw();
    }
    this.#select(this.#selection.tapped(meant));
    const { chosen, lit } = this.#selection;
    this.#pages.reveal(chosen ? [...this.#selection.held].toReversed() : [...lit]);
  }

  /** @param {string} pick */
  #hover(pick) {
    if (pick === this.#hovered) return;
    this.#hovered = pick;
    this.#drawPointed();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = shortcutOf(event);
    const { chosen, variants, held } = this.#selection;
    const focused = event.target instanceof Element ? event.target : document.body;
    const pick = pickAt(event);
    const confirms = pick ? held.has(pick) : !focused.matches("button:not(.variant), a, summary");
    if (key === "enter" && chosen && confirms) {
      event.preventDefault();
      if (!event.repeat) this.#confirm();
    } else if (pick && !focused.matches("button") && (key === "enter" || event.key === " ")) {
      event.preventDefault();
      this.#tap(pick);
    } else if (key === "t" && chosen) {
      this.#select(
        this.#selection.of(variants[(variants.indexOf(chosen) + 1) % variants.length].command),
      );
    } else if (key === "escape") this.#select(this.#selection.cleared());
  }

  async #confirm() {
    const [decision, { chosen }] = [this.#decision, this.#selection];
    if (!decision || !chosen || this.#sending) return;
    this.#sending = true;
    this.#draw();
    await this.#table.act(decision.role, chosen.command, decision.seq);
    this.#sending = false;
    this.#draw();
  }

  #draw() {
    if (!this.#scene?.view.game) return;
    const { mine } = this.#scene;
    const { event, game = this.#scene.view.game } = this.#playing ?? {};
    const view = { ...this.#scene.view, game };
    const actor = game.turn?.role ?? game.step?.role;
    const me =
      mine.find((role) => role === game.step?.role) ?? mine.find((role) => role in game.houses);
    const shown = this.#house || (this.#decision && me) || actor || me || game.ranking[0];
    const board = (this.#board = new Board(
      view,
      this.#selection,
      me,
      shown,
      event ? stirredBy(event) : [],
    ));
    /** @param {string} role */
    const showHouse = (role) => {
      this.#house = role;
      this.#draw();
    };
    const lesson = this.#decision && game.guide?.[this.#decision.role];
    this.#pages.draw(board, showHouse, lesson?.title === this.#lessonRead ? "" : lesson?.look);
    fill(this.panel.element, standings(view));
    fill(this.#step, stepLine(board));
    fill(
      this.#chips,
      chips(board, (command) => this.#select(this.#selection.of(command))),
    );
    this.#drawVerbs();
    this.#drawLesson(lesson);
    this.#drawPointed();
    this.element.dataset.decision = this.#selection.choices.length
      ? String(this.#decision?.seq)
      : "";
  }

  #drawVerbs() {
    const { choices, chosen, picked } = this.#selection;
    steady(
      this.#verbs,
      choices.length > 0 && [
        button("Confirm", () => this.#confirm(), {
          class: "primary",
          disabled: !chosen || this.#sending,
        }),
        button("Cancel", () => this.#select(this.#selection.cleared()), {
          disabled: !picked.length && !this.#inspected,
        }),
      ],
    );
  }

  /** @param {Data | undefined} lesson */
  #drawLesson(lesson) {
    const due = lesson?.title && lesson.title !== this.#lessonRead ? lesson : undefined;
    const dismiss = () => {
      this.#lessonRead = due?.title;
      this.#draw();
      this.#pages.reveal([...this.#selection.lit]);
    };
    fill(this.#lesson, due && lessonCard(due, { suggest: () => this.hint(due.advice), dismiss }));
    this.element.classList.toggle(
      "teaching",
      !!due && !this.#selection.picked.length && !this.#inspected,
    );
  }

  /** Only this changes as the mouse moves. */
  #drawPointed() {
    const board = this.#board;
    if (!board) return;
    const { legal, held, chosen } = this.#selection;
    // On its way to Confirm the mouse crosses other things, which must not replace what is picked.
    const hovered = held.has(this.#hovered) || chosen ? "" : this.#hovered;
    const pointed = hovered || this.#inspected;
    const tried = legal.has(pointed) ? this.#selection.with(pointed) : this.#selection;
    if (!this.#sending) this.#previews.fetch([this.#selection.typical, tried.typical]);
    fill(this.#pages.overlay, preview(board, tried.chosen));
    const event = this.#playing?.event;
    const caption =
      event &&
      html(
        "p",
        { class: "caption" },
        event.role && emblem(event.role),
        " ",
        board.worded(event.text),
      );
    const about = pointed && description(board, pointed);
    const picked = chosen && [forecast(board, chosen), reasonFor(board, chosen)];
    fill(this.#words, caption || (about ? [about, picked] : picked || instruction(board)));
  }
}

/** @param {Event} event */
function pickAt({ target }) {
  return (
    (target instanceof Element && target.closest("[data-pick]")?.getAttribute("data-pick")) || ""
  );
}
