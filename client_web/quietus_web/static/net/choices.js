/** Asks for a role's present choices, unless the game's `choice_keys` say what they are. */
/** @import {Choice} from "../types.js" */
/** @import {Follower} from "./follower.js" */

export class ChoiceReader {
  /** The last answer that had a key, for each role and brevity. @type {Map<string, {key: string, choices: Choice[]}>} */
  #kept = new Map();
  #follower;

  /** @param {Follower} follower */
  constructor(follower) {
    this.#follower = follower;
  }

  /** @param {string} role @param {boolean} [brief] @returns {Promise<Choice[]>} */
  async read(role, brief) {
    const { view, seq } = this.#follower;
    const key = view.table.paused ? undefined : view.game?.choice_keys?.[role];
    if (key === "") return [];
    const place = `${role} ${!!brief}`;
    const kept = this.#kept.get(place);
    if (kept && kept.key === key) return kept.choices;
    const { choices, seq: answered } = await this.#follower.request("choices", { role, brief });
    if (typeof key === "string" && answered === seq) this.#kept.set(place, { key, choices });
    return choices;
  }
}
