/** Files that players bring: a button that picks them, and the host's card files. */
/** @import {Data, View} from "../../../types.js" */
/** @import {TableApi} from "../../../renderers/interface.js" */

import { button, html } from "../../../toolkit.js";
import { readText } from "../../../ui/files.js";
import { messageOf } from "../../../ui/notices.js";
import { counted } from "../data.js";

/** A server's usual limit for one request, less room for the rest of it. */
const MOST_BYTES = 255 * 1024;

/** @param {string} label @param {(files: File[]) => unknown} take */
export function fileButton(label, take, multiple = false) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onchange = ({ currentTarget: input }) => {
    take([...(input.files ?? [])]);
    // Or else the same file, once mended, could not be picked again.
    input.value = "";
  };
  const input = html("input", { type: "file", multiple, onchange });
  return html("label", { class: "button upload" }, label, input);
}

/** Throws a sentence if one request could not hold the text. @param {string} name @param {string} text */
export function sendable(name, text) {
  const { size } = new Blob([JSON.stringify(text)]);
  if (size <= MOST_BYTES) return text;
  const [has, most] = [size, MOST_BYTES].map((bytes) => Math.ceil(bytes / 1024));
  throw new Error(`${name} is too large to send: ${has} KB, and the most is ${most} KB.`);
}

/** Every reason for a refusal, one to a line. @param {string} text */
export function reasons(text) {
  const items = text.split("\n").map((each) => each && html("li", {}, each));
  return text && html("ul", { class: "reasons", role: "alert" }, items);
}

/** @param {string} title @param {string[]} lines */
function folded(title, lines) {
  const items = lines.map((each) => html("li", {}, each));
  return (
    lines.length > 0 &&
    html("details", { "data-key": title }, html("summary", {}, title), html("ul", {}, items))
  );
}

export class CardFiles {
  #table;
  #changed;
  #reading = "";
  #problems = "";

  /** @param {TableApi} table @param {() => void} changed */
  constructor(table, changed) {
    this.#table = table;
    this.#changed = changed;
  }

  /** One bad file does not stop the others. @param {File[]} files */
  async #add(files) {
    this.#problems = "";
    for (const file of files) {
      this.#reading = file.name;
      this.#changed();
      try {
        const cards = { [file.name]: sendable(file.name, await readText(file)) };
        await this.#table.request("configure", { options: { cards } });
      } catch (error) {
        const why = messageOf(error);
        this.#problems += `${why.includes(file.name) ? "" : `${file.name}: `}${why}\n`;
      }
    }
    this.#reading = "";
    this.#changed();
  }

  /** The villain and the modular sets may have come from it. @param {string} name */
  async #remove(name) {
    const cards = { [name]: null };
    const remove = (/** @type {Data} */ more) =>
      this.#table.request("configure", { options: { cards, ...more } });
    this.#problems = await remove({})
      .catch(() => remove({ villain: null, modular: null }))
      .then(
        () => "",
        (error) => `${name} is still in use.\n${messageOf(error)}`,
      );
    this.#changed();
  }

  /** @param {View} view @param {boolean} host */
  draw({ table, preview }, host) {
    /** @type {{notices?: string[], left_out?: Data[]}} */
    const { notices = [], left_out: odd = [] } = preview;
    /** @type {string[]} */
    const names = table.options.cards ?? [];
    if (!host && !names.length) return undefined;
    const files = names.map((name) =>
      html(
        "span",
        { class: "card-file", "data-key": name },
        html("bdi", {}, name),
        host &&
          button("×", () => this.#remove(name), { class: "plain", "aria-label": `Remove ${name}` }),
      ),
    );
    return html(
      "section",
      { class: "own-cards", "aria-label": "Your own cards" },
      html("h2", {}, "Your own cards"),
      files.length
        ? html("div", { class: "row wraps" }, files)
        : html("p", { class: "faint" }, "Add JSON or TOML card files, for this table only."),
      host && fileButton("Add card files", (picked) => this.#add(picked), true),
      this.#reading && html("p", { role: "status" }, `Reading ${this.#reading}…`),
      reasons(this.#problems),
      folded(`${counted(notices.length, "note")} on the files`, notices),
      folded(
        `${counted(odd.length, "set")} left out`,
        odd.map(({ name, why }) => `${name}: ${why}`),
      ),
    );
  }
}
