/** The bar beside the board: the clock, the objective or the guide, and the tools. */
/** @import {Screen} from "../screen.js" */

import { NARROW } from "../../../table/sidebar.js";
import { html } from "../../../ui/dom.js";
import { lesson, objective, ritualClock } from "./briefing.js";
import { openMission, tools } from "./tools.js";

/** @param {Screen} screen */
export function briefingBar(screen) {
  const { game } = screen;
  const onclick = () => NARROW.matches && openMission(screen);
  return [
    ritualClock(game),
    html(
      "div",
      { class: "brief", onclick },
      objective(game),
      html(
        "section",
        { class: "lesson", "aria-label": "Guide", "aria-live": "polite" },
        lesson(game),
      ),
    ),
    html("div", { class: "tools" }, tools(screen)),
  ];
}
