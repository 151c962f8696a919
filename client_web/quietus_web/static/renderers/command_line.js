/** A line for typed commands, which reaches those that `choices` leaves out. */
/** @import {Scene, TableApi} from "./interface.js" */

import { fill, html } from "../ui/dom.js";

/** @param {TableApi} table */
export function commandLine(table) {
  /** The scene on the screen, and the one in which the typing began. @type {Scene | undefined} */
  let shown;
  /** @type {Scene | undefined} */
  let begun;
  const role = html("select", { "aria-label": "Role" });
  /** @type {HTMLInputElement} */
  const line = html("input", {
    "aria-label": "Command",
    placeholder: "Or type a command",
    autocomplete: "off",
    autocapitalize: "off",
    required: true,
    oninput: () => (begun = line.value ? (begun ?? shown) : undefined),
  });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const command = line.value;
    const [then, now] = [begun, shown].map((scene) => scene?.view.prompts?.[role.value]?.id);
    // What was typed for one question is refused as stale, rather than answering the next.
    const at = (begun && then !== now ? begun : shown)?.seq;
    begun = undefined;
    if ((await table.act(role.value, command, at)) && line.value === command) line.value = "";
  };
  const element = html("form", { class: "row", onsubmit }, role, line, html("button", {}, "Send"));
  return {
    element,
    /** @param {Scene} scene */
    show(scene) {
      const turned = scene.view.waiting !== shown?.view.waiting;
      shown = scene;
      const roles = scene.live ? scene.mine : [];
      // Hiding the line in a pause would turn the rest of what is typed into shortcuts.
      element.hidden = !roles.length && document.activeElement !== line;
      role.hidden = roles.length < 2;
      /** @param {string} name */
      const entry = (name) =>
        html("option", { value: name, "data-key": name }, scene.view.table.role_info[name].label);
      if (scene.live) fill(role, roles.map(entry));
      const awaited = roles.filter((name) => scene.view.waiting.includes(name));
      if (turned && !line.value && awaited.length && !awaited.includes(role.value))
        role.value = awaited[0];
    },
  };
}
