/** What the player has selected and is pointing at, and what the server offers for it. */
/** @import {Choice, Data} from "../../../types.js" */
/** @import {Scene, TableApi} from "../../../renderers/interface.js" */
/** @import {Game, Threats} from "../data.js" */

import { figureAt } from "../data.js";

/**
 * @typedef {object} Focus
 * @property {string} [square]
 * @property {string} [command] A choice of the selected assassin.
 * @property {string} [slot] A tactic whose choices are laid out to pick from.
 * @property {string[]} [passing] Occupied squares that a route of the player's own goes on through.
 * @property {string} [wish] A command that was tried, though it is not on offer.
 * @property {string} [title] The name of the order that was tried.
 * @property {boolean} [hinted]
 * @property {boolean} [threats] The enemy's move, in words.
 * @property {boolean} [decks] With `threats`: what is left in both decks.
 * @property {boolean} [pinned] It stays until confirmed or cancelled, wherever the mouse goes.
 */

/** Milliseconds that a replay must rest on a position before the server is asked about it. */
const REST = 150;
/** The same for a choice whose forecast is lacking, so that a passing mouse asks for none. */
const GLANCE = 40;

/** Positions that were stored with no `sight_key` go by their figures. @param {Game} one @param {Game} other */
function seesAlike(one, other) {
  if (one.sight_key !== undefined) return one.sight_key === other.sight_key;
  return one.figures === other.figures && one.rooms === other.rooms;
}

export class Plan {
  /** @type {string | undefined} */
  selected;
  /** @type {Focus} */
  focus = {};
  /**
   * The selected assassin's. They are out of date while `ready` is false, and some have no
   * `forecast` until it is sought.
   *
   * @type {Choice[]}
   */
  choices = [];
  ready = false;
  /** Settles once the choices that were last asked for are here. */
  loading = Promise.resolve();
  /** Whether the enemy's move is on show. Only then is the server asked for it. */
  foreseeing = false;
  /** Answers to questions about this position, null if refused. @type {Map<string, Data | null | undefined>} */
  #answers = new Map();
  /** @type {Game | undefined} */
  #position;
  /** The answer to `sight`, which holds until `sight_key` changes. @type {{boards: Data, asked?: boolean}} */
  #sight = { boards: {} };
  /** The choice whose forecast is wanted. @type {Choice | undefined} */
  #sought;
  #glancing = 0;
  /** Whether the server would answer about the position on show. */
  #settled = false;
  #resting = 0;
  /** @type {Choice | undefined} */
  #traced;
  /** @type {unknown[]} */
  #asked = [];
  #table;
  #changed;

  /** @param {TableApi} table @param {() => void} changed Called when an answer has come. */
  constructor(table, changed) {
    this.#table = table;
    this.#changed = changed;
  }

  /** Catches up with a scene, and tells whether the position is a new one. @param {Scene} scene @param {Game} game @param {boolean} held The selection must not change. */
  follow(scene, game, held) {
    const previous = this.#position;
    const moved = game !== previous;
    this.#position = game;
    if (moved) {
      this.#answers = new Map();
      this.focus = {};
    }
    // A teammate's move does not take the selection from an assassin who can still act.
    const awaited = scene.view.waiting.filter((role) => scene.mine.includes(role));
    const wanted = awaited.length ? awaited : scene.mine.length ? [] : scene.view.waiting;
    if (moved && !held && wanted.length && !wanted.includes(this.selected ?? ""))
      this.selected = wanted[0];
    const pupil = game.guide?.advice?.role;
    if (moved && !held && pupil && awaited.includes(pupil)) this.selected = pupil;
    if (moved && game.phase !== "setup")
      this.selected ??= scene.mine[0] ?? scene.view.table.roles[0];
    if (!previous || !seesAlike(previous, game))
      this.#sight = { boards: scene.current ? this.#sight.boards : {} };
    const settled = !!(scene.settled && scene.view.game);
    clearTimeout(this.#resting);
    if (scene.replay && settled && (moved || !this.#settled)) {
      this.#settled = false;
      this.#resting = setTimeout(() => {
        this.#settled = true;
        this.#changed();
      }, REST);
    } else this.#settled = settled;
    this.loadChoices(scene);
    return moved;
  }

