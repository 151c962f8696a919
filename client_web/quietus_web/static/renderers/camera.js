/** Pan and zoom for an SVG board: by drag, wheel, pinch and buttons. */

import { button, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 *
 * @typedef {object} Gestures Points are in the board's own units.
 * @property {(point: Point, event: PointerEvent, clicks: number) => void} [tap] A click or tap that
 *   was no drag. `clicks` is 2 for the second half of a mouse's double click.
 * @property {(point: Point) => void} [hold] A right click or long press.
 * @property {(point: Point | undefined) => void} [hover] The mouse moves, or leaves.
 * @property {() => void} [moved] The camera has moved.
 */

/** Pixels that the board can be pulled past its right edge, out from under the buttons. */
export const BUTTONS = 48;
const SLOP = 8;
const LONG_PRESS = 550;

export class Camera {
  /** Pixels to a unit of the board. */
  scale = 1;
  /** @type {Box} */
  #bounds = { x: 0, y: 0, width: 1, height: 1 };
  #centre = { x: 0, y: 0 };
  #fitted = true;
  /** The player has chosen the scale, so only they change it. */
  #chosen = false;
  #clicks = 1;
  #size = { width: 0, height: 0 };
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #travel = 0;
  #press = 0;
  /** @type {(() => void) | undefined} */
  #onLayout;
  #board;
  #gestures;
  #closest;

  /** @param {SVGSVGElement} board @param {Gestures} gestures @param {number} closest The largest scale. */
  constructor(board, gestures = {}, closest = 4) {
    this.#board = board;
    this.#gestures = gestures;
    this.#closest = closest;
    board.classList.add("camera");
    board.addEventListener("pointerdown", (event) => this.#down(event));
    board.addEventListener("mousedown", (event) => (this.#clicks = event.detail));
    board.addEventListener("pointermove", (event) => this.#move(event));
    board.addEventListener("pointerup", (event) => this.#up(event));
    board.addEventListener("pointercancel", (event) => this.#up(event));
    board.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "mouse" && gestures.hover?.(undefined),
    );
    // A tap's click would go to whatever the tap has brought up under the finger.
    board.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    board.addEventListener("contextmenu", (event) => event.preventDefault());
    board.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(() => (this.#onLayout ? this.#onLayout() : this.#apply())).observe(board);
  }

  /** Buttons to zoom in, zoom out and fit. */
  controls() {
    return html(
      "div",
      { class: "zoom" },
      button(icon("plus"), () => this.zoom(1.4), { "aria-label": "Zoom in" }),
      button(icon("minus"), () => this.zoom(1 / 1.4), {
        "aria-label": "Zoom out",
        "data-key": "out",
      }),
      button(icon("fit"), () => this.fit(), { "aria-label": "Show the whole board" }),
    );
  }

  /**
   * Shows the whole board, and keeps doing so until the player zooms.
   *
   * @param {Box} [bounds] A new board's. Without them, it is the player who asks.
   */
  fit(bounds) {
    this.#bounds = bounds ?? this.#bounds;
    this.#chosen ||= !bounds;
    this.#fitted = true;
    this.#apply();
  }

  /** Goes to another board, at the scale that the player has now. @param {Box} bounds */
  turnTo(bounds) {
    this.#bounds = bounds;
    this.#centre = middle(bounds);
    this.#apply();
  }

  /** @param {number} factor @param {Point} about The point that stays where it is. */
  zoom(factor, about = this.#centre) {
    this.#chosen = true;
    this.#rescale(this.scale * factor, about);
    this.#fitted = this.scale <= this.#widest();
    this.#apply();
  }

  /**
   * Centres on a point that is near the edge or out of view. A scale below `least` becomes
   * `closer`, unless the player chose it.
   *
   * @param {Point} point
   */
  reveal(point, least = 0, closer = least) {
    this.#apply();
    const laidOut = this.#size.width && this.#size.height;
    this.#onLayout = laidOut ? undefined : () => this.reveal(point, least, closer);
    if (!laidOut) return;
    if (this.scale < least && !this.#chosen) {
      this.#rescale(closer, point);
      this.#fitted = false;
    }
    const off = (/** @type {"x" | "y"} */ axis) =>
      Math.abs(point[axis] - this.#centre[axis]) * this.scale;
    if (off("x") > this.#size.width * 0.35 || off("y") > this.#size.height * 0.3)
      this.#centre = point;
    this.#apply();
  }

  /**
   * Pans as little as will bring these points into view, `margin` units clear of the edge.
   * Where they do not all fit, the later ones win.
   *
   * @param {Point[]} points @param {number} margin
   */
  include(points, margin) {
    const { width, height } = this.visible;
    const [across, down] = [width, height].map((side) => Math.max(0, side / 2 - margin));
    for (const { x, y } of points) {
      this.#centre = {
        x: Math.max(x - across, Math.min(x + across, this.#centre.x)),
        y: Math.max(y - down, Math.min(y + down, this.#centre.y)),
      };
    }
    this.#apply();
  }

  /** What is in view, in the board's units. @returns {Box} */
  get visible() {
    const [width, height] = [this.#size.width / this.scale, this.#size.height / this.scale];
    return { x: this.#centre.x - width / 2, y: this.#centre.y - height / 2, width, height };
  }

  /** Where a point of the board is in the view, from 0 to 1 each way. @param {Point} point */
  project({ x, y }) {
    const { width, height } = this.#size;
    return {
      x: 0.5 + ((x - this.#centre.x) * this.scale) / width,
      y: 0.5 + ((y - this.#centre.y) * this.scale) / height,
    };
  }

  /** @param {number} wanted @param {Point} about */
  #rescale(wanted, about) {
    const scale = Math.max(Math.min(this.#widest(), this.scale), Math.min(this.#closest, wanted));
    const kept = this.scale / scale;
    this.#centre = {
      x: about.x + (this.#centre.x - about.x) * kept,
      y: about.y + (this.#centre.y - about.y) * kept,
    };
    this.scale = scale;
  }

  #widest() {
    const { width, height } = this.#size;
    return Math.min(this.#closest, width / this.#bounds.width, height / this.#bounds.height) || 1;
  }

  #apply() {
    this.#size = this.#board.getBoundingClientRect();
    if (!this.#size.width || !this.#size.height) return;
    const bounds = this.#bounds;
    if (this.#fitted) {
      this.scale = this.#widest();
      this.#centre = middle(bounds);
    }
    const [width, height] = [this.#size.width / this.scale, this.#size.height / this.scale];
    const spare = this.#fitted ? 0 : BUTTONS / this.scale;
    const x = within(this.#centre.x, bounds.x, bounds.width + spare, width);
    const y = within(this.#centre.y, bounds.y, bounds.height, height);
    this.#centre = { x, y };
    this.#board.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    this.#gestures.moved?.();
  }

  /** @param {Point} pixel @returns {Point} */
  #locate({ x, y }) {
    const box = this.#board.getBoundingClientRect();
    return {
      x: this.#centre.x + (x - box.x - box.width / 2) / this.scale,
      y: this.#centre.y + (y - box.y - box.height / 2) / this.scale,
    };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const point = this.#locate(event);
    if (event.button === 2) return this.#gestures.hold?.(point);
    if (event.button !== 0) return;
    this.#clicks = 1;
    this.#board.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, { x: event.x, y: event.y });
    this.#travel = this.#pointers.size > 1 ? Infinity : 0;
    clearTimeout(this.#press);
    if (event.pointerType === "mouse") return;
    this.#press = setTimeout(() => {
      if (this.#travel > SLOP) return;
      this.#travel = Infinity;
      this.#gestures.hold?.(point);
    }, LONG_PRESS);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) {
      if (event.pointerType === "mouse") this.#gestures.hover?.(this.#locate(event));
      return;
    }
    this.#pointers.set(event.pointerId, { x: event.x, y: event.y });
    this.#travel += gap(last, event);
    if (this.#travel <= SLOP) return;
    const [, other] = [...this.#pointers].find(([id]) => id !== event.pointerId) ?? [];
    if (other) {
      // With the other finger's point held still, the board stays under both.
      this.zoom(gap(event, other) / (gap(last, other) || 1), this.#locate(other));
    } else {
      this.#centre = {
        x: this.#centre.x - (event.x - last.x) / this.scale,
        y: this.#centre.y - (event.y - last.y) / this.scale,
      };
      this.#apply();
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    clearTimeout(this.#press);
    const tapped =
      this.#pointers.delete(event.pointerId) && this.#travel <= SLOP && event.type === "pointerup";
    if (tapped) this.#gestures.tap?.(this.#locate(event), event, this.#clicks);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), this.#locate(event));
  }
}

/** @param {Box} box @returns {Point} */
function middle({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

/** @param {Point} a @param {Point} b */
function gap(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * The nearest centre at which no more of the view is empty than must be.
 *
 * @param {number} centre @param {number} start @param {number} length @param {number} visible
 */
function within(centre, start, length, visible) {
  const ends = [start + visible / 2, start + length - visible / 2];
  return Math.max(Math.min(...ends), Math.min(Math.max(...ends), centre));
}
