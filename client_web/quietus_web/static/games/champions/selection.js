/** The move that a player is putting together from the choices on offer. Nothing here sends it. */
/** @import {Choice} from "../../types.js" */

export class Selection {
  /** The card that was tapped. */
  card = "";
  /** The choices that are still in question. @type {Choice[]} */
  candidates = [];
  /** The move that waits to be confirmed. @type {Choice | undefined} */
  choice;
  /** The cards that pay for it, or that it names. @type {string[]} */
  picked = [];
  /** Whether a tap on a card changes the payment. */
  paying = false;
  /** Why a hint proposed the move, until the player changes it. */
  reason = "";

  /** @param {string} role @param {Choice[]} choices */
  constructor(role = "", choices = []) {
    this.role = role;
    this.choices = choices;
    /** The question is answered with any number of cards, as a mulligan is. */
    this.several = choices.find((each) => each.vary && !each.price);
    this.clear();
  }

  clear() {
    this.card = "";
    this.narrow(this.several ? [this.several] : []);
    if (this.several?.kind === "choose") this.picked = [];
  }

  /** @param {Choice[]} candidates */
  narrow(candidates) {
    this.candidates = candidates;
    this.choice = candidates.length === 1 ? candidates[0] : undefined;
    this.picked = this.choice?.vary?.chosen ?? [];
    this.paying = false;
    this.reason = "";
  }

  /** @param {Choice[]} candidates They are all of one card, or of none. */
  take(candidates) {
    this.card = candidates[0].card ?? candidates[0].target ?? "";
    this.narrow(candidates);
  }

  /** The cards that a tap adds to `picked`, or takes from it. */
  get among() {
    return this.several || this.paying ? (this.choice?.vary?.among.map(([id]) => id) ?? []) : [];
  }

  /** The cards that the move is, or could be, aimed at. @returns {string[]} */
  get targets() {
    return this.candidates.map((each) => each.target).filter((id) => id && id !== this.card);
  }

  /** The cards that a move can begin with. @returns {string[]} */
  get playable() {
    return this.choices.map((each) => each.card ?? each.target);
  }

  get command() {
    const { vary, command = "" } = this.choice ?? {};
    return vary ? [vary.stem, ...this.picked].join(" ") : command;
  }

  /** Whether the command is other than one that the game offered. */
  get varied() {
    return !!this.choice && !this.choices.some((each) => each.command === this.command);
  }

  /** @param {string} id */
  tap(id) {
    this.reason = "";
    if (this.among.includes(id)) {
      const others = this.picked.filter((each) => each !== id);
      this.picked = others.length < this.picked.length ? others : [...others, id];
      if (this.several) this.card = id;
    } else if (this.several) {
      this.card = id;
    } else if (id === this.card) {
      this.clear();
    } else {
      this.#aim(id);
    }
  }

  /** @param {string} id */
  #aim(id) {
    /** @param {Choice[]} choices */
    const at = (choices) => choices.filter((each) => each.target === id);
    const own = (/** @type {string} */ card) => this.choices.filter((each) => each.card === card);
    const aimed = [at(this.candidates), at(own(this.card))].find((found) => found.length);
    if (aimed) return this.narrow(aimed);
    this.card = id;
    this.narrow(own(id).length ? own(id) : at(this.choices).filter((each) => !each.card));
  }

  /** Sets up a whole command, such as a hint. @param {string} command */
  propose(command, reason = "") {
    /** @param {Choice} each */
    const fits = ({ vary }) => !!vary && `${command} `.startsWith(`${vary.stem} `);
    const choice =
      this.several ??
      this.choices.find((each) => each.command === command) ??
      this.choices.find(fits);
    if (!choice) return;
    this.take([choice]);
    this.reason = reason;
    if (choice.vary && fits(choice))
      this.picked = command.slice(choice.vary.stem.length).split(" ").filter(Boolean);
  }
}
