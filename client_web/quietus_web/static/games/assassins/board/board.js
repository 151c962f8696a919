/** The drawing of one board at a time, in layers. */
/** @import {Gestures, Point} from "../../../renderers/camera.js" */
/** @import {Game} from "../data.js" */

import { fill, svg } from "../../../ui/dom.js";
import { Camera } from "../../../renderers/camera.js";
import { offscreenMarks, rulers } from "./edges.js";
import { centreOf, SIZE, squareAt } from "./squares.js";
import { patterns, terrain } from "./terrain.js";
import { token } from "./tokens.js";

/** Below these scales a square is too small to make out, or to tap, and the camera closes in. */
const TOO_SMALL = { eye: 0.4, finger: 0.7 };
const COMFORTABLE = 0.9;

export class Board {
  name = "sanctum";
  /** Under the figures. */
  ground = svg("g");
  /** Over the figures. */
  air = svg("g");
  /** For passing effects, which remove themselves. */
  effects = svg("g");
  /** The figures that the forecast on show names. @type {string[]} */
  #marked = [];
  /** Which board the camera is on, and its size. */
  #frame = "";
  #edges = svg("g");
  #terrain = svg("g", { class: "terrain" });
  #tokens = svg("g");
  /** @type {unknown[]} */
  #drawn = [];
  /** @type {Game | undefined} */
  #game;

  /** @param {Gestures} gestures */
  constructor(gestures) {
    const label = "Board. The arrow keys move a cursor, and Enter acts. Press ? for all keys.";
    const layers = svg(
      "g",
      { "aria-hidden": true },
      this.#terrain,
      this.ground,
      this.#tokens,
      this.air,
      this.effects,
      this.#edges,
    );
    this.element = svg(
      "svg",
      { class: "board", tabindex: 0, role: "application", "aria-label": label },
      patterns(),
      layers,
    );
    this.camera = new Camera(this.element, { ...gestures, moved: () => this.#drawEdges() }, 2.2);
  }

  /** @param {Game} game */
  draw(game) {
    const layout = game.content.boards[this.name];
    const drawn = [layout, game.rooms, game.control, game.ritual];
    if (drawn.some((part, index) => part !== this.#drawn[index]))
      fill(this.#terrain, terrain(game, this.name));
    const frame = `${this.name} ${layout.width} ${layout.height}`;
    if (frame !== this.#frame) {
      this.#frame = frame;
      this.element.dataset.board = this.name;
      this.effects.replaceChildren();
      this.camera.turnTo({ x: 0, y: 0, width: layout.width * SIZE, height: layout.height * SIZE });
    }
    this.#drawn = drawn;
    if (game === this.#game && this.#tokens.dataset.board === this.name) return;
    this.#game = game;
    this.#tokens.dataset.board = this.name;
    const here = Object.entries(game.figures).filter(([, figure]) => figure.board === this.name);
    fill(
      this.#tokens,
      here.map(([id, figure]) => token(game, id, figure)),
    );
    this.#drawEdges();
  }

  /** @param {string[]} ids */
  mark(ids) {
    this.#marked = ids;
    this.#drawEdges();
  }

  #drawEdges() {
    const [game, { visible, scale }] = [this.#game, this.camera];
    if (!game || !visible.width) return;
    this.#edges.setAttribute(
      "transform",
      `translate(${visible.x} ${visible.y}) scale(${1 / scale})`,
    );
    fill(
      this.#edges,
      rulers(game.content.boards[this.name], this.camera),
      offscreenMarks(game, this.name, this.camera, this.#marked),
    );
  }

  /** @param {string} id */
  tokenOf(id) {
    return [...this.#tokens.children].find((each) => each.getAttribute("data-key") === id);
  }

  /** @param {Point | undefined} point */
  squareUnder(point) {
    const layout = this.#game?.content.boards[this.name];
    return (
      point &&
      layout &&
      squareAt(layout, { x: Math.floor(point.x / SIZE), y: Math.floor(point.y / SIZE) })
    );
  }

  /** Brings a square into view. To `play` there, it must also be large enough to tap. @param {string} square */
  reveal(square, play = false) {
    const finger = play && matchMedia("(pointer: coarse)").matches;
    const least = finger ? TOO_SMALL.finger : play ? TOO_SMALL.eye : 0;
    this.camera.reveal(centreOf(square), least, COMFORTABLE);
  }

  /** Pans to these squares. Where they do not all fit, the later ones win. @param {string[]} squares */
  include(squares) {
    this.camera.include(squares.map(centreOf), 1.2 * SIZE);
  }

  /** Follows something that happens, from near enough to see it. @param {string[]} squares */
  follow(squares) {
    if (this.camera.scale < TOO_SMALL.eye)
      this.camera.reveal(centreOf(squares[0]), TOO_SMALL.eye, TOO_SMALL.finger);
    this.camera.include(squares.map(centreOf), 2.5 * SIZE);
  }

  /** Shows an effect for a while. @param {Element | undefined} effect @param {number} milliseconds */
  flash(effect, milliseconds) {
    if (!effect || !milliseconds) return;
    this.effects.append(effect);
    setTimeout(() => effect.remove(), milliseconds);
  }
}
