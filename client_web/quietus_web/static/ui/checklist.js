/** Tick boxes, of which a certain number must be ticked. */

import { html } from "./dom.js";

/** @param {number} least @param {number} most @param {number} count */
function ruleOf(least, most, count) {
  if (least === most) return `Pick ${least}.`;
  if (most >= count) return least ? `Pick at least ${least}.` : "";
  return least ? `Pick ${least} to ${most}.` : `Pick up to ${most}.`;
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
    boxes[0]?.setCustomValidity(count < least || count > most ? rule : "");
  };
  const boxes = entries.map(([value]) => {
    const place = unplaced.indexOf(value);
    if (place >= 0) unplaced.splice(place, 1);
    return html("input", { type: "checkbox", value, checked: place >= 0, onchange: validate });
  });
  validate();
  const note = `${help} ${rule}`.trim();
  const element = html(
    "fieldset",
    { class: "checklist" },
    html("legend", {}, legend),
    entries.map(([, label], index) => html("label", {}, boxes[index], label)),
    note && html("small", {}, note),
  );
  return { element, picked };
}
