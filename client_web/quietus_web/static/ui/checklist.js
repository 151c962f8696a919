/** Tick boxes, of which a certain number must be ticked. */

import { html } from "./dom.js";

/** A longer list gets a search, and shows only this many beside those that are ticked. */
const MOST_SHOWN = 20;

/** @param {number} least @param {number} most @param {number} count */
function ruleOf(least, most, count) {
  if (least === most) return `Pick ${least}.`;
  if (most >= count) return least ? `Pick at least ${least}.` : "";
  return least ? `Pick ${least} to ${most}.` : `Pick up to ${most}.`;
}

/** @param {HTMLElement[]} rows @param {HTMLInputElement[]} boxes */
function searchable(rows, boxes) {
  const rest = html("small", { role: "status" });
  const narrow = () => {
    const sought = search.value.trim().toLowerCase();
    const found = rows.filter((row) => row.textContent?.toLowerCase().includes(sought));
    const shown = found.slice(0, MOST_SHOWN);
    rows.forEach((row, index) => (row.hidden = !boxes[index].checked && !shown.includes(row)));
    const more = found.filter((row) => row.hidden).length;
    rest.textContent = more ? `Search to see ${more} more.` : found.length ? "" : "None fits.";
  };
  /** @type {HTMLInputElement} */
  const search = html("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search the list",
    oninput: narrow,
    onkeydown: (event) => event.key === "Enter" && event.preventDefault(),
  });
  narrow();
  return [search, ...rows, rest];
}

/**
 * A form that holds it cannot be sent while too few or too many are ticked.
 *
 * @param {string} legend
 * @param {[value: string, label: string][]} entries A value may come more than once.
 * @param {string[]} ticked @param {[least: number, most: number]} bounds
 */
export function checklist(legend, entries, ticked, [least, most] = [0, entries.length], help = "") {
  const unplaced = [...ticked];
  const rule = ruleOf(least, most, entries.length);
  const picked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const validate = () => {
    const count = picked().length;
    // A search may hide any box but a ticked one, and a hidden box cannot show the rule.
    const teller = boxes.find((box) => box.checked) ?? boxes[0];
    for (const box of boxes)
      box.setCustomValidity(box === teller && (count < least || count > most) ? rule : "");
  };
  const boxes = entries.map(([value]) => {
    const place = unplaced.indexOf(value);
    if (place >= 0) unplaced.splice(place, 1);
    return html("input", { type: "checkbox", value, checked: place >= 0, onchange: validate });
  });
  validate();
  const note = `${help} ${rule}`.trim();
  const rows = entries.map(([, label], index) => html("label", {}, boxes[index], label));
  const element = html(
    "fieldset",
    { class: "checklist" },
    html("legend", {}, legend),
    entries.length > MOST_SHOWN ? searchable(rows, boxes) : rows,
    note && html("small", {}, note),
  );
  return { element, picked };
}
