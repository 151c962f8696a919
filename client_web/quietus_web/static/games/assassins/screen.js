/** The assassins' screen: what the player has in focus, and what is drawn for it. */
/** @import {Choice, Data, Hint} from "../../types.js" */
/** @import {Scene, TableApi} from "../../renderers/interface.js" */
/** @import {Game} from "./data.js" */
/** @import {Focus} from "./input/plan.js" */

import { recall, remember } from "../../storage.js";
import { NARROW } from "../../table/sidebar.js";
import { fill, html } from "../../ui/dom.js";
import { announce, toast } from "../../ui/notices.js";
import { titled } from "../../ui/wording.js";
import { Board } from "./board/board.js";
import { drawAir, drawGround } from "./board/layers.js";
import { briefingBar } from "./panels/briefing_bar.js";
import { dossier, roster } from "./panels/cards.js";
import { figureAt, nameOf } from "./data.js";
import { Forecast } from "./panels/forecast.js";
import { attempt, gestures } from "./input/gestures.js";
import { orders } from "./panels/orders.js";
import { Bots, instructAt } from "./input/bots.js";
import { Plan } from "./input/plan.js";
import { Playback } from "./playback/playback.js";
import { Teammates } from "./input/teammates.js";

export class Screen {
  /** Both are set by `show`, before anything is drawn. Playback moves `game` along. */
  scene = /** @type {Scene} */ ({});
  game = /** @type {Game} */ ({});
  panel = html("div");
  /** The command whose button the mouse or the keyboard is on. @type {string | undefined} */
  previewed;
  #briefing = html("div", { class: "briefing" });
  #forecast = new Forecast(this);
  #orders = html("div", { class: "orders", role: "group", "aria-label": "Orders" });
  #roster = html("div", { class: "roster", role: "group", "aria-label": "Assassins" });
  #table;
  #teammates;

  /** @param {TableApi} table */
  constructor(table) {
    this.#table = table;
    this.plan = new Plan(table, () => this.redraw());
    this.bots = new Bots(table, () => this.redraw());
    this.#teammates = new Teammates(table, () => this.#drawFocus());
    /** @type {Board} */
    this.board = new Board(gestures(this));
    /** @type {Playback} */
    this.playback = new Playback(this.board, this, () => table.sound());
    const { board, playback } = this;
    let width = 0;
    new ResizeObserver(([{ contentRect }]) => {
      const turned = width > 0 && width !== contentRect.width;
      width = contentRect.width;
      if (turned || this.plan.focus.pinned) this.#showSubject();
    }).observe(board.element);
    this.element = html(
      "div",
      { class: "assassins split" },
      html("div", { class: "field-of-play" }, board.element, board.camera.controls()),
      html(
        "div",
        { class: "dock" },
        this.#briefing,
        html("div", { class: "controls" }, this.#orders, this.#roster, playback.captions.element),
        this.#forecast.element,
      ),
    );
  }

  /** @param {Scene} scene */
  show(scene) {
    // The last thing played out need not be a move, and the camera may have been left on it.
    const caughtUp = scene.current && !this.scene.current;
    const before = this.game;
    this.scene = scene;
    this.game = scene.view.game ?? scene.view.preview;
    this.playback.clear();
    const { hinted, threats, decks } = this.plan.focus;
    this.bots.follow(scene);
    const { addressed } = this.bots;
    const open = this.plan.focus.pinned && this.plan.considered(this.board.name);
    const moved = this.plan.follow(scene, this.game, !!addressed);
    if (threats) this.plan.focus = { threats, decks, pinned: true };
    if (open && !this.plan.ready && (moved || !scene.replay)) {
      this.plan.focus = {};
      // A hint's forecast goes with the hint, which the player may just have followed.
      if (!hinted) toast("The game has moved on, so that forecast is withdrawn.");
    }
    if (moved && this.previewed) this.plan.focus = { command: this.previewed };
    // The camera can only aim once the bars round the board have their size.
    if (!this.#roster.hasChildNodes()) this.redraw();
    if (moved) this.#teammates.forgetRoutes(before, this.game);
    if (addressed) return this.redraw();
    if (caughtUp || (moved && scene.current)) this.#goToSelected();
    else if (moved && scene.replay && scene.settled) this.#goToActor(before);
    else if (moved) this.#goWhereAssassinsAre();
    this.redraw();
  }

  /** @param {string} id */
  select(id) {
    const { plan, game, scene } = this;
    const first = plan.selected;
    const swaps = game.phase === "setup" && scene.host && first;
    if (swaps && first !== id) {
      this.#table.send("configure", {
        options: {
          start: {
            ...scene.view.table.options.start,
            [first]: game.figures[id].at,
            [id]: game.figures[first].at,
          },
        },
      });
    }
    const addressed = this.bots.address(game, id, first);
    plan.selected = swaps ? undefined : id;
    plan.focus = {};
    plan.loadChoices(scene);
    this.#goToSelected();
    this.redraw();
    if (addressed) announce(`Order ${nameOf(game, id)}: pick a square, a teammate or a renegade.`);
    else if (!swaps)
      announce(
        `${nameOf(game, id)} selected${game.figures[id] ? `, on ${game.figures[id].at}` : ""}.`,
      );
  }

