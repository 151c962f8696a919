/** The card that explains what is in focus, and holds the button that commits to it. */
/** @import {Choice} from "../../../types.js" */
/** @import {Attributes, Child} from "../../../ui/dom.js" */
/** @import {Account, Line} from "./descriptions.js" */
/** @import {Screen} from "../screen.js" */

import { button, fill, html } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { announce } from "../../../ui/notices.js";
import { titled } from "../../../ui/wording.js";
import { DIRECTIONS, figureAt, nameOf } from "../data.js";
import { cellOf } from "../board/squares.js";
import { orderAt, orderWords } from "../input/bots.js";
import { figureAccount, squareAccount } from "./descriptions.js";
import { threatAccount } from "./threats.js";

/** Milliseconds in which a second tap may still belong to the first. */
const DOUBLE_TAP = 500;

/** Why this screen can give the selected assassin no orders at all, if so. @param {Screen} screen */
export function hindrance({ plan, game, scene }) {
  const { table } = scene.view;
  const id = plan.selected ?? "";
  if (table.status === "lobby") return "The game has not started.";
  if (table.status === "over") return "The game is over.";
  if (!scene.current) return "Orders wait until the board shows the present.";
  if (!scene.mine.length) return "You are watching. Pick a figure or a square to learn about it.";
  if (!scene.live) return "The game is paused.";
  if (scene.mine.includes(id)) return undefined;
  const holder = table.players[table.seats[id]]?.name ?? "Nobody";
  return `${holder} plays ${nameOf(game, id)}. Pick an assassin of your own to give orders.`;
}

/** @param {Screen} screen @returns {Line[]} */
function refusal(screen) {
  const { plan, game, board, scene } = screen;
  const { wish, square } = plan.focus;
  if (!wish || (square && !scene.mine.length)) return [];
  const figure = game.figures[plan.selected ?? ""];
  const name = nameOf(game, plan.selected ?? "");
  const obstacle = () => {
    if (square && figure && figure.board !== board.name)
      return `${name} is in the ${titled(figure.board)}.`;
    if (wish === `face ${figure?.facing}`)
      return `${name} already faces ${DIRECTIONS[figure.facing]}.`;
    return plan.why(wish);
  };
  const why = hindrance(screen) ?? obstacle();
  return why ? [["why", why]] : [];
}

/** What the focus is, in words. @param {Screen} screen @returns {Account | undefined} */
function accountOf(screen) {
  const { plan, game, board } = screen;
  const { square, title } = plan.focus;
  const choice = plan.considered(board.name);
  const { addressed } = screen.bots;
  if (plan.focus.threats) return threatAccount(plan.threats(), plan.focus.decks);
  if (choice) {
    /** @type {{tone: Line[0], text: string}[]} */
    const worded = choice.forecast ?? [{ tone: "plain", text: "Working out the forecast…" }];
    const lines = worded.map(({ tone, text }) => /** @type {Line} */ ([tone, text]));
    const target = square && figureAt(game, board.name, square);
    if (target) lines.push(...figureAccount(game, target).lines.slice(0, 2));
    return { title: choice.label, lines };
  }
  if (!square) return title ? { title, lines: refusal(screen) } : undefined;
  const account = squareAccount(game, board.name, square, plan.watchers(board.name)[square]);
  const there = figureAt(game, board.name, square);
  const { x, y } = cellOf(square);
  if (addressed && there !== addressed && game.content.boards[board.name].map[y][x] !== "#") {
    const words = orderWords(game, orderAt(game, board.name, square));
    const lines = /** @type {Line[]} */ ([["plain", account.title], ...account.lines]);
    return { title: `Order ${nameOf(game, addressed)} to ${words}`, lines };
  }
  const threats = plan.threats();
  const foreseen = (threats ? [...threats.assassins, ...threats.hunters, ...threats.patrols] : [])
    .filter(({ id }) => id === there)
    .map(({ text }) => /** @type {Line} */ (["why", text]));
  return { title: account.title, lines: [...refusal(screen), ...foreseen, ...account.lines] };
}

