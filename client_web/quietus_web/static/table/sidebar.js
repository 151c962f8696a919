/** The tabs beside the board. On a small screen they open in place of the dock, and can be shut. */
/** @import {Child} from "../ui/dom.js" */

import { button, fill, html } from "../ui/dom.js";

export const NARROW = matchMedia("(max-width: 1000px), (max-height: 600px)");

/** The panes that need the room of the game's own. */
const TALL = ["Table", "Review"];

export class Sidebar {
  #tabs = html("nav", { class: "tabs", "aria-label": "Panes" });
  /** @type {Map<string, HTMLElement>} */
  #panes = new Map();
  #open = "";
  #unread = 0;
  #panel;

  /** @param {Record<string, Child>} panes @param {{title: string, element: HTMLElement}} [panel] @param {AbortSignal} [left] */
  constructor(panes, panel, left) {
    this.#panel = panel?.title;
    if (panel) this.#panes.set(panel.title, html("div", { class: "pane panel" }, panel.element));
    for (const [name, content] of Object.entries(panes))
      this.#panes.set(name, html("div", { class: "pane", "data-pane": name }, content));
    this.element = html("aside", { class: "sidebar" }, this.#tabs, [...this.#panes.values()]);
    NARROW.addEventListener("change", () => this.rest(), { signal: left });
  }

  /** @param {string} name */
  open(name) {
    this.#open = name;
    if (name === "Chat") this.#unread = 0;
    this.#draw();
  }

  /** Adds a tab. On a wide screen, it opens. @param {string} name @param {Child} content */
  add(name, content) {
    const pane = html("div", { class: "pane", "data-pane": name }, content);
    this.#panes.set(name, pane);
    this.element.append(pane);
    this.open(NARROW.matches ? this.#open : name);
  }

  /** @param {string} name */
  remove(name) {
    this.#panes.get(name)?.remove();
    this.#panes.delete(name);
    if (this.#open === name) this.rest();
    else this.#draw();
  }

  /** The state during play: the log, or on a phone the dock. Whoever is typing goes on typing. */
  rest() {
    const typing = this.#panes.get(this.#open)?.querySelector("input:focus, textarea:focus");
    this.open(typing ? this.#open : NARROW.matches ? "" : "Log");
  }

  /** Counts a message, and tells whether the player can see it. */
  noteChat() {
    if (this.#open !== "Chat") this.#unread++;
    this.#draw();
    return this.#open === "Chat";
  }

  #draw() {
    const pinned = NARROW.matches ? undefined : this.#panel;
    for (const [name, pane] of this.#panes)
      pane.hidden = name !== this.#open && !(name === pinned && !TALL.includes(this.#open));
    /** @param {string} name */
    const tab = (name) => {
      const badge =
        name === "Chat" && this.#unread > 0 && html("span", { class: "badge" }, this.#unread);
      const toggle = () => this.open(NARROW.matches && this.#open === name ? "" : name);
      return button([name, badge], toggle, {
        "data-key": name,
        "aria-expanded": this.#open === name,
      });
    };
    fill(this.#tabs, [...this.#panes.keys()].filter((name) => name !== pinned).map(tab));
  }
}