  /** A passing look, which gives way to anything pinned. @param {Focus} focus */
  point(focus) {
    const now = this.plan.focus;
    if (now.pinned || (now.square === focus.square && now.command === focus.command)) return;
    this.plan.focus = focus;
    this.#drawFocus();
  }

  /** @param {string | undefined} command */
  preview(command) {
    if (command || (this.previewed && this.plan.focus.command === this.previewed))
      this.point({ command });
    this.previewed = this.plan.focus.pinned ? undefined : command;
  }

  /** @param {Focus} focus */
  pin(focus) {
    this.attend({ ...focus, pinned: true });
  }

  /** Pins a choice that was picked off the board, and brings what it is about into view. @param {Focus} focus */
  offer(focus) {
    const { plan, game, board } = this;
    const subject = game.figures[plan.considered(board.name, focus)?.target ?? plan.selected];
    board.name = subject?.board ?? board.name;
    if (!focus.slot || focus.slot !== plan.focus.slot) this.#forecast.holdBack();
    this.pin(focus);
    this.#showSubject();
    if (this.#orders.contains(document.activeElement)) this.#forecast.enter();
  }

  /** Pans to the selected assassin, and to what the forecast is about. */
  #showSubject() {
    const { plan, game, board } = this;
    /** @type {Data} */
    const { marks = [], targets = [], target, route = [] } = plan.considered(board.name) ?? {};
    const figures = [...marks, plan.selected, ...targets, target].map((id) => game.figures[id]);
    const squares = figures.flatMap((figure) => (figure?.board === board.name ? figure.at : []));
    board.include([...squares, ...route, plan.focus.square ?? []].flat());
  }

  /** Says why an order cannot be given. @param {string} wish @param {string} title */
  refuse(wish, title = "Not now") {
    this.#forecast.holdBack();
    this.attend({ wish, title, pinned: NARROW.matches });
  }

  /** Puts something in focus, and reads it out. @param {Focus} focus */
  attend(focus) {
    this.previewed = undefined;
    this.plan.focus = focus;
    this.redraw();
    this.#forecast.say();
  }

  cancel() {
    const { plan, bots, scene } = this;
    plan.focus = {};
    if (bots.addressed) {
      plan.selected = bots.dismiss(scene);
      plan.loadChoices(scene);
      if (scene.current && scene.view.waiting.includes(plan.selected ?? "")) this.#goToSelected();
    }
    this.redraw();
  }

  /** Shows the enemy's move and its words. With the words open, hides both. */
  toggleThreats() {
    const { plan, game } = this;
    plan.foreseeing = !plan.focus.threats && ["assassins", "chaos"].includes(game.phase);
    this.cancel();
    if (!plan.foreseeing) return;
    this.#forecast.holdBack();
    this.pin({ threats: true });
  }

