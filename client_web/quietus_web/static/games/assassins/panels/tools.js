/** The buttons that choose what the board shows. */
/** @import {Screen} from "../screen.js" */

import { recall } from "../../../storage.js";
import { openDialog } from "../../../ui/dialogs.js";
import { button, html, svg } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { titled } from "../../../ui/wording.js";
import { openBriefing } from "./briefing.js";
import { pointsOf, scoreSheet } from "./score.js";
import { ENEMY_MOVE } from "./threats.js";

const SIGHT = "What the renegades see";
const MISSION = "Mission and symbols";
const HUNTED = "M3 20C4 10 9 7 15 8M12 4l4 4-5 3M18 13a3.5 3.5 0 100 7 3.5 3.5 0 000-7";

/** @param {Screen} screen */
export function tools(screen) {
  const { game, board } = screen;
  /** @param {string} name */
  const tab = (name) => {
    const count = Object.keys(game.assassins).filter(
      (id) => game.figures[id]?.board === name,
    ).length;
    return button([titled(name), count > 0 && html("b", {}, count)], () => screen.turnTo(name), {
      class: "board-tab",
      "aria-pressed": board.name === name,
    });
  };
  const score = game.phase !== "setup" && game.score && pointsOf(game.score.total);
  const hunted = svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: HUNTED }),
  );
  return [
    score &&
      button(["★", html("span", {}, score)], () => openDialog("Score", scoreSheet(screen.game)), {
        class: "score",
        "data-key": "score",
        "aria-label": `Score: ${score}`,
        title: "The score, item by item",
      }),
    tab("sanctum"),
    tab("temple"),
    button(icon("eye"), () => screen.toggleSight(), {
      class: "sight",
      "aria-pressed": recall("sight", true),
      "aria-label": SIGHT,
      title: SIGHT,
    }),
    ["assassins", "chaos"].includes(game.phase) &&
      button([hunted, html("small", {}, "Enemy")], () => screen.toggleThreats(), {
        class: "threats",
        "data-key": "threats",
        "aria-pressed": screen.plan.foreseeing,
        "aria-label": ENEMY_MOVE,
        title: ENEMY_MOVE,
      }),
    button(["?", score && html("small", {}, `★${score}`)], () => openMission(screen), {
      class: "about",
      "data-key": "about",
      "aria-label": MISSION,
      title: MISSION,
    }),
  ];
}

/** @param {Screen} screen */
export function openMission(screen) {
  const onchange = () => screen.toggleSight();
  const sight = html("input", { type: "checkbox", checked: recall("sight", true), onchange });
  const label = html("label", {}, html("span", {}, "Shade what the renegades see"), sight);
  const { game } = screen;
  const begun = game.phase !== "setup";
  openBriefing(game, [
    begun && scoreSheet(game),
    html("div", { class: "field flag" }, label),
    begun &&
      game.phase !== "over" &&
      button("Save this position as a scenario", () => screen.saveScenario()),
  ]);
}
