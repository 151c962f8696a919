/** The bar that says whose turn it is, with what the player can do about it. */
/** @import {Hint, View} from "../types.js" */
/** @import {Renderer} from "../games/contract.js" */
/** @import {Projector} from "./projector.js" */
/** @import {Sitting} from "./sitting.js" */

import { recall, remember } from "../memory.js";
import { button, fill, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted, duration, listed } from "../ui/wording.js";
import { openEnding, rematchButton } from "./ending.js";
import { openLinks } from "./links.js";
import { SPEEDS } from "./projector.js";

export class TurnBar {
  element = html("div", { class: "turn" });
  /** Holds the hint, over the top of the stage. */
  advice = html("div", { class: "advice", role: "status" });
  /** A hint, and the position that it is for. @type {{move?: Hint, game: unknown} | undefined} */
  #hint;
  #sitting;
  #projector;
  #renderer;

  /** @param {Sitting} sitting @param {Projector} projector @param {Renderer} renderer */
  constructor(sitting, projector, renderer) {
    this.#sitting = sitting;
    this.#projector = projector;
    this.#renderer = renderer;
  }

  draw() {
    const { view } = this.#projector.shown;
    const busy = this.#projector.busy;
    const yours = !busy && this.#sitting.awaited(view).length > 0;
    if (this.#hint?.game !== this.#sitting.follower.view.game || !yours) this.#hint = undefined;
    this.element.classList.toggle("yours", yours);
    const status = busy && view.game ? playingOut(this.#sitting) : statusOf(this.#sitting, view);
    // The timer runs on while moves play out.
    const { deadline } = this.#sitting.follower.view;
    fill(
      this.element,
      html("p", { class: "status" }, status),
      deadline && html("span", { class: "clock", role: "timer" }, timeLeft(deadline)),
      html("div", { class: "row" }, busy ? this.#playbackButtons() : this.#buttons(view)),
    );
    const move = this.#hint?.move;
    fill(
      this.advice,
      move && [
        html(
          "p",
          {},
          html("strong", {}, `${view.table.role_info[move.role].label}: ${move.command}`),
          " ",
          move.reason,
        ),
        button("Do it", () => this.#sitting.act(move.role, move.command), { class: "primary" }),
        button(icon("close"), () => ((this.#hint = undefined), this.draw()), {
          class: "plain",
          "aria-label": "Dismiss the hint",
        }),
      ],
    );
  }

  async askHint() {
    const { view } = this.#sitting.follower;
    if (!this.#sitting.awaited(view).length || (this.#hint && !this.#hint.move)) return;
    const hint = (this.#hint = {
      game: view.game,
      move: /** @type {Hint | undefined} */ (undefined),
    });
    this.draw();
    hint.move = /** @type {Hint | undefined} */ (await this.#sitting.send("hint"));
    if (this.#hint !== hint) return;
    if (hint.move) this.#renderer.hint?.(hint.move);
    else this.#hint = undefined;
    this.draw();
  }

  undo() {
    if (this.#sitting.me) this.#sitting.send("undo", { at: this.#sitting.follower.seq });
  }

  #playbackButtons() {
    return [speedPicker(), button("Skip", () => this.#projector.skip(), { "data-key": "skip" })];
  }

  /** @param {View} view */
  #buttons(view) {
    const sitting = this.#sitting;
    const { table } = view;
    if (table.status === "over") {
      return [button("Result", () => openEnding(sitting, this.#renderer)), rematchButton(sitting)];
    }
    if (!sitting.me) return [];
    if (table.status === "lobby") return lobbyButtons(sitting);
    if (table.paused)
      return [
        button("Resume", () => sitting.send("pause", { paused: false }), { class: "primary" }),
      ];
    const kept = table.roles.filter((role) => table.covered[role] === sitting.me);
    const bots = view.waiting.filter((role) => table.players[table.seats[role]]?.bot);
    const botsWait =
      table.settings.bots_wait &&
      !table.go_ahead &&
      bots.length > 0 &&
      bots.length < view.waiting.length;
    const hints = sitting.awaited(view).some((role) => table.role_info[role].bots);
    const thinking = !!this.#hint && !this.#hint.move;
    const undoable = !!view.undo && table.seats[view.undo] === sitting.me;
    return [
      kept.length > 0 &&
        button("Take my seat back", () => sitting.send("claim", { roles: kept }), {
          class: "primary",
          "data-key": "back",
        }),
      botsWait && button("Bots, go ahead", () => sitting.send("go_ahead"), { "data-key": "ahead" }),
      button(
        [icon("hint"), html("span", {}, thinking ? "Thinking…" : "Hint")],
        () => this.askHint(),
        { disabled: !hints, class: "shrinks", "data-key": "hint" },
      ),
      button([icon("undo"), html("span", {}, "Undo")], () => this.undo(), {
        disabled: !undoable,
        title: "Takes back your latest move, unless it rolled dice or showed something new.",
        class: "shrinks",
        "data-key": "undo",
      }),
    ];
  }
}

export function speedPicker() {
  const speeds = Object.keys(SPEEDS).map((name) =>
    html("option", { selected: name === recall("speed", "Normal") }, name),
  );
  return html(
    "select",
    { "aria-label": "Speed", onchange: (event) => remember("speed", event.currentTarget.value) },
    speeds,
  );
}

/** @param {Sitting} sitting */
function lobbyButtons(sitting) {
  const { table } = sitting;
  const free = table.roles.filter((role) => !table.seats[role]);
  const start = async () => {
    const roles = free.filter((role) => table.role_info[role].bots);
    if (roles.length && !(await sitting.send("seat_bot", { roles }))) return;
    if (sitting.table.status === "lobby") await sitting.send("start");
  };
  return [
    button([icon("link"), "Invite"], () => openLinks(sitting)),
    sitting.host &&
      button(free.length ? `Start with ${counted(free.length, "bot")}` : "Start", start, {
        class: "primary",
      }),
  ];
}

/** @param {Sitting} sitting @param {View} view */
export function statusOf(sitting, view) {
  const { table, outcome } = view;
  if (outcome) return outcome.reason;
  if (table.paused) return "The game is paused.";
  if (table.status === "lobby") {
    const free = table.roles.some((role) => !table.seats[role]);
    if (sitting.me && free && !sitting.mine(view).length) return "Take a seat, or several.";
    if (sitting.host) return free ? "Invite friends, or start now." : "Every seat is taken.";
    return `Waiting for ${table.players[table.host].name} to start.`;
  }
  const mine = sitting.awaited(view);
  if (mine.length) return `Your turn: ${listed(labels(view, mine))}`;
  return `Waiting for ${awaitedPlayers(view)}`;
}

/** The table does not wait for this screen, so it says who is awaited by now. @param {Sitting} sitting */
function playingOut(sitting) {
  const { view } = sitting.follower;
  if (sitting.awaited(view).length) return "Playing out… You are next.";
  return view.waiting.length ? `Playing out… Next: ${awaitedPlayers(view)}` : "Playing out…";
}

/** @param {View} view @param {string[]} roles */
function labels({ table }, roles) {
  return roles.map((role) => table.role_info[role].label);
}

/** @param {View} view */
function awaitedPlayers(view) {
  const { table, waiting } = view;
  const holders = [
    ...Map.groupBy(waiting, (role) => table.players[table.seats[role]]?.name ?? "a free seat"),
  ];
  return listed(holders.map(([name, roles]) => `${name} (${labels(view, roles).join(", ")})`));
}

/** @param {number} deadline */
function timeLeft(deadline) {
  const seconds = Math.max(0, Math.ceil(deadline - Date.now() / 1000));
  return seconds >= 3600
    ? duration(seconds)
    : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
