/** The assassins' screen: what the player's gestures mean, and what is drawn for them. */
/** @import {Choice, Data, Hint} from "../../types.js" */
/** @import {Scene, Stage} from "../contract.js" */
/** @import {Game} from "./data.js" */
/** @import {Focus} from "./plan.js" */

import { recall, remember } from "../../memory.js";
import { button, fill, html } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { announce, toast } from "../../ui/notices.js";
import { titled } from "../../ui/wording.js";
import { Board } from "./board.js";
import { goalOf, lesson, objective, openLegend, ritualClock } from "./briefing.js";
import { dossier, roster } from "./cards.js";
import { figureAt, nameOf } from "./data.js";
import { accountOf, forecast, orders } from "./orders.js";
import { planOverlay, reachOverlay, region, ring, sightOverlay } from "./overlays.js";
import { Plan } from "./plan.js";
import { Playback } from "./playback.js";
import { centreOf } from "./squares.js";
import { Teammates } from "./teammates.js";

export class Screen {
  /** Both are set by `show`, before anything is drawn. Playback moves `game` along. */
  scene = /** @type {Scene} */ ({});
  game = /** @type {Game} */ ({});
  panel = html("div");
  #briefing = html("div", { class: "briefing" });
  #lesson = html("section", { class: "lesson", "aria-label": "Guide", "aria-live": "polite" });

