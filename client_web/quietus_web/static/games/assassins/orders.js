/** The buttons under the board, and the forecast that explains a choice before it is made. */
/** @import {Choice} from "../../types.js" */
/** @import {Child} from "../../ui/dom.js" */
/** @import {Account} from "./forecast.js" */
/** @import {Screen} from "./screen.js" */

import { button, html, svg } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { DIRECTIONS, figureAt, nameOf, percent } from "./data.js";
import { choiceAccount, figureAccount, squareAccount } from "./forecast.js";
import { ANGLES } from "./squares.js";

/** Shows a choice's forecast while a mouse or the keyboard is on its button. @param {Screen} screen @param {string | undefined} command */
function previews(screen, command) {
  const { plan } = screen;
  const leave = () => plan.focus.command === command && screen.point({});
  return {
    onpointerenter: (/** @type {PointerEvent} */ event) =>
      event.pointerType === "mouse" && screen.point({ command }),
    onpointerleave: leave,
    onfocus: (/** @type {any} */ event) =>
      event.currentTarget.matches(":focus-visible") && screen.point({ command }),
    onblur: leave,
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
  if (!plan.choices.length) return note(idleNote(screen));

  const all = (/** @type {string[]} */ ...kinds) =>
    plan.choices.filter((choice) => kinds.includes(choice.kind));
  /** A button stays focusable while it cannot be used, and a double click gives one order.
 @param {string} key @param {Child} label @param {Choice | undefined} choice @param {(choice: Choice, event: PointerEvent) => void} run */
  const order = (key, label, choice, run = (chosen) => screen.commit(chosen), attributes = {}) =>
    button(label, (event) => choice && plan.ready && event.detail < 2 && run(choice, event), {
      "data-key": key,
      "aria-disabled": !choice || !plan.ready,
      ...previews(screen, choice?.command),
      ...attributes,
    });
  if (all("auto").length)
    return all("next", "auto").map((choice) => order(choice.command, choice.label, choice));

  /** A finger cannot hover, so its first tap asks for the forecast. @param {Choice} choice @param {PointerEvent} event */
  const aim = (choice, event) =>
    event.pointerType === "touch" ? screen.pin({ command: choice.command }) : screen.commit(choice);
  /** @param {Choice} choice */
  const attack = (choice) =>
    order(
      choice.command,
      [
        `${choice.kind === "fight" ? "Fight" : "Shoot"} ${choice.target === "drask" ? "Drask" : choice.target}`,
        html("b", {}, percent(choice.odds.hit)),
      ],
      choice,
      aim,
      { class: "attack" },
    );
  /** @param {"primaris" | "omegon"} slot */
  const tactic = (slot) => {
    const title = game.content.tactics[game.content.figures[id][slot]]?.title;
    const label = [title, html("b", {}, `×${game.assassins[id][slot]}`)];
    return (
      title &&
      order(slot, label, all(slot)[0], () => screen.openTactic(slot), {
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
    return order(way, arrow, choice, undefined, {
      "aria-label": `Face ${DIRECTIONS[way]}`,
      class: choice && "reveals" in choice ? "reveals" : undefined,
    });
  };
  const spent = !all("move", "shoot", "fight", "sprint", "heal").length;
  return [
    html(
      "div",
      { class: "row wraps" },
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
      order("end", "End activation", all("end")[0], undefined, {
        class: spent ? "primary" : undefined,
      }),
    ),
  ];
}

/** @param {string} text */
function note(text) {
  return html("p", { class: "faint" }, text);
}

/** @param {Screen} screen */
function idleNote({ plan, game, scene }) {
  const id = plan.selected ?? "";
  if (!scene.live || !scene.mine.includes(id))
    return "Point at a figure or a square to learn about it.";
  if (!plan.ready) return "";
  return game.figures[id]
    ? `${nameOf(game, id)} can do nothing just now.`
    : `${nameOf(game, id)} is dead.`;
}

/** What the focus is, in words. @param {Screen} screen @returns {Account | undefined} */
export function accountOf({ plan, game, board }) {
  const { square } = plan.focus;
  const choice = plan.considered(board.name);
  if (!choice)
    return square
      ? squareAccount(game, board.name, square, plan.sight[board.name]?.[square])
      : undefined;
  const account = choiceAccount(game, choice);
  const target = square && figureAt(game, board.name, square);
  if (target) account.lines.push(...figureAccount(game, target).lines.slice(0, 2));
  return account;
}

/** @param {Screen} screen @returns {Child} */
export function forecast(screen) {
  const { plan, board, scene } = screen;
  const { pinned, slot, square } = plan.focus;
  const account = accountOf(screen);
  if (!account || (!account.lines.length && account.title.endsWith("wall"))) return undefined;
  const considered = plan.considered(board.name);
  /** @param {Choice} choice */
  const option = (choice) => {
    const chosen = choice === considered;
    const run = () =>
      chosen ? screen.commit(choice) : screen.pin({ slot, command: choice.command });
    return button(chosen ? "Confirm" : choice.label, run, {
      class: chosen ? "primary" : undefined,
      "data-key": choice.command,
    });
  };
  return [
    html("h3", {}, account.title),
    account.lines.map(([tone, text]) => html("p", { class: tone }, text)),
    pinned &&
      html(
        "div",
        { class: "row wraps" },
        (slot ? plan.offered(slot) : considered ? [considered] : []).map(option),
        square &&
          !scene.spectator &&
          button([icon("pin"), "Ping"], () => screen.ping(square), { "data-key": "ping" }),
        button("Cancel", () => screen.cancel(), { class: "plain", "data-key": "cancel" }),
      ),
  ];
}
