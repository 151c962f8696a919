/**
 * Narrows the legal choices down to one, by what the player points at. A pick is a string such as
 * `cell:b3`, and picks may come in any order.
 */
/** @import {Choice} from "../../types.js" */

/** What is presumed until the player says otherwise: a die of the supply, a helper or a row. */
const PRESUMABLE = /^(die:(citizen|hoplite)\d|helper:|row:)/;

/** @param {string} pick */
export function kindOf(pick) {
  return pick.split(":")[0];
}

/** A choice without picks is picked by its command. Rotations are variants of one choice.
 * @param {Choice} choice @returns {string[]} */
export function picksOf({ picks, command }) {
  const pointed = picks.filter((/** @type {string} */ pick) => kindOf(pick) !== "turns");
  return pointed.length ? pointed : [`command:${command}`];
}

/** The cheapest path, or the rotation with most matches, comes first. @param {Choice} a @param {Choice} b */
function byMerit(a, b) {
  const matches = (/** @type {Choice} */ choice) => Object.keys(choice.matches ?? {}).length;
  const cost = (/** @type {Choice} */ choice) => choice.pay?.drachma ?? 0;
  const steps = (/** @type {Choice} */ choice) => choice.path?.length ?? 0;
  return matches(b) - matches(a) || cost(a) - cost(b) || steps(a) - steps(b);
}

export class Selection {
  /** @param {Choice[]} choices @param {string[]} picked @param {string} [command] The variant that was asked for. */
  constructor(choices = [], picked = [], command = undefined) {
    this.choices = choices;
    this.picked = picked;
    /** Every pick of every choice. */
    this.legal = new Set(choices.flatMap(picksOf));
    const fitting = fit(choices, picked);
    const compound = fitting.filter((choice) => picksOf(choice).length > 1);
    const leads = [...new Set(compound.map((choice) => picksOf(choice)[0]))];
    /** The piece that would be used. @type {string | undefined} */
    this.lead = leads.length === 1 ? leads[0] : presume(leads);
    this.candidates = fitting.filter(
      (choice) => !this.lead || !compound.includes(choice) || picksOf(choice)[0] === this.lead,
    );
    const settled = new Set(this.candidates.map((choice) => picksOf(choice).join())).size === 1;
    /** The ways to do what has been picked, once nothing is left to point at. */
    this.variants = settled && picked.length ? this.candidates.toSorted(byMerit) : [];
    /** @type {Choice | undefined} */
    this.chosen = this.variants.find((each) => each.command === command) ?? this.variants[0];
    const ends = new Set(this.candidates.map(({ picks }) => [picks[0], picks.at(-1)].join()));
    /** The chosen one, or one of several that differ only in where a citizen stands. */
    this.typical = this.chosen ?? (picked.length && ends.size === 1 ? this.#placement : undefined);
    /** What to show as picked. */
    this.held = new Set(this.chosen ? picksOf(this.chosen) : [...picked, this.lead ?? ""]);
    const next = this.candidates.flatMap((choice) =>
      picksOf(choice).slice(0, this.lead ? undefined : 1),
    );
    /** What to point at next. */
    this.lit = new Set(next.filter((pick) => !this.chosen && !this.held.has(pick)));
  }

  get #placement() {
    return this.candidates.find(({ kind }) => kind === "place");
  }

  /** Adds a legal pick, and keeps those earlier ones that go with it. @param {string} pick */
  with(pick) {
    const picked = [pick];
    for (const old of this.picked)
      if (old !== pick && fit(this.choices, [...picked, old]).length) picked.push(old);
    return new Selection(this.choices, picked);
  }

  /** As `with`, but a second tap goes to the next variant, or else lets go. @param {string} pick */
  tapped(pick) {
    if (!this.picked.includes(pick)) return this.with(pick);
    if (this.chosen && this.variants.length > 1 && pick !== this.lead) {
      const next = (this.variants.indexOf(this.chosen) + 1) % this.variants.length;
      return new Selection(this.choices, this.picked, this.variants[next].command);
    }
    if (this.chosen && picksOf(this.chosen).length === 1) return this;
    const rest = this.picked.filter((old) => old !== pick);
    return new Selection(this.choices, rest);
  }

  /** @param {string} command */
  of(command) {
    const choice = this.choices.find((each) => each.command === command);
    return choice ? new Selection(this.choices, picksOf(choice), command) : this;
  }

  cleared() {
    return new Selection(this.choices);
  }
}

/** @param {Choice[]} choices @param {string[]} picked */
function fit(choices, picked) {
  return choices.filter((choice) => picked.every((pick) => picksOf(choice).includes(pick)));
}

/** The highest die, or else the first helper or row. A helper is not spent in a die's place. @param {string[]} leads */
function presume(leads) {
  const dice = leads.filter((lead) => kindOf(lead) === "die");
  const ordered = dice.length ? dice.toSorted().toReversed() : leads;
  return ordered.find((lead) => PRESUMABLE.test(lead));
}