  /** @param {Scene} scene */
  loadChoices({ live, current, mine }) {
    const role = this.selected && mine.includes(this.selected) ? this.selected : undefined;
    const asked = [this.#position, role, live];
    if (asked.every((part, index) => part === this.#asked[index])) return;
    if (role !== this.#asked[1] || (current && !live)) this.choices = [];
    this.#asked = asked;
    this.#traced = undefined;
    this.ready = false;
    if (!live || !role) return;
    this.loading = this.#table.choices(role, { brief: true }).then((choices) => {
      if (asked !== this.#asked) return;
      this.choices = choices;
      this.ready = true;
      this.#changed();
    });
  }

  /**
   * Asks for the forecast of the choice in focus, if it lacks one.
   *
   * @param {Choice | undefined} choice @param {() => void} came
   */
  seekForecast(choice, came) {
    if (choice === this.#sought) return;
    clearTimeout(this.#glancing);
    this.#sought = choice;
    if (!choice || choice.forecast) return;
    const question = `why ${this.selected} ${choice.command}`;
    const seek = async () => {
      const whole = (await this.#table.ask(question))?.choice;
      if (!whole && choice === this.#sought) this.#sought = undefined;
      if (!whole || !this.ready || !this.choices.includes(choice)) return;
      this.choices = this.choices.map((each) => (each === choice ? whole : each));
      came();
    };
    if (this.focus.pinned) seek();
    else this.#glancing = setTimeout(seek, GLANCE);
  }

  /** The most dangerous watcher of each square. @param {string} board @returns {Record<string, string>} */
  watchers(board) {
    const sight = this.#sight;
    if (this.#settled && !sight.asked) {
      sight.asked = true;
      this.#table.ask("sight").then((boards) => {
        Object.assign(sight, { boards: boards ?? {}, asked: !!boards });
        if (boards && sight === this.#sight) this.#changed();
      });
    }
    return sight.boards[board] ?? {};
  }

  /** There is no answer until the server has given it. @param {string} question */
  #answer(question) {
    const answers = this.#answers;
    if (this.#settled && !answers.has(question)) {
      answers.set(question, undefined);
      this.#table.ask(question).then((answer) => {
        answers.set(question, answer ?? null);
        this.#changed();
      });
    }
    return answers.get(question);
  }

  /** The squares that a figure sees. @param {string} id @returns {string[]} */
  cone(id, facing = "") {
    return this.#answer(`sight ${id} ${facing}`)?.squares ?? [];
  }

  /** The enemy's move, while it is on show. */
  threats() {
    if (!this.foreseeing || !this.#settled) return undefined;
    return /** @type {Threats | null | undefined} */ (this.#answer("threats"));
  }

  /** Why the selected assassin cannot do this. @param {string} command @returns {string | undefined} */
  why(command) {
    return this.#answer(`why ${this.selected} ${command}`)?.why;
  }

  /**
   * The choice of walking exactly these squares, if the selected assassin may.
   *
   * @param {string[]} squares
   */
  trace(squares) {
    return this.study(`move ${squares.join(" ")}`, `route ${this.selected} ${squares.join(" ")}`);
  }

  /** The choice for a command that is not among those offered. @param {string} command */
  async study(command, question = `why ${this.selected} ${command}`) {
    const [position, role] = [this.#position, this.selected];
    const answer = await this.#table.ask(question);
    if (position !== this.#position || role !== this.selected) return undefined;
    const choice = answer?.command ? answer : answer?.choice;
    if (choice) this.#traced = /** @type {Choice} */ (choice);
    return choice && this.#traced;
  }

  /** @param {string[]} kinds */
  offered(...kinds) {
    return this.ready ? this.choices.filter((choice) => kinds.includes(choice.kind)) : [];
  }

  /** What a click on this square of this board would do. @param {string} board @param {string} square */
  choiceAt(board, square) {
    const game = this.#position;
    if (!game) return undefined;
    const target = figureAt(game, board, square);
    if (target)
      return this.offered("fight", "shoot", "next").find((choice) => choice.target === target);
    const here = game.figures[this.selected ?? ""]?.board === board;
    return here ? this.offered("move").find((move) => move.to === square) : undefined;
  }

  /** The choice in focus. @param {string} board */
  considered(board, { command, square } = this.focus) {
    if (!this.ready) return command && this.#traced?.command === command ? this.#traced : undefined;
    if (command)
      return [...this.choices, this.#traced].find((choice) => choice?.command === command);
    return square ? this.choiceAt(board, square) : undefined;
  }
}
