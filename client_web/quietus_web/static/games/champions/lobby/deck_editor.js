/** A seat's deck: changed card by card, or given as a list. The game says whether it is legal. */
/** @import {Data, View} from "../../../types.js" */
/** @import {TableApi} from "../../../renderers/interface.js" */

import { forget, recall, remember } from "../../../storage.js";
import { button, fill, html, openDialog, toast } from "../../../toolkit.js";
import { readText } from "../../../ui/files.js";
import { messageOf } from "../../../ui/notices.js";
import { card } from "../cards/card.js";
import { openCard, spread } from "../cards/inspector.js";
import { counted, faceOf } from "../data.js";
import { Search, understanding } from "./sets.js";
import { fileButton, reasons, sendable } from "./uploads.js";

/** One key for all tables, so that abandoned drafts do not pile up. */
const DRAFT = "deck draft";

/** @param {string[]} codes */
function copiesOf(codes) {
  /** @type {Map<string, number>} */
  const copies = new Map();
  for (const code of codes) copies.set(code, (copies.get(code) ?? 0) + 1);
  return copies;
}

/** What has not been saved outlasts a refusal, the closing of the dialog and a reload. */
export class DeckEditor {
  #element = html("div", { class: "deck-editor" });
  #search = new Search("Find a card", () => this.#draw());
  #table;
  #role;
  /** @type {Data} */
  #preview = {};
  /** Whom a list is for, if it does not say. */
  #hero = "";
  #listing = false;
  /** @type {Map<string, number> | undefined} */
  #copies;
  /** @type {string | undefined} */
  #typed;
  #problems = "";
  #place;

