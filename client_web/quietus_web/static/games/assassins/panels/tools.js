/** The buttons that choose what the board shows. */
/** @import {Screen} from "../screen.js" */

import { recall } from "../../../storage.js";
import { button, html } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { titled } from "../../../ui/wording.js";
import { openBriefing } from "./briefing.js";

const SIGHT = "What the renegades see";
const MISSION = "Mission and symbols";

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
  return [
    tab("sanctum"),
    tab("temple"),
    button(icon("eye"), () => screen.toggleSight(), {
      class: "sight",
      "aria-pressed": recall("sight", true),
      "aria-label": SIGHT,
      title: SIGHT,
    }),
    button("?", () => openMission(screen), { "aria-label": MISSION, title: MISSION }),
  ];
}

/** @param {Screen} screen */
export function openMission(screen) {
  const onchange = () => screen.toggleSight();
  const sight = html("input", { type: "checkbox", checked: recall("sight", true), onchange });
  const label = html("label", {}, html("span", {}, "Shade what the renegades see"), sight);
  openBriefing(screen.game, html("div", { class: "field flag" }, label));
}
