/** What stands beside the board: the clock, the objective, the guide, and the key to the symbols. */
/** @import {Game} from "../data.js" */

import { openDialog } from "../../../ui/dialogs.js";
import { html, svg } from "../../../ui/dom.js";
import { counted } from "../../../ui/wording.js";
import { FOOTPRINTS, PENNANT } from "../board/intentions.js";
import { darkRoom, entry, pad } from "../board/terrain.js";
import { portrait } from "../board/tokens.js";

/** The clock turns red with this many steps to go. */
const URGENT = 4;

/** @param {Game} game */
export function ritualClock({ ritual, round, content }) {
  const end = content.ritual_end;
  const arc = (/** @type {number} */ step) =>
    `${(Math.sin((step / end) * 2 * Math.PI) * 18).toFixed(2)} ${(-Math.cos((step / end) * 2 * Math.PI) * 18).toFixed(2)}`;
  const segments = Array.from({ length: end }, (_, step) =>
    svg("path", {
      class: step < ritual ? "passed" : undefined,
      d: `M${arc(step + 0.12)}A18 18 0 0 1 ${arc(step + 0.88)}`,
    }),
  );
  return html(
    "div",
    {
      class: end - ritual <= URGENT ? "ritual-clock urgent" : "ritual-clock",
      title: `You lose in ${counted(end - ritual, "round")} at most.`,
    },
    svg(
      "svg",
      { viewBox: "-22 -22 44 44", "aria-hidden": true },
      segments,
      svg("text", {}, ritual),
    ),
    html(
      "div",
      {},
      html("span", { class: "label" }, round ? `Round ${round}` : "Set-up"),
      html("p", {}, `Ritual ${ritual} of ${end}`),
    ),
  );
}

/** @param {Game} game */
export function objective({ objective, content, phase }) {
  const text = phase === "setup" ? content.summary : objective.text;
  return html(
    "div",
    { class: "objective" },
    html("span", { class: "label" }, content.title),
    html("p", {}, text),
  );
}

/** The squares to mark. Dark rooms stand out as they are, unless a guide points to them. @param {Game} game */
export function goalOf(game) {
  const { board, squares } = game.guide ?? game.objective;
  const square = game.guide?.advice?.to;
  if (square) return { board, squares: squares.includes(square) ? [square] : [...squares, square] };
  return { board, squares: game.guide || game.objective.step !== "explore" ? squares : [] };
}

/** @param {Game} game */
export function lesson(game) {
  const { guide, phase } = game;
  if (!guide || phase === "setup") return undefined;
  return [
    html(
      "h2",
      {},
      html("span", { class: "badge" }, `${guide.step} of ${guide.of}`),
      " ",
      guide.title,
    ),
    html("p", {}, guide.text, " "),
    html("strong", {}, guide.advice?.text),
  ];
}

/** All that a small screen has to cut short, and the key to the symbols. @param {Game} game @param {(Node | false | undefined)[]} controls */
export function openBriefing(game, controls) {
  openDialog(
    "Mission and symbols",
    [
      html("div", { class: "row" }, ritualClock(game), objective(game)),
      html("div", { class: "lesson" }, lesson(game)),
      ...controls,
      legend(game),
    ],
    "mission",
  );
}

/** @param {Game} game */
function legend({ content }) {
  /** @param {string} kind @param {string} d */
  const sign = (kind, d) =>
    svg(
      "svg",
      { class: "portrait board", viewBox: "-20 -20 40 40" },
      svg("path", { class: kind, d }),
    );
  /** @param {number} size Of the board's corner that is shown. @param {SVGElement} art */
  const corner = (size, art) =>
    svg("svg", { class: "portrait board", viewBox: `0 0 ${size} ${size}` }, art);
  const block = ["a1", "b1", "a2", "b2"];
  const square = "M-18-18h36v36h-36z";
  /** @type {[Node, string][]} */
  const rows = [
    [portrait("autogun", "patrol"), "On patrol. The point shows which way a figure faces."],
    [portrait("autopistol", "alert"), "On alert: it hunts you."],
    [portrait("marine", "alert", true), "Ready: it attacks when you step into its sight."],
    [portrait("autogun", "stunned"), "Stunned until the next round."],
    [portrait("drask", "patrol"), "Lord Drask. Kill him to win."],
    ...Object.entries(content.figures)
      .filter(([kind, { like = kind }]) => like !== kind)
      .map(
        ([, { name, like, letter }]) =>
          /** @type {[Node, string]} */ ([portrait(like, "patrol", false, letter), name]),
      ),
    [portrait("familiar", "ritual"), "The familiar, who walks the ritual's track."],
    [sign("seen patrol", square), "Seen by a patrol."],
    [sign("seen alert", square), "Seen by a renegade on alert."],
    [sign("seen ready", square), "Seen by a ready renegade."],
    [sign("step safe", "M0-4a4 4 0 100 8 4 4 0 000-8z"), "In reach, and raises no alert."],
    [sign("step room", "M0-8l8 8-8 8-8-8z"), "In reach, and looks into a dark room."],
    [sign("step spotted", "M0-8l9 15H-9z"), "In reach, but a patrol spots you on the way."],
    [sign("step attacked", "M-7-7L7 7M7-7L-7 7"), "In reach, but you are attacked on the way."],
    [sign("offscreen-sample", "M-10-11L14 0-10 11z"), "At the edge: a renegade out of view."],
    [
      sign("footprints", FOOTPRINTS),
      "The enemy's move: a patrol may walk here. Hollow, only if hurried.",
    ],
    [
      sign("offscreen-sample", "M-16 2h20v6l12-8-12-8v6h-20z"),
      "The enemy's move: whom a hunter goes for.",
    ],
    [sign("pennant", PENNANT), "A bot has been told to go here. Pick a bot to give it an order."],
    [sign("goal-sample", square), "Your next objective."],
    [sign("arrow", "M-9 5l9-9 9 9"), "Patrols turn this way here."],
    [sign("thin-wall", "M-16 0h32"), "A wall between two squares."],
    [corner(22, entry("a1", 3)), "An entry point: a renegade arrives here on that roll."],
    [
      corner(80, darkRoom(block, 2)),
      "A dark room. The lower its numeral, the likelier it holds a pad.",
    ],
    [
      corner(80, pad(block, "control", true)),
      "The control bank. End a phase here to power the teleporter.",
    ],
    [corner(80, pad(block, "teleporter", true)), "The teleporter, which takes you to the Temple."],
    [
      html(
        "span",
        { class: "portrait pips stamina" },
        html("span", { class: "full" }),
        html("span"),
      ),
      "Stamina left.",
    ],
    [
      html(
        "span",
        { class: "portrait pips actions" },
        html("span", { class: "full" }),
        html("span"),
      ),
      "Actions left.",
    ],
  ];
  return html(
    "ul",
    { class: "legend" },
    rows.map(([picture, text]) => html("li", {}, picture, text)),
  );
}