  async saveScenario() {
    const saved = this.scene.settled && (await this.#table.ask("scenario"));
    if (saved) this.#table.saveText(saved.name, saved.text);
    else toast("This position cannot be saved while moves play out.");
  }

  /** Puts the keyboard's cursor on a square. @param {string} square */
  steer(square) {
    this.plan.focus = { square };
    this.board.reveal(square);
    this.#drawFocus();
    this.#forecast.say();
  }

  /** Lays out a tactic's choices, or goes on to the next of them. @param {string} slot */
  openTactic(slot) {
    const choices = this.plan.offered(slot);
    if (!choices.length) return this.refuse(slot);
    const shown = this.plan.focus.slot
      ? choices.findIndex(({ command }) => command === this.plan.focus.command)
      : -1;
    this.offer({ slot, command: choices[(shown + 1) % choices.length].command });
  }

  /** Does what the focus offers. */
  confirm() {
    const { plan, game, board } = this;
    const choice = plan.considered(board.name);
    const id = plan.focus.square && figureAt(game, board.name, plan.focus.square);
    if (plan.focus.threats) this.cancel();
    else if (this.bots.addressed && plan.focus.square) instructAt(this, plan.focus.square);
    else if (choice?.forecast) this.commit(choice);
    else if (choice) this.#forecast.say();
    else if (id && id in game.assassins) this.select(id);
    else if (plan.focus.square) this.attend(attempt(this, plan.focus.square));
  }

  /** @param {Choice} choice */
  commit(choice) {
    const { selected, ready } = this.plan;
    if (!selected || !ready) return;
    this.#teammates.noteOrder();
    this.#table.act(selected, choice.command, this.scene.seq);
    if (this.plan.focus.pinned) this.cancel();
  }

  /** @param {string | undefined} square */
  ping(square) {
    if (!square || this.scene.spectator) return;
    const data = { board: this.board.name, square };
    this.#table.signal("ping", data);
    this.#teammates.receive({ kind: "ping", player: "", data }, "You");
  }

  /** @param {Data} signal */
  signal(signal) {
    const name = this.scene.view.table.players[signal.player]?.name ?? "";
    const mark = this.#teammates.receive(signal, name);
    if (mark?.kind !== "ping") return;
    if (mark.board === this.board.name) this.board.reveal(mark.squares[0]);
    (mark.board === this.board.name ? announce : toast)(
      `${name} points at ${mark.squares[0]} in the ${titled(mark.board)}.`,
    );
  }

  /** @param {Hint} hint */
  async hint({ role, command }) {
    this.select(role);
    await this.plan.loading;
    const [verb, ...squares] = command.split(" ");
    const unlisted = this.scene.replay || (verb === "move" && squares.length > 1);
    if (unlisted && !(await this.plan.study(command))) return;
    if (NARROW.matches || this.scene.replay) this.offer({ command, hinted: true });
    else this.point({ command });
  }

  toggleSight() {
    remember("sight", !recall("sight", true));
    this.redraw();
  }

  /** @param {string} board */
  turnTo(board) {
    this.board.name = board;
    this.plan.focus = this.plan.focus.threats ? this.plan.focus : {};
    this.redraw();
    const figures = [
      this.game.figures[this.plan.selected ?? ""],
      ...Object.values(this.game.figures),
    ];
    const first = figures.find((figure) => figure?.board === board);
    if (first) this.board.reveal(first.at);
  }

  redraw() {
    const { game, scene, plan, board } = this;
    board.draw(game);
    fill(this.#briefing, briefingBar(this));
    this.#briefing.classList.toggle("setup", game.phase === "setup");
    fill(this.#orders, orders(this));
    this.element.className = `assassins split${this.bots.addressed ? ` instructing ${this.bots.addressed}` : ""}`;
    fill(this.#roster, roster(this));
    fill(this.panel, dossier(this, plan.selected ?? scene.mine[0] ?? scene.view.table.roles[0]));

    drawGround(this);
    this.#drawFocus();
  }

  #drawFocus() {
    const { game, plan, board } = this;
    const choice = plan.considered(board.name);
    plan.seekForecast(choice, () => {
      this.redraw();
      if (plan.focus.pinned && !plan.focus.square) this.#showSubject();
    });
    drawAir(this, this.#teammates.overlay(game, board.name));
    this.#forecast.draw();
    if (!this.scene.settled) return;
    this.#teammates.point(
      choice?.kind === "move"
        ? { role: plan.selected, board: board.name, route: choice.route }
        : {},
    );
  }

  #goToSelected() {
    const figure = this.game.figures[this.plan.selected ?? ""];
    if (!figure) return this.#goWhereAssassinsAre();
    this.board.name = figure.board;
    this.board.draw(this.game);
    this.board.reveal(figure.at, this.scene.mine.length > 0);
    const advised = this.game.guide?.advice;
    if (advised?.to && advised.role === this.plan.selected)
      this.board.include([figure.at, advised.to]);
  }

  /** In a replay: the one assassin who has just moved, or else whoever is to act. @param {Game} before */
  #goToActor(before) {
    const { game, scene, board } = this;
    const living = Object.keys(game.assassins).filter((id) => id in game.figures);
    const movers = living.filter((id) => game.figures[id].at !== before.figures?.[id]?.at);
    const figure =
      game.figures[movers.length === 1 ? movers[0] : (scene.view.waiting[0] ?? living[0])];
    if (!figure) return;
    board.name = figure.board;
    board.draw(game);
    board.reveal(figure.at);
  }

  #goWhereAssassinsAre() {
    const { game, board } = this;
    const figures = Object.keys(game.assassins).flatMap((id) => game.figures[id] ?? []);
    if (!figures.length || figures.some((figure) => figure.board === board.name)) return;
    board.name = figures[0].board;
    board.draw(game);
    board.reveal(figures[0].at);
  }
}
