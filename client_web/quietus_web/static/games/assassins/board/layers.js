/** Picks the overlays for the two layers of the board that follow the player's plan. */
/** @import {Child} from "../../../ui/dom.js" */
/** @import {Screen} from "../screen.js" */

import { recall } from "../../../storage.js";
import { fill } from "../../../ui/dom.js";
import { figureAt } from "../data.js";
import { goalOf } from "../panels/briefing.js";
import { dangerOverlay, huntOverlay, orderMark, patrolOverlay } from "./intentions.js";
import { planOverlay, reachOverlay, region, ring, sightOverlay } from "./overlays.js";

/** Under the figures: what the renegades see, and where the assassin can go. @param {Screen} screen */
export function drawGround({ game, scene, plan, board, playback, bots }) {
  const threats = plan.threats();
  const alone = threats && plan.focus.threats;
  const figure = game.figures[plan.selected ?? ""];
  const here = figure?.board === board.name;
  const goal = goalOf(game);
  fill(
    board.ground,
    recall("sight", true) &&
      !alone &&
      (scene.settled || !playback.step) &&
      sightOverlay(plan.watchers(board.name)),
    threats && patrolOverlay(threats, board.name),
    here && !alone && reachOverlay(plan.offered("move"), figure.at),
    goal.board === board.name && region("goal", game.phase === "setup" ? [] : goal.squares),
    here && (scene.settled || bots.addressed) && ring(figure.at, `selected ${plan.selected}`),
    threats && huntOverlay(game, threats, board.name),
    scene.view.table.roles.map((role) => orderMark(game, board.name, role, bots.orderOf(role))),
  );
}

/** Over the figures: all about what is in focus. @param {Screen} screen @param {Child} teammates What they point at. */
export function drawAir({ game, scene, plan, board }, teammates) {
  const { square, passing } = plan.focus;
  const choice = plan.considered(board.name);
  const figure = game.figures[plan.selected ?? ""];
  const here = figure?.board === board.name;
  const looker =
    choice?.kind === "face" ? here && plan.selected : square && figureAt(game, board.name, square);
  const canLook = looker && looker !== "familiar" && scene.settled && scene.view.game;
  const threats = plan.threats();
  const targets = plan.offered("shoot", "fight", "next").map(({ target }) => game.figures[target]);
  fill(
    board.air,
    canLook &&
      region(
        looker in game.assassins ? "cone" : "cone hostile",
        plan.cone(looker, choice?.kind === "face" ? choice.facing : ""),
      ),
    targets
      .filter((target) => target.board === board.name)
      .map((target) => ring(target.at, "target")),
    teammates,
    threats && !choice && dangerOverlay(game, threats, board.name),
    choice && planOverlay(game, board.name, here ? figure.at : undefined, choice),
    square && region("cursor", [square]),
    passing && region("cursor passing", passing),
  );
  board.element.classList.toggle(
    "clickable",
    !!(square && (choice || (looker && looker in game.assassins))),
  );
  board.mark(choice?.marks ?? []);
}
