/** Asks for a hint, and lays it over a board that does not show it itself. */
/** @import {Choice, Hint} from "../types.js" */
/** @import {Renderer} from "../renderers/interface.js" */
/** @import {TableSession} from "./table_session.js" */

import { button, fill, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/notices.js";
import { titled } from "../ui/wording.js";

export class Hints {
  element = html("div", { class: "advice", role: "status" });
  /** The position that a hint was asked for, and then the hint. @type {{game: unknown, move?: Hint, words?: string} | undefined} */
  #hint;
  #session;
  #renderer;
  #changed;

  /** @param {TableSession} session @param {Renderer} renderer @param {() => void} changed */
  constructor(session, renderer, changed) {
    this.#session = session;
    this.#renderer = renderer;
    this.#changed = changed;
  }

  get thinking() {
    return !!this.#hint && !this.#hint.move;
  }

  async ask() {
    const session = this.#session;
    if (this.thinking) return;
    if (session.pastView && !session.hintable.length)
      return toast("You have no move to make at this point of the replay.");
    if (!session.pastView && !session.awaited(session.asked).length)
      return toast("Hints are for your own turn, while the game is running.");
    const hint = (this.#hint = { game: session.asked.game });
    this.#changed();
    const move = /** @type {Hint | undefined} */ (
      await session.send("hint", { seq: session.past })
    );
    const words = move && (await this.#wordsFor(move));
    if (this.#hint !== hint) return;
    const shown = move && (await this.#renderer.hint?.(move));
    if (this.#hint !== hint) return;
    this.#hint = move && !shown ? { ...hint, move, words } : undefined;
    this.#changed();
  }

  /** @param {boolean} usable Whether the player can have a hint for what the screen shows. */
  draw(usable) {
    if (!usable || this.#hint?.game !== this.#session.asked.game) this.#hint = undefined;
    const { move, words } = this.#hint ?? {};
    const dismiss = () => {
      this.#hint = undefined;
      this.#changed();
    };
    fill(
      this.element,
      move && [
        html(
          "p",
          {},
          html("strong", {}, words?.replace(/[^.!?]$/, "$&.")),
          " ",
          this.#session.worded("hint", move.reason),
        ),
        !this.#session.pastView &&
          button("Do it", () => this.#session.act(move.role, move.command, move.seq), {
            class: "primary",
          }),
        button(icon("close"), dismiss, { class: "plain", "aria-label": "Dismiss the hint" }),
      ],
    );
  }

  /** @param {Hint} move */
  async #wordsFor(move) {
    const { role, command } = move;
    const matches = (/** @type {Choice} */ choice) => choice.command === command;
    const label =
      (await this.#renderer.describe?.(move)) ??
      (await this.#session.choices(role)).find(matches)?.label ??
      titled(command);
    return this.#session.worded("hint", `${this.#session.table.role_info[role].label}: ${label}`);
  }
}
