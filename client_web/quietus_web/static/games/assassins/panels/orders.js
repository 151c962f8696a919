/** The buttons that give the selected assassin's orders. */
/** @import {Choice} from "../../../types.js" */
/** @import {Attributes, Child} from "../../../ui/dom.js" */
/** @import {Screen} from "../screen.js" */

import { NARROW } from "../../../table/sidebar.js";
import { button, html, svg } from "../../../ui/dom.js";
import { isSecondTap } from "../../../ui/taps.js";
import { DIRECTIONS, percent, shortName } from "../data.js";
import { botOrders } from "./bot_orders.js";
import { hindrance } from "./forecast.js";
import { ANGLES } from "../board/squares.js";

/**
 * Shows a choice's forecast while a mouse or the keyboard is on its button. On a small screen
 * the forecast would cover the button.
 *
 * @param {Screen} screen @param {string | undefined} command
 */
function previews(screen, command) {
  const enter = () => NARROW.matches || screen.preview(command);
  const leave = () => screen.preview(undefined);
  return {
    onpointermove: (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && enter(),
    onpointerdown: (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" || leave(),
    onpointerleave: leave,
    onfocus: (/** @type {any} */ event) => event.currentTarget.matches(":focus-visible") && enter(),
    onblur: () => screen.previewed === command && leave(),
  };
}

/** @param {Screen} screen @returns {Child} */
export function orders(screen) {
  const { plan, game, scene } = screen;
  const id = plan.selected ?? "";
  if (game.phase === "setup")
    return note(
      scene.host ? "To swap two assassins' starting squares, pick one and then the other." : "",
    );
  if (screen.bots.addressed) return botOrders(screen, screen.bots.addressed);
  if (!plan.choices.length)
    return note(hindrance(screen) ?? (plan.ready ? (plan.why("end") ?? "") : ""));

  const all = (/** @type {string[]} */ ...kinds) =>
    plan.choices.filter((choice) => kinds.includes(choice.kind));
  /**
   * An order is given at once only if its forecast is on show already. A greyed one says why.
   *
   * @param {string} command @param {Child} label @param {Choice | undefined} choice @param {Attributes} attributes
   */
  const order = (command, label, choice, attributes = {}) => {
    const run = (/** @type {any} */ { currentTarget }) => {
      if (isSecondTap()) return;
      if (!choice || !plan.ready)
        screen.refuse(
          command,
          currentTarget.getAttribute("aria-label") ?? currentTarget.firstChild.textContent,
        );
      else if (choice.tactic) screen.openTactic(command);
      else if (screen.previewed === command && plan.focus.command === command && choice.forecast)
        screen.commit(choice);
      else screen.offer({ command: choice.command });
    };
    return button(label, run, {
      "data-key": command,
      "aria-disabled": !choice || !plan.ready,
      ...previews(screen, choice?.command),
      ...attributes,
    });
  };
  if (all("auto").length)
    return html(
      "div",
      { class: "row wraps" },
      all("auto", "next").map((choice) => order(choice.command, choice.label, choice)),
    );

  /** @param {Choice} choice */
  const attack = (choice) =>
    order(
      choice.command,
      [
        `${choice.kind === "fight" ? "Fight" : "Shoot"} ${shortName(game, choice.target)}`,
        html("b", {}, percent(choice.odds.hit)),
      ],
      choice,
      { class: "attack" },
    );
  /** @param {"primaris" | "omegon"} slot */
  const tactic = (slot) => {
    const title = game.content.tactics[game.content.figures[id][slot]]?.title;
    const label = [title, " ", html("b", {}, `×${game.assassins[id][slot]}`)];
    return (
      title &&
      order(slot, label, all(slot)[0], {
        class: "tactic",
        "aria-pressed": plan.focus.slot === slot,
      })
    );
  };
  /** @param {string} way */
  const face = (way) => {
    const choice = all("face").find(({ facing }) => facing === way);
    const arrow = svg(
      "svg",
      { class: "icon", viewBox: "-12 -12 24 24" },
      svg("path", { d: "M0 7V-7M-6-1l6-6 6 6", transform: `rotate(${ANGLES[way]})` }),
    );
    return order(`face ${way}`, arrow, choice, {
      "data-key": way,
      "aria-label": `Face ${DIRECTIONS[way]}`,
      class: choice && "reveals" in choice ? "reveals" : undefined,
    });
  };
  const spent = all("end").length > 0 && !all("move", "shoot", "fight", "sprint", "heal").length;
  return [
    html(
      "div",
      { class: "row deeds" },
      all("fight", "shoot").map(attack),
      order("sprint", "Sprint", all("sprint")[0]),
      all("heal").map((choice) => order("heal", "Heal", choice)),
      tactic("primaris"),
      tactic("omegon"),
    ),
    html(
      "div",
      { class: "row ends" },
      html(
        "div",
        { class: "faces", role: "group", "aria-label": "Face" },
        html("span", { class: "label" }, "Face"),
        [..."wnse"].map(face),
      ),
      order("end", "End activation", all("end")[0], {
        class: spent ? "primary" : undefined,
      }),
    ),
  ];
}

/** @param {string} text */
function note(text) {
  return html("p", { class: "faint" }, text);
}