export class Forecast {
  element = html("div", { class: "forecast", role: "group", "aria-label": "Forecast" });
  /** Runs while the buttons are too new to have been aimed at. */
  #holding = 0;
  /** The focus that a screen reader is following, and what it has heard of it. */
  #spoken = { focus: {}, words: "" };
  #screen;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** For a forecast that opens where the finger is. */
  holdBack() {
    clearTimeout(this.#holding);
    this.#holding = setTimeout(() => {
      this.#holding = 0;
      this.draw();
    }, DOUBLE_TAP);
  }

  /** Takes the keyboard's focus. */
  enter() {
    /** @type {HTMLElement | null} */ (this.element.querySelector(".primary"))?.focus();
  }

  /** Reads the focus out, and again when the server has more to say of it. */
  say() {
    this.#spoken = { focus: this.#screen.plan.focus, words: "" };
    this.draw();
  }

  draw() {
    const { plan, board } = this.#screen;
    const { focus } = plan;
    const choice = plan.considered(board.name);
    const awaited = !!choice && !choice.forecast;
    const account = accountOf(this.#screen);
    const words = account && `${account.title}. ${account.lines.map(([, text]) => text).join(" ")}`;
    if (words && !awaited && focus === this.#spoken.focus && words !== this.#spoken.words)
      announce((this.#spoken.words = words));
    this.element.setAttribute("aria-busy", `${awaited}`);
    this.element.classList.toggle("pinned", !!focus.pinned);
    this.element.classList.toggle("hinted", !!focus.hinted);
    fill(
      this.element,
      account &&
        (focus.pinned || account.lines.length > 0) && [
          html(
            "div",
            { class: "wording", "data-key": account.title },
            html("h3", {}, account.title),
            account.lines.map(([tone, text]) => html("p", { class: tone }, text)),
          ),
          focus.pinned && this.#buttons(),
        ],
    );
  }

  #buttons() {
    const screen = this.#screen;
    const { plan, board, scene } = screen;
    const { slot = "", square } = plan.focus;
    const choice = plan.considered(board.name);
    const options = plan.offered(slot);
    /** @param {Child} label @param {() => void} run @param {Attributes} attributes */
    const control = (label, run, attributes) =>
      button(label, () => this.#holding || run(), {
        "aria-disabled": !!this.#holding,
        ...attributes,
      });
    if (plan.focus.threats)
      return html(
        "footer",
        { class: "row" },
        control("Hide", () => screen.toggleThreats(), { "data-key": "cancel" }),
        control("Decks", () => screen.pin({ threats: true, decks: !plan.focus.decks }), {
          "data-key": "decks",
          "aria-pressed": !!plan.focus.decks,
        }),
        control("Keep on the board", () => screen.cancel(), {
          class: "primary",
          "data-key": "keep",
        }),
      );
    /** @param {Choice} option */
    const pick = (option) =>
      button(option.label, () => screen.offer({ slot, command: option.command }), {
        "aria-pressed": option === choice,
        "data-key": `pick ${option.command}`,
      });
    const place = `${options.findIndex((option) => option === choice) + 1} of ${options.length}`;
    return [
      options.length > 1 && html("div", { class: "options row wraps" }, options.map(pick)),
      html(
        "footer",
        { class: "row" },
        control(choice && plan.ready ? "Cancel" : "Back", () => screen.cancel(), {
          "data-key": "cancel",
        }),
        square &&
          !scene.spectator &&
          control([icon("pin"), "Ping"], () => screen.ping(square), { "data-key": "ping" }),
        options.length > 1 &&
          control([place, icon("forward")], () => screen.openTactic(slot), {
            "data-key": "next",
            "aria-label": `Next option (this is ${place})`,
          }),
        choice &&
          plan.ready &&
          control("Confirm", () => choice.forecast && screen.commit(choice), {
            class: "primary",
            "aria-disabled": !!this.#holding || !choice.forecast,
            "data-key": choice.command,
          }),
      ),
    ];
  }
}
