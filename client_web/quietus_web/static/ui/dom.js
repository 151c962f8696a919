/** Builds elements. Strings become text nodes, so nothing that anyone wrote is ever markup. */

import { grouped } from "./groups.js";

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child
 * @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes
 *   `onclick` and the like are listeners. False and undefined leave an attribute out, except that
 *   false is a value for `aria-` attributes.
 */

/** @type {WeakMap<EventTarget, Record<string, (event: Event) => unknown>>} */
const listeners = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  if (event.currentTarget) listeners.get(event.currentTarget)?.[event.type]?.(event);
}

/** @param {Element} element @param {Record<string, (event: Event) => unknown>} handlers */
function listen(element, handlers) {
  listeners.set(element, handlers);
  for (const type of Object.keys(handlers)) element.addEventListener(type, dispatch);
}

/** @param {Child[]} children @returns {Node[]} */
function nodes(children) {
  return children
    .flat(3)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function dress(element, attributes, children) {
  /** @type {Record<string, (event: Event) => unknown>} */
  const handlers = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") handlers[name.slice(2)] = value;
    else if (value === undefined) continue;
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  listen(element, handlers);
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Child} label @param {(event: any) => unknown} onclick @param {Attributes} attributes */
export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

/** @param {Node} node */
function keyOf(node) {
  return `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;
}

/**
 * Makes the parent's children like these, keeping the elements that are already there, so that
 * focus, scrolling and a click under way survive. Elements pair up by tag and `data-key`.
 * The ones passed in may be thrown away: a listener must use its event's `currentTarget`.
 *
 * @param {Element} parent @param {Child[]} children
 */
export function fill(parent, ...children) {
  const old = grouped(parent.childNodes, keyOf);
  const wanted = nodes(children).map((fresh) => {
    const kept = old.get(keyOf(fresh))?.shift();
    return kept ? update(kept, fresh) : fresh;
  });
  for (const unused of [...old.values()].flat()) unused.remove();
  wanted.forEach((node, index) => {
    if (parent.childNodes[index] !== node)
      parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** @param {Node} kept @param {Node} fresh */
function update(kept, fresh) {
  if (kept instanceof Element && fresh instanceof Element) {
    for (const name of kept.getAttributeNames()) {
      if (!fresh.hasAttribute(name)) kept.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
    }
    listen(kept, listeners.get(fresh) ?? {});
    fill(kept, ...fresh.childNodes);
  } else if (kept.textContent !== fresh.textContent) {
    kept.textContent = fresh.textContent;
  }
  return kept;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