  /** @param {TableApi} table @param {string} role @param {View} view */
  constructor(table, role, view) {
    this.#table = table;
    this.#role = role;
    this.#preview = view.preview;
    this.#place = `${view.table.id} ${role}`;
    const { place, list, typed, copies, listing } = recall(DRAFT, /** @type {Data} */ ({}));
    if (place !== this.#place) return;
    [this.#typed, this.#listing] = [typed, listing];
    if (copies && list === this.#seat.list) this.#copies = new Map(copies);
  }

  #keepDraft() {
    const [place, typed, copies] = [this.#place, this.#typed, this.#copies && [...this.#copies]];
    if (typed || copies)
      remember(DRAFT, { place, list: this.#seat?.list, typed, copies, listing: this.#listing });
    else if (recall(DRAFT, { place: "" }).place === place) forget(DRAFT);
  }

  get #seat() {
    return this.#preview.seats[this.#role];
  }

  /** @param {View} view */
  show({ preview, table }) {
    this.#hero = table.role_options?.[this.#role]?.hero;
    const before = this.#preview.seats?.[this.#role]?.list;
    this.#preview = preview;
    if (!this.#seat) return this.close();
    if (this.#seat.list !== before) this.#copies = undefined;
    if (this.#element.isConnected) this.#draw();
  }

  /** @param {string} title */
  open(title) {
    this.#draw();
    openDialog(title, this.#element, "picker");
  }

  close() {
    this.#element.closest("dialog")?.close();
  }

  /** @param {() => Promise<unknown>} task */
  async #attempt(task) {
    this.#problems = await task().then(() => "", messageOf);
    this.#draw();
  }

  /** @param {string} deck */
  async #save(deck) {
    if (!deck.trim()) throw new Error("The list is empty.");
    const options = { deck: sendable("The list", deck), hero: this.#hero, aspect: null };
    const listed = this.#listing;
    await this.#table.request("configure", { role: this.#role, options });
    if (listed) [this.#typed, this.#listing] = [undefined, false];
    this.#copies = undefined;
    toast("Your deck is saved.");
  }

  /** @param {File} file */
  async #read(file) {
    const text = await readText(file);
    const box = this.#element.querySelector("textarea");
    if (box) box.value = text;
    await this.#save((this.#typed = text));
  }

  #list() {
    const text = this.#typed ?? this.#seat.list;
    return {
      body: [
        html("p", { class: "faint" }, "Paste a list, one card to a line, or MarvelCDB's JSON."),
        html(
          "textarea",
          {
            "aria-label": "Deck list",
            spellcheck: "false",
            autocapitalize: "off",
            oninput: ({ currentTarget }) => {
              this.#typed = currentTarget.value;
              this.#keepDraft();
            },
          },
          text,
        ),
      ],
      buttons: [
        fileButton("Open a file", ([file]) => file && this.#attempt(() => this.#read(file))),
        button("Use this list", () => this.#attempt(() => this.#save(this.#typed ?? text)), {
          class: "primary",
        }),
      ],
    };
  }

  /** A card, and the buttons that change its number. @param {string} code @param {Map<string, number>} copies */
  #slot(code, copies) {
    const [preview, count] = [this.#preview, copies.get(code) ?? 0];
    const [{ name }, limit = 0] = [faceOf(preview, code), this.#seat.limits[code]];
    const change = (/** @type {number} */ by) => () => {
      this.#copies = new Map(copies).set(code, count + by);
      this.#draw();
    };
    return html(
      "div",
      { class: count ? "slot" : "slot unused", "data-key": code },
      card(preview, code, { onclick: () => openCard(preview, code) }),
      html(
        "div",
        { class: "row" },
        button("−", change(-1), { "aria-label": `Remove ${name}`, disabled: !count }),
        html("b", {}, count),
        button("+", change(1), { "aria-label": `Add ${name}`, disabled: count >= limit }),
      ),
    );
  }

  #cards() {
    const preview = this.#preview;
    /** @type {{deck: string[], pool: string[], identity: string[]}} */
    const { deck, pool, identity } = this.#seat;
    const copies = this.#copies ?? copiesOf(deck);
    const isOwn = (/** @type {string} */ code) => faceOf(preview, code).faction === "hero";
    /** @param {string} code */
    const found = (code) => {
      const { name, type, text = "", traits = [] } = faceOf(preview, code);
      return this.#search.finds([name, type, text, ...traits].join(" "));
    };
    const held = [...new Set(deck)].filter((code) => !isOwn(code) && found(code));
    const others = pool.filter((code) => !deck.includes(code) && found(code));
    /** @param {string} title @param {string[]} codes */
    const section = (title, codes) =>
      codes.length > 0 && [
        html("h3", { class: "label" }, title),
        html(
          "div",
          { class: "spread", "data-key": title },
          ...codes.map((code) => this.#slot(code, copies)),
        ),
      ];
    const slots = Object.fromEntries([...copies].filter(([, count]) => count));
    const total = [...copies.values()].reduce((sum, count) => sum + count, 0);
    const save = () => this.#save(JSON.stringify({ hero_code: identity[0], slots }));
    return {
      body: [
        this.#search.box(),
        section("In your deck", held),
        section("You could add", others),
        html("p", { class: "faint" }, "To add any other card, name it under Paste or upload."),
        html("h3", { class: "label" }, `${this.#seat.hero.name}'s own cards`),
        spread(preview, deck.filter(isOwn).filter(found)),
      ],
      buttons: [
        html("strong", { role: "status" }, counted(total, "card"), understanding(this.#seat)),
        button("Save deck", () => this.#attempt(save), {
          class: "primary",
          disabled: !this.#copies,
        }),
      ],
    };
  }

  #draw() {
    this.#keepDraft();
    const { body, buttons } = this.#listing ? this.#list() : this.#cards();
    /** @param {string} label @param {boolean} listing */
    const tab = (label, listing) =>
      button(label, () => this.#attempt(async () => (this.#listing = listing)), {
        "aria-pressed": this.#listing === listing,
      });
    fill(
      this.#element,
      html("nav", { class: "row" }, tab("Cards", false), tab("Paste or upload", true)),
      ...body,
      html("footer", {}, reasons(this.#problems), ...buttons),
    );
  }
}
