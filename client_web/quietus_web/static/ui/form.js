/** A form made from a list of options, as the server describes them. */
/** @import {Data, Option} from "../types.js" */

import { html } from "./dom.js";

const LARGEST_FILE = 1_000_000;

/** @param {Option[]} options @param {Data} current The values to start from. */
export function optionsForm(options, current = {}) {
  // A file overrides another field of the same name, so it is read last.
  const fields = options.map((option) =>
    field(option, current[option.name] ?? option.default ?? ""),
  );
  const ordered = fields.toSorted(
    (a, b) => Number(a.option.kind === "file") - Number(b.option.kind === "file"),
  );
  return {
    elements: fields.map((each) => each.element),
    /** The values that the user has changed. */
    async changes() {
      /** @type {Data} */
      const values = {};
      for (const { option, read } of ordered) {
        const value = await read();
        if (value !== undefined) values[option.name] = value;
      }
      return values;
    },
  };
}

/** @param {Option} option @param {any} first */
function field(option, first) {
  const control = controlFor(option, first);
  const label = html("label", {}, html("span", {}, option.label), control);
  const element = html(
    "div",
    { class: `field ${option.kind}` },
    label,
    option.help && html("small", {}, option.help),
  );
  const read = async () => {
    if (control instanceof HTMLInputElement) {
      if (option.kind === "file") return control.files?.[0] && readText(control.files[0]);
      if (option.kind === "switch") return control.checked === first ? undefined : control.checked;
    }
    if (control.value === control.dataset.first) return undefined;
    return option.kind === "number" || typeof first === "number"
      ? Number(control.value)
      : control.value;
  };
  return { option, element, read };
}

/** @param {Option} option @param {any} first */
function controlFor({ kind, choices = [], bounds }, first) {
  const value = typeof first === "object" ? "" : String(first);
  switch (kind) {
    case "choice": {
      const all = choices.some(([key]) => key === value)
        ? choices
        : [[value, `As it is (${value})`], ...choices];
      const entries = all.map(([key, label]) =>
        html("option", { value: key, selected: key === value }, label),
      );
      return html("select", { "data-first": value }, entries);
    }
    case "number":
      return html("input", {
        type: "number",
        required: true,
        value,
        "data-first": value,
        min: bounds?.[0],
        max: bounds?.[1],
      });
    case "switch":
      return html("input", { type: "checkbox", checked: first === true });
    case "file":
      return html("input", { type: "file" });
    default:
      return html("input", { value, "data-first": value, autocomplete: "off" });
  }
}

/** A text file as editors save it: UTF-8 or UTF-16, with or without a byte-order mark. @param {File} file */
async function readText(file) {
  if (file.size > LARGEST_FILE)
    throw new Error(`${file.name} is too large: it has ${file.size} bytes.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [first, second] = bytes;
  const little = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const big = (first === 0xfe && second === 0xff) || (first === 0 && second !== 0);
  let text;
  try {
    text = new TextDecoder(little ? "utf-16le" : big ? "utf-16be" : "utf-8", {
      fatal: true,
    }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not text in UTF-8 or UTF-16. Save it as UTF-8.`);
  }
  if (!text.trim()) throw new Error(`${file.name} is empty.`);
  return text;
}
