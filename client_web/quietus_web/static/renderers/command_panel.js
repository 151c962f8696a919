/** Plays any game from its prompts and its choices. */
/** @import {Choice, View} from "../types.js" */
/** @import {Scene, TableApi} from "./interface.js" */

import { button, html } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { steady } from "../ui/taps.js";
import { commandLine } from "./command_line.js";
import { openVaryDialog } from "./vary_dialog.js";

/** Stays the same for as long as a role's decision is fresh. @param {View} view @param {string} role */
function decisionOf(view, role) {
  return view.prompts?.[role]?.id ?? view.game;
}

/**
 * What each of the player's roles is asked, a button for each choice, and a line for typed
 * commands. Any renderer can embed it.
 *
 * @param {TableApi} table
 */
export function commandPanel(table) {
  const groups = html("div", { class: "choices" });
  const line = commandLine(table);
  /** @type {{dialog: HTMLDialogElement, role: string, decision: unknown, sent: boolean} | undefined} */
  let varying;
  let latest = 0;

  /** @param {Scene} scene @param {string} role @param {Choice} choice */
  function buttonsFor({ view, seq }, role, { command, label, vary }) {
    // With the prompt in its key, a button that comes up under a finger counts as a new one.
    const prompt = view.prompts?.[role];
    const key = prompt ? `${prompt.id}: ${command}` : command;
    const whole = button(label, () => table.act(role, command, seq), { "data-key": key });
    if (!vary) return whole;
    const change = () => {
      const dialog = openVaryDialog(label, vary, async (varied) => {
        opened.sent = true;
        return (opened.sent = await table.act(role, varied, seq));
      });
      const opened = (varying = {
        dialog,
        role,
        decision: decisionOf(view, role),
        sent: /** @type {boolean} */ (false),
      });
    };
    return html(
      "span",
      { class: "varied", "data-key": key },
      whole,
      button("Change…", change, { "aria-label": `Change: ${label}`, "data-key": `change ${key}` }),
    );
  }

  /** @param {Scene} scene @param {string} role @param {Choice[]} choices */
  function group(scene, role, choices) {
    const { label } = scene.view.table.role_info[role];
    const prompt = scene.view.prompts?.[role];
    if (!prompt && !choices.length) return undefined;
    return html(
      "section",
      { "data-key": role, "aria-label": label },
      html("h3", { class: "label" }, label),
      prompt && html("p", { class: "prompt" }, prompt.text),
      html(
        "div",
        { class: "row wraps" },
        choices.map((choice) => buttonsFor(scene, role, choice)),
      ),
    );
  }

  /** @param {Scene} scene */
  function closeStaleDialog({ view, current }) {
    if (!current || !varying?.dialog.open) return;
    if (decisionOf(view, varying.role) === varying.decision) return;
    varying.dialog.close();
    if (!varying.sent) toast("The game has moved on, so that choice is withdrawn.");
  }

  return {
    element: html("div", { class: "commands" }, groups, line.element),
    /** @param {Scene} scene */
    async show(scene) {
      const asked = ++latest;
      line.show(scene);
      closeStaleDialog(scene);
      const roles = scene.live ? scene.mine : [];
      const choices = await Promise.all(roles.map((role) => table.choices(role)));
      if (asked !== latest) return;
      steady(
        groups,
        roles.map((role, index) => group(scene, role, choices[index])),
      );
    },
  };
}
