/**
 * Picks the effect for an event, and plays it.
 *
 * @import {GameEvent} from "../../../types.js"
 * @import {Game} from "../data.js"
 * @import {Motion, Stroke} from "./strokes.js"
 * @import {Voice} from "./sound.js"
 *
 * @typedef {{strokes: Stroke[], voices: Voice[], body?: Motion}} Effect `body` is how the dead fall.
 */

import { svg } from "../../../ui/dom.js";
import { centreOf, onto } from "../board/squares.js";
import { body, classesOf } from "../board/tokens.js";
import { modelOf } from "../data.js";
import { BLOWS, DEATHS, HIT, SHOTS, STRIKES } from "./attacks.js";
import { sound } from "./sound.js";
import { move, perform } from "./strokes.js";
import { HAPPENINGS, STEPS, TACTICS } from "./tactics.js";

/** Milliseconds at normal speed. */
export const EFFECT_TIME = 750;
/** How far to one side a miss goes. */
const WIDE = 17;

/** Owners choose the keys, so they may be any word. @template T @param {Record<string, T>} table @param {string} key */
function entry(table, key) {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

/** @param {Game} game @param {GameEvent} event */
function attackOf(game, { id, how }) {
  const kind = modelOf(game, game.figures[id]?.kind);
  if (how === "shoot") return SHOTS[kind];
  if (how === "fight") return BLOWS[kind];
  const psychic = entry(game.content.cards, how)?.psychic;
  return entry(STRIKES, how) ?? STRIKES[id ? "tactic" : psychic ? "psychic" : "card"];
}

/** @param {Game} game @param {GameEvent} event */
function deathOf({ assassins, content }, { id, cause, by }) {
  if (id === "drask") return DEATHS.drask;
  if (cause === "bio-meltdown") return DEATHS.melted;
  if (id in assassins) return DEATHS.assassin;
  if (by === "culexus" || entry(content.cards, cause)?.psychic) return DEATHS.unsouled;
  return cause === "shoot" ? DEATHS.shot : cause === "fight" ? DEATHS.slain : DEATHS.struck;
}

/** @param {Game} game The position before the event. @param {GameEvent} event @returns {Effect | undefined} */
export function effectOf(game, event) {
  if (event.type === "attack") return attackOf(game, event);
  if (event.type === "death") return deathOf(game, event);
  if (event.type === "tactic") {
    const verb = game.content.tactics[event.tactic]?.does?.find((each) => each in STEPS);
    return entry(TACTICS, event.tactic) ?? STEPS[verb ?? "boost"];
  }
  const failed = [event.stunned, event.healed, event.saved].includes(false);
  return failed ? undefined : HAPPENINGS[event.type];
}

/**
 * Sounds the event's effect, and returns what is to be seen of it.
 *
 * @param {Game} game The position before the event. @param {GameEvent} event
 * @param {string | undefined} square Where it happens, if that is on show.
 * @param {number} time In milliseconds. @param {AudioContext | undefined} audio
 */
export function playEffect(game, event, square, time, audio) {
  const effect = effectOf(game, event);
  if (!effect) return undefined;
  const voices = event.hit ? [...effect.voices, ...HIT.voices] : effect.voices;
  if (audio) sound(audio, voices, time / EFFECT_TIME);
  if (!square) return undefined;
  const [actor, target] = [game.figures[event.id], game.figures[event.target]];
  const source = target && actor?.board === target.board ? centreOf(actor.at) : undefined;
  const at = centreOf(square);
  if (event.hit === false) at[source && source.x !== at.x ? "y" : "x"] += WIDE;
  const fallen =
    effect.body && svg("g", { class: `fallen ${classesOf(game, actor)}` }, body(game, actor));
  return svg(
    "g",
    { class: "effect" },
    fallen &&
      svg("g", { transform: onto(square) }, move(fallen, effect.body ?? "slump", 0, 0, time)),
    perform(event.hit ? [...effect.strokes, ...HIT.strokes] : effect.strokes, at, source, time),
  );
}
