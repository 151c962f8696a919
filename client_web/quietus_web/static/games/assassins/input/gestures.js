/** Play by finger and by mouse, on the board itself. */
/** @import {Gestures} from "../../../renderers/camera.js" */
/** @import {Focus} from "./plan.js" */
/** @import {Screen} from "../screen.js" */

import { toast } from "../../../ui/notices.js";
import { figureAt } from "../data.js";
import { instructAt } from "./bots.js";

/** @param {Screen} screen @returns {Gestures} */
export function gestures(screen) {
  return {
    tap(point, { shiftKey, pointerType }, clicks) {
      const square = screen.board.squareUnder(point);
      if (!square) screen.cancel();
      else if (pointerType === "mouse" && clicks > 1 && !shiftKey) return;
      else if (screen.bots.addressed) instructAt(screen, square);
      else if (shiftKey) extendRoute(screen, square);
      else if (pointerType !== "mouse") tap(screen, square);
      else click(screen, square);
    },
    hold: (point) => screen.ping(screen.board.squareUnder(point)),
    hover: (point) => screen.point({ square: screen.board.squareUnder(point) }),
  };
}

/** A try at moving to a square, or at attacking whoever is there. @param {Screen} screen @param {string} square @returns {Focus} */
export function attempt({ game, board }, square) {
  const id = figureAt(game, board.name, square);
  return { square, wish: id ? `attack ${id}` : `move ${square}` };
}

/** A finger only ever asks for a forecast. @param {Screen} screen @param {string} square */
function tap(screen, square) {
  const { plan, game, board } = screen;
  const id = figureAt(game, board.name, square);
  const { slot = "" } = plan.focus;
  const aimed = id && plan.offered(slot).find(({ target }) => target === id);
  if (aimed) screen.pin({ slot, command: aimed.command });
  else if (id && id in game.assassins) screen.select(id);
  else screen.pin(attempt(screen, square));
}

/** A mouse commits to the forecast that it has brought up by hovering. @param {Screen} screen @param {string} square */
function click(screen, square) {
  const { plan, game, board } = screen;
  if (plan.focus.pinned) return screen.cancel();
  const id = figureAt(game, board.name, square);
  const choice = plan.focus.square === square && plan.choiceAt(board.name, square);
  if (id && id in game.assassins) screen.select(id);
  else if (choice && choice.forecast) screen.commit(choice);
  else screen.attend(attempt(screen, square));
}

/** Adds a square to a route of the player's own. @param {Screen} screen @param {string} square */
async function extendRoute(screen, square) {
  const { plan, game, board } = screen;
  if (!plan.ready) return;
  const { pinned, command, passing = [] } = plan.focus;
  // Nobody can stop on a figure, so its square waits for the one beyond.
  if (figureAt(game, board.name, square))
    return screen.pin({ command: pinned ? command : undefined, passing: [...passing, square] });
  const sofar = (pinned && plan.considered(board.name)?.route) || [];
  const walk = await plan.trace([...sofar, ...passing, square]);
  if (walk) screen.pin({ command: walk.command });
  else toast(`The route cannot go on to ${square}. Pick a free square in reach, beside its end.`);
}
