/** The dock: the step of the turn, what can be picked, what it would do, and the button that does it. */
/** @import {Choice, Data} from "../../types.js" */
/** @import {Child} from "../../ui/dom.js" */
/** @import {Board} from "./board.js" */

import { button, html } from "../../toolkit.js";
import { amount, emblem, purse, smallDie, smallTile } from "./art/pieces.js";
import { glyph } from "./art/symbols.js";
import { entries } from "./board.js";
import { contractFace } from "./boards/contracts.js";
import { dieNamed, matchingSides } from "./boards/preview.js";
import { inCity } from "./boards/geometry.js";
import { explain, whyNot } from "./explanations.js";
import { capital } from "./names.js";
import { kindOf, picksOf } from "./selection.js";

const STAGES = { place: "Citizen", archon: "Archon", end: "End", fate: "Fate" };
/** Chips of these kinds come first, in this order. */
const FIRST = ["die", "row", "give", "good"];

/** @param {Board} board */
export function stepLine(board) {
  const { step, round, rounds, houses } = board.game;
  const role = board.me ?? board.shown;
  const stages = entries(STAGES).map(([stage, title]) =>
    html("li", { "aria-current": stage === step?.stage ? "step" : undefined }, title),
  );
  return [
    html("b", {}, html("span", { class: "long" }, "Round "), `${round}/${rounds}`),
    step?.role && emblem(step.role),
    step &&
      html(
        "ol",
        { class: "stages" },
        stages,
        step.stage === "reaction" && html("li", { "aria-current": "step" }, step.heading),
      ),
    html(
      "span",
      { class: "owner long" },
      role === board.me ? "You have" : `${board.name(role)} has`,
    ),
    purse(board.legend, houses[role]),
  ];
}

/** @param {Child} title @param {Child[]} rest */
export function message(title, ...rest) {
  return html("p", {}, html("strong", {}, title), " ", ...rest);
}

/** What a choice gains and costs. @param {Board} board @param {Choice} choice */
export function forecast(board, choice, title = choice.label) {
  const sums = [
    entries(choice.pay).map(([what, count]) => amount(what, `−${count}`)),
    entries(choice.gain).map(([what, count]) => amount(what, `+${count}`)),
  ];
  return message(
    board.worded(title),
    html("span", { class: "sums" }, sums),
    " ",
    board.worded(choice.summary ?? ""),
    choice.roofs &&
      html("span", { class: "faint" }, ` When triggered: ${board.legend.tiles[choice.tile].help}`),
  );
}

/** What a thing is, and what picking it would do or why it cannot be picked. @param {Board} board @param {string} pick */
export function description(board, pick) {
  const about = explain(board, pick);
  if (board.selection.legal.has(pick)) {
    const { chosen, typical } = board.selection.with(pick);
    if (chosen) return forecast(board, chosen);
    if (typical && about) return forecast(board, typical, about.title);
    return about && message(about.title, about.help);
  }
  const why = whyNot(board, pick);
  return about && message(about.title, why && html("em", { class: "why" }, why, " "), about.help);
}

/** What the player, or whoever is awaited, has to do. @param {Board} board */
export function instruction(board) {
  const { game, selection } = board;
  const { step } = game;
  if (!step) return message("The game is over.", `${board.name(game.ranking[0])} wins.`);
  const source = step.source && !step.text.startsWith(step.source) ? `${step.source}: ` : "";
  if (step.role !== board.me)
    return message(
      `${board.name(step.role)} is deciding.`,
      source,
      step.text.replaceAll("your", "their"),
    );
  const { picked, typical, lit, lead } = selection;
  const kinds = new Set([...lit].map(kindOf));
  const cell = picked.find((pick) => kindOf(pick) === "cell");
  if (cell && typical && kinds.has("space"))
    return [
      forecast(board, typical, explain(board, cell)?.title),
      html("p", { class: "next" }, "Now pick a lit spot beside it."),
    ];
  return message(source + step.text, advice(step.kind, kinds, !!lead, picked));
}

/** @param {string} step @param {Set<string>} kinds Those that are lit. @param {boolean} led @param {string[]} picked */
function advice(step, kinds, led, picked) {
  if (kinds.has("die")) return "Pick one of your lit dice.";
  if (kinds.has("give"))
    return led || !kinds.has("contract")
      ? "Pick what to give."
      : "Pick a contract, or what to give.";
  if (picked.some((pick) => kindOf(pick) === "give")) return "Pick what to get for it.";
  if (picked.some((pick) => kindOf(pick) === "helper")) return "Pick an action for your helper.";
  if (picked.some((pick) => kindOf(pick) === "space") && kinds.has("cell"))
    return "Now pick the tile beside it to trigger.";
  const extra =
    ["place", "archon", "end"].includes(step) && kinds.has("contract")
      ? " You can also fulfil a contract."
      : "";
  if (step === "place") return `Pick a lit tile, or an action of your estate.${extra}`;
  if (step === "build") return "Pick a tile, then a lit cell. You can turn it there.";
  if (kinds.has("cell")) return `Pick a lit place in the city.${extra}`;
  return kinds.has("space") ? "Pick a lit spot. One between two rows counts in both." : extra;
}

