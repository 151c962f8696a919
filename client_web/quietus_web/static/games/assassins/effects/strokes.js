/**
 * Draws and moves the strokes of an effect. The origin is the square that it befalls, and whoever
 * causes it stands `far` away along the negative x axis.
 *
 * @import {Point} from "../../../renderers/camera.js"
 *
 * @typedef {keyof typeof MOTIONS} Motion
 * @typedef {[style: string, shape: string | ((far: number) => string), motion: Motion, from?: number, to?: number]} Stroke
 *   Its style is classes of effects.css. It shows between two fractions of the effect's time.
 */

import { prefersStillness, svg } from "../../../ui/dom.js";

/** Where each motion starts and ends. @satisfies {Record<string, (far: number) => string[]>} */
const MOTIONS = {
  fly: (far) => [`translateX(${14 - far}px)`, "translateX(0)"],
  drain: (far) => ["translateX(0)", `translateX(${-far}px)`],
  muzzle: (far) => [0.4, 1.3].map((size) => `translateX(${20 - far}px) scale(${size})`),
  flare: () => ["scaleY(1.8)", "scaleY(0.4)"],
  swell: () => ["scale(0.2)", "scale(1)"],
  shrink: () => ["scale(1.6)", "scale(0.4)"],
  sweep: () => ["rotate(-55deg)", "rotate(35deg)"],
  spin: () => ["rotate(0deg)", "rotate(200deg)"],
  rise: () => ["translateY(6px)", "translateY(-24px)"],
  drop: () => ["translateY(-60px)", "translateY(0)"],
  shake: () => [-3, 3, -3, 3, -2, 0].map((y) => `translateY(${y}px)`),
  topple: () => ["none", "translate(9px, 5px) rotate(80deg) scale(0.8)"],
  slump: () => ["none", "translateY(10px) scale(1.1, 0.25)"],
};

/** With reduced motion it only appears. @param {SVGElement} element @param {Motion} motion @param {number} far @param {number} delay @param {number} duration */
export function move(element, motion, far, delay, duration) {
  if (prefersStillness()) return element;
  element.classList.add("moving");
  const frames = { transform: MOTIONS[motion](far), opacity: [1, 1, 1, 0] };
  element.animate(frames, { delay, duration, easing: "ease-out" });
  return element;
}

/** @param {Stroke[]} strokes @param {Point} at @param {Point | undefined} source @param {number} time In milliseconds. */
export function perform(strokes, at, source, time) {
  const [x, y] = source ? [at.x - source.x, at.y - source.y] : [0, 0];
  const far = Math.hypot(x, y);
  return svg(
    "g",
    { transform: `translate(${at.x} ${at.y}) rotate(${(Math.atan2(y, x) * 180) / Math.PI})` },
    strokes.map(([style, shape, motion, from = 0, to = 1]) => {
      const d = typeof shape === "string" ? shape : shape(far);
      const path = svg("path", { class: `stroke ${style}`, d });
      return move(path, motion, far, from * time, (to - from) * time);
    }),
  );
}