  #forecast = html("div", { class: "forecast", role: "group", "aria-label": "Forecast" });
  #orders = html("div", { class: "orders", role: "group", "aria-label": "Orders" });
  #roster = html("div", { class: "roster", role: "group", "aria-label": "Assassins" });
  #stage;
  #teammates;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.plan = new Plan(stage, () => this.redraw());
    this.#teammates = new Teammates(stage, () => this.#drawFocus());
    /** @type {Board} */
    this.board = new Board({
      tap: (point, { shiftKey, pointerType }) =>
        shiftKey
          ? this.#extendRoute(this.board.squareUnder(point))
          : this.#tap(this.board.squareUnder(point), pointerType === "mouse"),
      hold: (point) => this.ping(this.board.squareUnder(point)),
      hover: (point) => this.point({ square: this.board.squareUnder(point) }),
    });
    /** @type {Playback} */
    this.playback = new Playback(this.board, this);
    const { board, playback } = this;
    const field = html(
      "div",
      { class: "field-of-play" },
      board.element,
      board.camera.controls(),
      playback.element,
      this.#forecast,
    );
    this.element = html(
      "div",
      { class: "assassins" },
      this.#briefing,
      this.#lesson,
      field,
      this.#orders,
      this.#roster,
    );
  }

  /** @param {Scene} scene */
  show(scene) {
    this.scene = scene;
    this.game = scene.view.game ?? scene.view.preview;
    this.playback.clear();
    const moved = this.plan.follow(scene, this.game);
    if (moved) this.#teammates.forgetRoutes();
    if (moved && scene.current) this.#goToSelected();
    else if (moved) this.#goWhereAssassinsAre();
    this.redraw();
  }

  /** @param {string} id */
  select(id) {
    const { plan, game, scene } = this;
    const first = plan.selected;
    const swaps = game.phase === "setup" && scene.host && first;
    if (swaps && first !== id) {
      this.#stage.send("configure", {
        options: {
          start: {
            ...scene.view.table.options.start,
            [first]: game.figures[id].at,
            [id]: game.figures[first].at,
          },
        },
      });
    }
    plan.selected = swaps ? undefined : id;
    plan.focus = {};
    plan.loadChoices(scene);
    this.#goToSelected();
    this.redraw();
    if (!swaps)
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

  /** @param {Focus} focus */
  pin(focus) {
    this.plan.focus = { ...focus, pinned: true };
    this.redraw();
    this.#sayFocus();
  }

  cancel() {
    this.plan.focus = {};
    this.redraw();
  }

  /** Puts the keyboard's cursor on a square. @param {string} square */
  steer(square) {
    this.plan.focus = { square };
    this.board.reveal(square);
    this.#drawFocus();
    this.#sayFocus();
  }

  /** Lays out a tactic's choices, or goes on to the next of them. @param {string} slot */
  openTactic(slot) {
    const choices = this.plan.offered(slot);
    if (!choices.length) return announce("That tactic cannot be used now.");
    const shown = this.plan.focus.slot
      ? choices.findIndex(({ command }) => command === this.plan.focus.command)
      : -1;
    this.pin({ slot, command: choices[(shown + 1) % choices.length].command });
  }

  /** Adds a square to a route of the player's own. @param {string | undefined} square */
  async #extendRoute(square) {
    const { plan, game, board } = this;
    if (!square || !plan.ready) return;
    const { pinned, command, passing = [] } = plan.focus;
    // Nobody can stop on a figure, so its square waits for the one beyond.
    if (figureAt(game, board.name, square))
      return this.pin({ command: pinned ? command : undefined, passing: [...passing, square] });
    const sofar = (pinned && plan.considered(board.name)?.route) || [];
    const walk = await plan.trace([...sofar, ...passing, square]);
    if (walk) this.pin({ command: walk.command });
    else toast(`The route cannot go on to ${square}. Pick a free square in reach, beside its end.`);
  }

  /** Does what the focus offers. */
  confirm() {
    const { plan, game, board } = this;
    const choice = plan.considered(board.name);
    const id = plan.focus.square && figureAt(game, board.name, plan.focus.square);
    if (choice) this.commit(choice);
    else if (id && id in game.assassins) this.select(id);
  }

  /** @param {Choice} choice */
  commit(choice) {
    if (this.plan.selected && this.plan.ready) this.#stage.act(this.plan.selected, choice.command);
  }

  /** @param {string | undefined} square */
  ping(square) {
    if (!square || this.scene.spectator) return;
    const data = { board: this.board.name, square };
    this.#stage.signal("ping", data);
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
    const [verb, ...squares] = command.split(" ");
    if (verb === "move" && squares.length > 1 && !(await this.plan.trace(squares))) return;
    this.point({ command });
  }

  toggleSight() {
    remember("sight", !recall("sight", true));
    this.redraw();
  }

  /** @param {string} board */
  turnTo(board) {
    this.board.name = board;
    this.cancel();
  }

  redraw() {
    const { game, scene, plan, board } = this;
    board.draw(game);
    fill(
      this.#briefing,
      ritualClock(game),
      objective(game),
      html("div", { class: "tools" }, this.#toolButtons()),
    );
    fill(this.#lesson, lesson(game));

    fill(this.#orders, orders(this));
    fill(
      this.#roster,
      roster(game, scene, plan.selected, (id) => this.select(id)),
    );
    fill(this.panel, dossier(game, plan.selected ?? scene.mine[0] ?? scene.view.table.roles[0]));

    const figure = game.figures[plan.selected ?? ""];
    const here = figure?.board === board.name;
    const goal = goalOf(game);
    fill(
      board.ground,
      recall("sight", true) &&
        (scene.current || !this.playback.step) &&
        sightOverlay(plan.sight[board.name] ?? {}),
      here && reachOverlay(plan.offered("move"), figure.at),
      goal.board === board.name && region("goal", game.phase === "setup" ? [] : goal.squares),
      here && scene.current && ring(figure.at, `selected ${plan.selected}`),
    );
    this.#drawFocus();
  }

  #drawFocus() {
    const { game, scene, plan, board } = this;
    const { square, pinned, passing } = plan.focus;
    const choice = plan.considered(board.name);
    const figure = game.figures[plan.selected ?? ""];
    const here = figure?.board === board.name;
    const looker =
      choice?.kind === "face"
        ? here && plan.selected
        : square && figureAt(game, board.name, square);
    const canLook = looker && looker !== "familiar" && scene.current && scene.view.game;
    const targets = plan
      .offered("shoot", "fight", "next")
      .map(({ target }) => game.figures[target]);
    fill(
      board.air,
      canLook &&
        region(
          looker in game.assassins ? "cone" : "cone hostile",
          plan.cone(looker, choice?.kind === "face" ? choice.facing : ""),
        ),
      targets
        .filter((target) => target.board === board.name)
        .map((target) => ring(target.at, "target")),
      this.#teammates.overlay(game, board.name),
      choice && here && planOverlay(game, figure.at, choice),
      square && region("cursor", [square]),
      passing && region("cursor passing", passing),
    );
    board.element.classList.toggle(
      "clickable",
      !!(square && (choice || (looker && looker in game.assassins))),
    );
    fill(this.#forecast, forecast(this));
    this.#forecast.classList.toggle("pinned", !!pinned);
    this.#placeForecast(square ?? choice?.to ?? (here ? figure.at : undefined));
    this.#teammates.point(
      choice?.kind === "move"
        ? { role: plan.selected, board: board.name, route: choice.route }
        : {},
    );
  }

  /** Keeps the forecast on the far side from what it is about. @param {string | undefined} square */
  #placeForecast(square) {
    if (!square) return;
    const { x, y } = this.board.camera.project(centreOf(square));
    this.#forecast.classList.toggle("right", x < 0.45);
    this.#forecast.classList.toggle("high", y > 0.5);
  }

  #toolButtons() {
    const { game, board } = this;
    /** @param {string} name */
    const tab = (name) => {
      const count = Object.keys(game.assassins).filter(
        (id) => game.figures[id]?.board === name,
      ).length;
      return button([titled(name), count > 0 && html("b", {}, count)], () => this.turnTo(name), {
        "aria-pressed": board.name === name,
      });
    };
    return [
      tab("sanctum"),
      tab("temple"),
      button(icon("eye"), () => this.toggleSight(), {
        "aria-pressed": recall("sight", true),
        "aria-label": "What the renegades see",
        title: "What the renegades see",
      }),
      button("?", openLegend, { "aria-label": "Symbols", title: "Symbols" }),
    ];
  }

  /** A mouse has seen the forecast by hovering. A finger sees it on the first tap. @param {string | undefined} square @param {boolean} mouse */
  #tap(square, mouse) {
    const { plan, game, board } = this;
    const id = square && figureAt(game, board.name, square);
    if (!square || (mouse && plan.focus.pinned)) return this.cancel();
    if (id && id in game.assassins) return this.select(id);
    if (!mouse && !(plan.focus.pinned && plan.focus.square === square)) return this.pin({ square });
    const choice = plan.choiceAt(board.name, square);
    if (choice) this.commit(choice);
    else if (!mouse) this.cancel();
  }

  #goToSelected() {
    const figure = this.game.figures[this.plan.selected ?? ""];
    if (!figure) return this.#goWhereAssassinsAre();
    this.board.name = figure.board;
    this.board.draw(this.game);
    this.board.reveal(figure.at, this.scene.mine.length > 0);
  }

  #goWhereAssassinsAre() {
    const boards = Object.keys(this.game.assassins).flatMap(
      (id) => this.game.figures[id]?.board ?? [],
    );
    if (boards.length && !boards.includes(this.board.name)) this.board.name = boards[0];
  }

  #sayFocus() {
    const account = accountOf(this);
    if (account) announce(`${account.title}. ${account.lines.map(([, text]) => text).join(" ")}`);
  }
}
