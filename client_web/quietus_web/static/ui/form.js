/** A form made from a list of options, as the server describes them. */
/** @import {Data, Option} from "../types.js" */

import { checklist } from "./checklist.js";
import { html } from "./dom.js";
import { readText } from "./files.js";
import { settingOf } from "./wording.js";

/** @param {string} label @param {HTMLElement} control */
export function labelled(label, control, kind = "", help = "") {
  return html(
    "div",
    { class: `field ${kind}` },
    html("label", {}, html("span", {}, label), control),
    help && html("small", {}, help),
  );
}

/** @param {Option[]} options @param {Data} current The values to start from. */
export function optionsForm(options, current = {}) {
  // A file overrides another field of the same name, so it is read last.
  const fields = options.map((option) => {
    const first = current[option.name] ?? option.default ?? "";
    return option.kind === "several" ? severalField(option, first) : field(option, first);
  });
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

/** @param {Option} option @param {unknown} first */
function severalField(option, first) {
  const { label, choices = [], bounds, help } = option;
  const list = checklist(label, choices, Array.isArray(first) ? first : [], bounds, help);
  const before = JSON.stringify(list.picked());
  const read = async () => (JSON.stringify(list.picked()) === before ? undefined : list.picked());
  return { option, element: list.element, read };
}

/** @param {Option} option @param {any} first */
function field(option, first) {
  const control = controlFor(option, first);
  const element = labelled(option.label, control, option.kind, option.help);
  const read = async () => {
    if (control instanceof HTMLInputElement) {
      if (option.kind === "file") return control.files?.[0] && readText(control.files[0]);
      if (option.kind === "flag")
        return control.checked === (first === true) ? undefined : control.checked;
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
        : [[value, `As it is: ${settingOf(value, choices)}`], ...choices];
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
    case "flag":
      return html("input", { type: "checkbox", checked: first === true });
    case "file":
      return html("input", { type: "file" });
    default:
      return html("input", { value, "data-first": value, autocomplete: "off" });
  }
}
