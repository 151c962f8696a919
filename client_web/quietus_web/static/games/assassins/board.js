/** The drawing of one board at a time, in layers. */
/** @import {Gestures, Point} from "../camera.js" */
/** @import {Game} from "./data.js" */

import { fill, svg } from "../../ui/dom.js";
import { Camera } from "../camera.js";
import { centreOf, SIZE, squareAt } from "./squares.js";
import { patterns, terrain } from "./terrain.js";
import { token } from "./tokens.js";

/** Below the first scale a square is too small to play on, and the camera closes in to the second. */
const [TOO_SMALL, COMFORTABLE] = [0.55, 0.9];

export class Board {
  name = "sanctum";
  /** Under the figures. */
  ground = svg("g");
  /** Over the figures. */
  air = svg("g");
  /** For passing effects, which remove themselves. */
  effects = svg("g");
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
    );
    this.element = svg(
      "svg",
      { class: "board", tabindex: 0, role: "application", "aria-label": label },
      patterns(),
      layers,
    );
    this.camera = new Camera(this.element, gestures, 2.2);
  }

  /** @param {Game} game */
  draw(game) {
    const layout = game.content.boards[this.name];
    const drawn = [layout, game.rooms, game.control, game.ritual];
    if (drawn.some((part, index) => part !== this.#drawn[index]))
      fill(this.#terrain, terrain(game, this.name));
    if (layout !== this.#drawn[0]) {
      this.element.dataset.board = this.name;
      this.effects.replaceChildren();
      this.camera.fit({ x: 0, y: 0, width: layout.width * SIZE, height: layout.height * SIZE });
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
    this.camera.reveal(centreOf(square), play ? TOO_SMALL : 0, COMFORTABLE);
  }

  /** Shows an effect for a while. @param {Element | undefined} effect @param {number} milliseconds */
  flash(effect, milliseconds) {
    if (!effect || !milliseconds) return;
    this.effects.append(effect);
    setTimeout(() => effect.remove(), milliseconds);
  }
}
