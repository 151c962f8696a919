/** The lobby: each seat's hero, the villain and its modular sets, with their cards in view. */
/** @import {Data, View} from "../../../types.js" */
/** @import {Scene, TableApi} from "../../../renderers/interface.js" */

import { button, fill, html, openDialog } from "../../../toolkit.js";
import { card } from "../cards/card.js";
import { openCard, openPiles, spread } from "../cards/inspector.js";
import { faceOf, personOf } from "../data.js";
import { DeckEditor } from "./deck_editor.js";
import { heroPicker } from "./hero_picker.js";
import { Search, tiles, understanding } from "./sets.js";
import { CardFiles } from "./uploads.js";

/** A player sets up their own seats, and the host those of the server's bots too. @param {Scene} scene @param {string} role */
function setsUp({ view, mine, host }, role) {
  return mine.includes(role) || (host && isBots(view, role));
}

/** @param {View} view @param {string} role */
function isBots({ table }, role) {
  return !!table.seats[role]?.startsWith("bot:") && !table.covered?.[role];
}

export class Lobby {
  element = html("div", { class: "muster" });
  #table;
  #files;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Map<string, DeckEditor>} */
  #editors = new Map();
  /** @type {ReturnType<typeof heroPicker> | undefined} */
  #picker;
  #villains = new Search("Find a villain", () => this.#draw());

  /** @param {TableApi} table */
  constructor(table) {
    this.#table = table;
    this.#files = new CardFiles(table, () => this.#draw());
  }

  /** @param {Scene} scene */
  show(scene) {
    const { view } = (this.#scene = scene);
    for (const [role, editor] of this.#editors) {
      if (view.preview && setsUp(scene, role)) editor.show(view);
      else editor.close();
    }
    if (this.#picker?.element.isConnected) this.#picker.show(view);
    this.#draw();
  }

  /** @param {Scene} scene @param {string} role */
  #pickHero({ view }, role) {
    /** @param {Data} options */
    const save = async (options) => {
      const saved = !!(await this.#table.send("configure", { role, options }));
      if (saved) dialog.close();
      return saved;
    };
    const values = view.table.role_options?.[role] ?? {};
    const fetch = (/** @type {Data} */ options) => this.#table.send("configure", { role, options });
    this.#picker = heroPicker({ role, values, view, save }, fetch);
    const dialog = openDialog("Choose a hero", this.#picker.element, "picker");
  }

  /** @param {Scene} scene @param {string} role */
  #editDeck({ view, mine }, role) {
    const editor = this.#editors.get(role) ?? new DeckEditor(this.#table, role, view);
    this.#editors.set(role, editor);
    editor.show(view);
    editor.open(mine.includes(role) ? "Your deck" : "The bot's deck");
  }

  /** @param {Data} modulars @param {string[]} picked */
  #pickModulars(modulars, picked) {
    const element = html("div", { class: "hero-picker" });
    const search = new Search("Find a modular set", draw);
    const save = async (/** @type {string[]} */ modular) =>
      (await this.#table.send("configure", { options: { modular } })) && dialog.close();
    /** @param {string} code */
    const pick = (code) => {
      picked = picked.includes(code) ? picked.filter((each) => each !== code) : [...picked, code];
      draw();
    };
    function draw() {
      fill(
        element,
        tiles(modulars, search, { picked, pick, face: () => ({ type: "treachery" }) }),
        html("p", {}, picked.map((code) => modulars[code].name).join(", ")),
        html(
          "footer",
          {},
          button("The villain's usual", () => save([])),
          button("Use these", () => save(picked), { class: "primary", disabled: !picked.length }),
        ),
      );
    }
    draw();
    const dialog = openDialog("Modular sets", element, "picker");
  }

  /** @param {Scene} scene @param {string} role */
  #seat(scene, role) {
    const { view, mine, host, spectator } = scene;
    const { preview } = view;
    const { hero, aspect, identity, deck, custom, understood } = preview.seats[role];
    const [held, own] = [!!view.table.seats[role], setsUp(scene, role)];
    const see = () => openPiles(preview, `${hero.name}'s deck`, [[`${deck.length} cards`, deck]]);
    const ask = (/** @type {string} */ type) => () => this.#table.send(type, { roles: [role] });
    return html(
      "section",
      { class: held ? "lobby-seat" : "lobby-seat free", "data-key": role },
      card(
        preview,
        identity[0],
        { onclick: () => openCard(preview, identity[0]) },
        held ? personOf(view, role) : "Free",
      ),
      understanding({ understood, own: hero.own }),
      own && button("Hero and aspect", () => this.#pickHero(scene, role)),
      button(
        custom ? "Own deck" : `${aspect.name} deck`,
        own ? () => this.#editDeck(scene, role) : see,
        { class: own ? "deck" : "deck plain" },
      ),
      !held &&
        !mine.length &&
        !spectator &&
        button("Sit here", ask("claim"), { "aria-label": `Play ${hero.name}` }),
      !held &&
        host &&
        mine.length > 0 &&
        button("Add a bot", ask("seat_bot"), { "aria-label": `Add a bot as ${hero.name}` }),
      host && isBots(view, role) && button("Remove the bot", ask("release")),
    );
  }

  /** @param {Scene} scene */
  #villain({ view: { preview, table }, host }) {
    const { villain, villains, modulars } = preview;
    const schemes = villain.schemes.map((/** @type {string[]} */ sides) => sides.at(-1));
    const sets = villain.modular.map((/** @type {string} */ code) =>
      html("span", {}, modulars[code]?.name ?? code, understanding(modulars[code] ?? {})),
    );
    const see = () =>
      openPiles(preview, "The encounter deck", [
        [`${villain.encounter.length} cards`, villain.encounter],
      ]);
    return [
      html("h2", {}, `Against ${villain.name}`),
      understanding(villain),
      host
        ? tiles(villains, this.#villains, {
            picked: [table.options.villain],
            pick: (code) => this.#table.send("configure", { options: { villain: code } }),
            face: ({ stages }) => faceOf(preview, stages[0]),
          })
        : html("p", { class: "faint" }, villain.summary),
      spread(preview, [...villain.stages, ...schemes]),
      sets.length > 0 && html("p", { class: "modulars" }, "With", sets),
      html(
        "div",
        { class: "row wraps" },
        host && button("Modular sets", () => this.#pickModulars(modulars, table.options.modular)),
        button("See the encounter deck", see),
      ),
    ];
  }

  #draw() {
    const scene = this.#scene;
    if (!scene?.view.preview) return fill(this.element);
    const { view, host } = scene;
    fill(
      this.element,
      html("h2", {}, "The heroes"),
      html(
        "div",
        { class: "spread seats" },
        view.table.roles.map((role) => this.#seat(scene, role)),
      ),
      ...this.#villain(scene),
      this.#files.draw(view, host),
    );
  }
}
