/** @import {Choice} from "../types.js" */
/** @import {Scene, TableApi} from "./interface.js" */

import { button, fill, html } from "../ui/dom.js";
import { steady } from "../ui/taps.js";

/**
 * A button for each of the player's choices, and a line for typed commands, which reaches those
 * that `choices` leaves out. Any renderer can embed it.
 *
 * @param {TableApi} table
 */
export function commandPanel(table) {
  const groups = html("div", { class: "choices" });
  const role = html("select", { "aria-label": "Role" });
  const line = html("input", {
    "aria-label": "Command",
    placeholder: "Or type a command",
    autocomplete: "off",
    autocapitalize: "off",
    required: true,
  });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const command = line.value;
    if ((await table.act(role.value, command)) && line.value === command) line.value = "";
  };
  const form = html("form", { class: "row", onsubmit }, role, line, html("button", {}, "Send"));
  let latest = 0;

  /** @param {string} name @param {string} label @param {Choice[]} choices @param {number} seq */
  const group = (name, label, choices, seq) =>
    html(
      "section",
      { "data-key": name, "aria-label": label },
      html("h3", { class: "label" }, label),
      html(
        "div",
        { class: "row wraps" },
        choices.map((choice) =>
          button(choice.label, () => table.act(name, choice.command, seq), {
            "data-key": choice.command,
          }),
        ),
      ),
    );

  return {
    element: html("div", { class: "commands" }, groups, form),
    /** @param {Scene} scene */
    async show({ view, seq, mine, live }) {
      const asked = ++latest;
      const roles = live ? mine : [];
      const labels = roles.map((name) => view.table.role_info[name].label);
      // Hiding the line in a pause would turn the rest of what is typed into shortcuts.
      form.hidden = !roles.length && document.activeElement !== line;
      role.hidden = roles.length < 2;
      if (live)
        fill(
          role,
          roles.map((name, index) =>
            html("option", { value: name, "data-key": name }, labels[index]),
          ),
        );
      const offers = await Promise.all(roles.map(table.choices));
      if (asked !== latest) return;
      steady(
        groups,
        roles.map(
          (name, index) =>
            offers[index].length > 0 && group(name, labels[index], offers[index], seq),
        ),
      );
    },
  };
}
