/** Keeps a tap from doing what the player did not aim at. */
/** @import {Child} from "./dom.js" */

import { fill } from "./dom.js";

const CONTROLS = "button, a";
/** Two taps within this many milliseconds and pixels are one double tap. */
const DOUBLE_TAP = { time: 350, reach: 24 };
/** Milliseconds that it takes to notice that a control has changed. */
const REACTION = 450;

/** @type {{control: Element, meaning: string, time: number, x: number, y: number} | undefined} */
let last;
let repeated = false;
let touching = false;
/** The buttons that ignore the pointer, and the timers that end it. @type {WeakMap<Element, number>} */
const settling = new WeakMap();

/** Whether the click being handled is the second of a double tap, which must send nothing. */
export function isSecondTap() {
  return repeated;
}

/** @param {Element} control */
function meaningOf(control) {
  return control.getAttribute("data-key") ?? control.textContent ?? "";
}

/** A second tap may repeat a harmless control, such as a zoom, but never presses another. @param {MouseEvent} event */
function screenClick(event) {
  repeated = false;
  // A key, or a script, clicks with no count.
  if (!event.detail) return;
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  const { timeStamp: time, clientX: x, clientY: y } = event;
  const first = last;
  // Safari does not count a finger's taps.
  const quick = !!first && touching && time - first.time < DOUBLE_TAP.time;
  const near = !!first && Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP.reach;
  if (!first || !near || !(event.detail > 1 || quick)) {
    last = control ? { control, meaning: meaningOf(control), time, x, y } : undefined;
  } else if (control === first.control && meaningOf(control) === first.meaning) {
    repeated = true;
    setTimeout(() => (repeated = false));
  } else {
    event.preventDefault();
    event.stopPropagation();
  }
}

export function guardTaps() {
  const press = (/** @type {PointerEvent} */ event) => (touching = event.pointerType === "touch");
  addEventListener("pointerdown", press, { capture: true });
  addEventListener("click", screenClick, { capture: true });
}

/** @param {Element} parent */
function places(parent) {
  return [...parent.querySelectorAll("button")].map((control) => ({
    control,
    meaning: meaningOf(control),
    box: control.getBoundingClientRect(),
  }));
}

/** Whether the middle of one lies within the other. @param {DOMRect} a @param {DOMRect} b */
function centredIn(a, b) {
  const [x, y] = [a.left + a.width / 2, a.top + a.height / 2];
  return b.left < x && x < b.right && b.top < y && y < b.bottom;
}

/**
 * Like `fill`, but a button that takes the place of another ignores the pointer for a moment: a
 * finger may be on its way to the old one.
 *
 * @param {Element} parent @param {Child[]} children
 */
export function steady(parent, ...children) {
  const before = places(parent);
  fill(parent, ...children);
  for (const now of places(parent)) {
    const usurps = before.some(
      (old) =>
        (old.control !== now.control || old.meaning !== now.meaning) &&
        (centredIn(old.box, now.box) || centredIn(now.box, old.box)),
    );
    if (usurps) settle(now.control);
    now.control.classList.toggle("settling", settling.has(now.control));
  }
}

/** @param {Element} control */
function settle(control) {
  clearTimeout(settling.get(control));
  const wake = () => {
    settling.delete(control);
    control.classList.remove("settling");
  };
  settling.set(control, setTimeout(wake, REACTION));
}
