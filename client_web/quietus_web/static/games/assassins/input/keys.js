/** Play by keyboard. */
/** @import {Screen} from "../screen.js" */

import { shortcutOf } from "../../../ui/keyboard.js";
import { announce } from "../../../ui/notices.js";
import { cellOf, squareAt, STEPS } from "../board/squares.js";
import { openMission } from "../panels/tools.js";
import { instruct, PLAIN_ORDERS } from "./bots.js";

/** @type {[string, string][]} */
export const KEYS = [
  ["1 2 3 4", "Select an assassin"],
  ["← ↑ ↓ →", "Move the cursor, and hear what a move there risks"],
  ["T", "Cursor to the next renegade, targets first"],
  ["Enter", "Move, attack or confirm"],
  ["Shift arrow", "Face that way"],
  ["Shift click", "Draw a route of your own, square by square"],
  ["S", "Sprint"],
  ["M", "Heal"],
  ["P O", "Primaris or Omegon tactic; again for its next target"],
  ["E", "End the activation"],
  ["G", "Ping the square (or right-click, or press and hold)"],
  ["V", "What the renegades see, on or off"],
  ["X", "The enemy's move, and both decks"],
  ["Enter", "With a bot selected: order it to that square, teammate or renegade"],
  ["D Q F", "With a bot selected: hold, quiet or free"],
  ["I", "The mission, the score, the symbols, and saving the position"],
  ["B", "The other board"],
  ["+ − 0", "Zoom in, out, or to the whole board"],
];

/** @type {Record<string, string | undefined>} */
const ARROWS = { arrowup: "n", arrowright: "e", arrowdown: "s", arrowleft: "w" };

/** @param {Screen} screen @param {KeyboardEvent} event */
export function press(screen, event) {
  const key = shortcutOf(event);
  if (!key) return;
  const { plan, board, scene } = screen;
  const target = /** @type {Element} */ (event.target);
  const way = ARROWS[key];
  /** @param {string} command */
  const give = (command) => {
    const choice = plan.ready && plan.choices.find((each) => each.command === command);
    if (event.repeat) return;
    if (choice) screen.commit(choice);
    else screen.refuse(command);
  };
  /** @type {Record<string, () => unknown>} */
  const actions = {
    t: () => nextRenegade(screen),
    s: () => give("sprint"),
    m: () => give("heal"),
    e: () => give(plan.offered("auto").length ? "auto" : "end"),
    p: () => screen.openTactic("primaris"),
    o: () => screen.openTactic("omegon"),
    g: () => plan.focus.square && screen.ping(plan.focus.square),
    v: () => screen.toggleSight(),
    x: () => screen.toggleThreats(),
    i: () => openMission(screen),
    b: () => screen.turnTo(board.name === "temple" ? "sanctum" : "temple"),
    "+": () => board.camera.zoom(1.4),
    "=": () => board.camera.zoom(1.4),
    "-": () => board.camera.zoom(1 / 1.4),
    0: () => board.camera.fit(),
  };
  scene.view.table.roles.forEach((role, index) => (actions[index + 1] = () => screen.select(role)));
  for (const plain of screen.bots.addressed ? PLAIN_ORDERS : [])
    actions[plain.key] = () => event.repeat || instruct(screen, plain.order);
  if (key === "escape") return screen.cancel();
  if (!target.closest("button, a, summary")) actions.enter = () => event.repeat || screen.confirm();
  if (way && !target.closest(".sidebar .pane")) {
    actions[key] = () => (event.shiftKey ? give(`face ${way}`) : step(screen, way));
  }
  const action = actions[key];
  if (!action) return;
  event.preventDefault();
  board.element.focus();
  action();
}

/** @param {Screen} screen @param {string} way */
function step(screen, way) {
  const { plan, game, board } = screen;
  const figure = game.figures[plan.selected ?? ""];
  const { x, y } = cellOf(plan.focus.square ?? (figure?.board === board.name ? figure.at : "b2"));
  const square = squareAt(game.content.boards[board.name], {
    x: x + STEPS[way].x,
    y: y + STEPS[way].y,
  });
  if (square) screen.steer(square);
}

/** @param {Screen} screen */
function nextRenegade(screen) {
  const { plan, game, board } = screen;
  const here = Object.keys(game.figures).filter(
    (id) => game.figures[id].board === board.name && !(id in game.assassins),
  );
  const targets = plan
    .offered("fight", "shoot", "next")
    .map((choice) => choice.target)
    .filter((id) => here.includes(id));
  const squares = [...new Set([...targets, ...here])].map((id) => game.figures[id].at);
  if (squares.length)
    screen.steer(squares[(squares.indexOf(plan.focus.square ?? "") + 1) % squares.length]);
  else announce("There is no renegade on this board.");
}