/** A button for each pick that is not in the city, or for each way to do what was picked.
 * @param {Board} board @param {(command: string) => void} choose */
export function chips(board, choose) {
  const { choices, legal, lit, held, variants, chosen, lead } = board.selection;
  if (variants.length > 1) {
    const ordered = chosen?.roofs ? variants.toSorted((a, b) => a.turns - b.turns) : variants;
    return ordered.map((choice) =>
      button(variantFace(board, choice), () => choose(choice.command), {
        class: choice === chosen ? "chip variant held" : "chip variant",
        "aria-pressed": choice === chosen,
        "data-key": choice.command,
        "data-command": choice.command,
      }),
    );
  }
  const leads = new Set(choices.map((choice) => picksOf(choice)[0]));
  const beside = choices.filter((choice) => picksOf(choice)[0] === lead).flatMap(picksOf);
  return [...legal]
    .filter((pick) => !inCity(pick.split(":")[1]))
    .filter((pick) => leads.has(pick) || lit.has(pick) || held.has(pick) || beside.includes(pick))
    .toSorted((a, b) => rank(a) - rank(b) || (/^(give|good):/.test(a) ? a.localeCompare(b) : 0))
    .map((pick) =>
      html("button", { ...board.spot(pick, "chip"), type: "button" }, chipFace(board, pick)),
    );
}

/** Where a chip stands among the others. @param {string} pick */
function rank(pick) {
  const kind = kindOf(pick);
  if (FIRST.includes(kind)) return FIRST.indexOf(kind);
  return FIRST.length + Number(kind === "command");
}

/** @param {Board} board @param {Choice} choice @returns {Child} */
function variantFace({ legend }, choice) {
  if (choice.roofs) {
    const matches = matchingSides(choice);
    const unit = html("span", { class: "unit" }, matches.length === 1 ? " match" : " matches");
    const count = html("span", {}, matches.length, unit);
    return [smallTile(legend, choice.tile, { roofs: choice.roofs, matches }), count];
  }
  if (!choice.path) return entries(choice.pay).map(([what, count]) => amount(what, `−${count}`));
  const way = choice.path.slice(1, -1).join(", ");
  return [
    way ? `By ${way}` : "Direct",
    choice.pay?.drachma && amount("drachma", `−${choice.pay.drachma}`),
  ];
}

/** @param {Board} board @param {string} pick @returns {Child} */
function chipFace(board, pick) {
  const { game, legend, me = "" } = board;
  const [kind, name] = pick.split(":");
  switch (kind) {
    case "die": {
      const die = dieNamed(board, name) ?? {};
      const spoken = html("span", { class: "unseen" }, `Level ${die.level} ${die.kind}`);
      return [
        smallDie(me, die),
        spoken,
        legend.actions[name]
          ? `on ${legend.actions[name].title}`
          : html("span", { class: "long" }, `Strength ${die.strength}`),
      ];
    }
    case "row": {
      /** @type {Data[]} */
      const spaces = legend.grid.estate[name].map(
        (/** @type {string} */ at) => game.houses[me].estate[at],
      );
      const tile = game.step.kind !== "stand" && spaces.find((space) => space.tile)?.tile;
      return tile ? [smallTile(legend, tile), legend.tiles[tile].title] : `${capital(name)} row`;
    }
    case "contract":
      return name === "deck" ? [glyph("contract"), "Deck"] : contractFace(board, name);
    case "action":
      return [glyph(name), legend.actions[name].title];
    case "helper":
      return [glyph("helper"), `Helper ${name}`];
    case "give":
    case "good":
      return [kind === "give" ? "Give" : "Get", glyph(name, name)];
    case "roof":
      return [
        html("span", { class: `band ${name}` }, glyph(legend.roofs[name].shape)),
        legend.roofs[name].title,
      ];
    case "altar":
      return [glyph(name), legend.altars[name].title];
    case "hero":
      return [glyph("hero"), legend.heroes[name].title];
    case "monument": {
      const score = board.selection.with(pick).chosen?.score;
      return [
        legend.monuments[game.council[name].tile].title,
        score > 0 && amount("vp", `+${score}`),
      ];
    }
    default:
      return name === "stay" ? "Stay" : board.selection.with(pick).chosen?.label;
  }
}

/** The guide's reason, if this is the move that it suggests. @param {Board} board @param {Choice} choice */
export function reasonFor(board, choice) {
  const advice = board.game.guide?.[board.me ?? ""]?.advice;
  return (
    advice?.command === choice.command &&
    html("p", { class: "next" }, board.worded(advice.text.replace(choice.summary ?? "", "")))
  );
}

/** @param {Data} lesson @param {{suggest: () => void, dismiss: () => void}} on */
export function lessonCard({ step, of, title, text }, { suggest, dismiss }) {
  return [
    html(
      "div",
      {},
      html("h3", {}, title, html("span", {}, `Lesson ${step} of ${of}`)),
      html("p", {}, text),
    ),
    html("div", { class: "row" }, button("Suggest a move", suggest), button("Got it", dismiss)),
  ];
}
