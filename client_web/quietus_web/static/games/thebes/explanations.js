/** What a thing on the board is, and why it cannot be picked. All of it is read from the view. */
/** @import {Board} from "./board.js" */

import { entries } from "./board.js";
import { describeFate } from "./boards/fate.js";
import { capital, percent } from "./names.js";

/** @typedef {{title: string, help: string}} Explanation */

/** @param {Board} board @param {string} pick @returns {Explanation | undefined} */
export function explain(board, pick) {
  const { legend } = board;
  const [kind, name, more] = pick.split(":");
  const found = EXPLAINERS[kind]?.(board, name, more);
  if (!found) return undefined;
  return /\b\d?S\b/.test(found.help)
    ? { ...found, help: `${found.help} S: ${legend.terms.S}` }
    : found;
}

/** @type {Record<string, (board: Board, name: string, more: string) => Explanation | undefined>} */
const EXPLAINERS = {
  cell(board, name) {
    const tile = board.game.city.tiles[name];
    if (!tile)
      return (
        heroOn(board, "cell", name) ?? { title: `Cell ${name}`, help: "Nothing is built here." }
      );
    const { title, help } = board.legend.tiles[tile.kind];
    return {
      title: `${tile.owner ? `${board.name(tile.owner)}'s` : "Neutral"} ${title} (${name})`,
      help,
    };
  },
  space: (board, name) =>
    heroOn(board, "space", name) ?? {
      title: `Die space ${name}`,
      help: "It has room for one die.",
    },
  die(board, name, role = board.shown) {
    const { supply, estate } = board.game.houses[role];
    const spare = supply.find((/** @type {{name: string}} */ die) => die.name === name);
    const die = board.game.city.dice[name] ?? estate?.[name]?.die ?? spare;
    if (!die) return undefined;
    const action = board.legend.actions[name];
    return {
      title: `${board.name(die.owner ?? role)}'s ${die.kind}: level ${die.level}, strength ${die.strength}`,
      help: action ? `It fills ${action.title}: ${action.help}` : board.legend.terms[die.kind],
    };
  },
  action({ game, legend, shown }, name, role = shown) {
    const { title, help } = legend.actions[name];
    const tile = legend.tiles[game.houses[role].estate?.[name].tile];
    return { title, help: tile ? `${help} The ${tile.title} on top of it: ${tile.help}` : help };
  },
  helper: ({ legend }, name) => ({
    title: `Helper of strength ${name}`,
    help: legend.terms.helper,
  }),
  house(board, role) {
    const { hand = 0, fulfilled } = board.game.houses[role];
    return {
      title: `${board.name(role)}'s contracts`,
      help: `${hand} in hand, and ${fulfilled.length} fulfilled.`,
    };
  },
  term: ({ legend }, name) => ({ title: capital(name), help: legend.terms[name] }),
  hero: ({ legend }, name) => legend.heroes[name],
  about: ({ legend }, name) => legend.heroes[name],
  row({ game, legend, shown }, row, role = shown) {
    const { estate } = game.houses[role];
    const tiles = legend.grid.estate[row].map((/** @type {string} */ space) => estate[space].tile);
    return legend.tiles[tiles.find(Boolean)];
  },
  roof: ({ legend }, name) => legend.roofs[name],
  round({ game, legend }, round) {
    const { title, help } = describeFate(legend, game.fate[round]);
    return { title: `End of round ${round}: ${title}`, help };
  },
  contract({ legend }, name) {
    if (name === "deck") return { title: "The deck", help: "Its top contract is unseen." };
    const { colour, goods, vp, reward } = legend.contracts[name];
    return {
      title: `${capital(colour)} contract`,
      help: `Pay ${goods.join(" + ")} for ${vp} VP. ${reward}`,
    };
  },
  monument(board, number) {
    const { tile, counts, worth, unrest } = board.game.council[number];
    const { title, help, rates } = board.legend.monuments[tile];
    const houses = board.roles.map(
      (role) => `${board.name(role)} counts ${counts[role]}, and scores ${worth[role]}.`,
    );
    const more = unrest ? ` Unrest: ${board.legend.terms.unrest}` : "";
    return {
      title,
      help: `${help} ${[...new Set(rates)].join(" or ")} VP each. ${houses.join(" ")}${more}`,
    };
  },
  altar(board, name) {
    const steps = board.roles.map(
      (role) => `${board.name(role)} is on step ${board.game.houses[role].altars[name]}.`,
    );
    const { title, promotes } = board.legend.altars[name];
    return { title: `Altar of ${title}`, help: `It promotes ${promotes}s. ${steps.join(" ")}` };
  },
  step({ legend }, name, height) {
    const { title, steps } = legend.altars[name];
    const { help, blessing } = steps[Number(height) - 1];
    return {
      title: `${title}, step ${height}`,
      help: `${help} ${legend.blessings[blessing]?.help ?? ""}`,
    };
  },
  gate(board, row) {
    const { status, round, least, most, defence, attack, holder } = board.game.gates[row];
    const rule = board.legend.terms.gate;
    if (status === "quiet")
      return { title: `Gate ${row}`, help: `No herald names it yet. ${rule}` };
    if (status !== "threatened") {
      const end = holder ? `${board.name(holder)} keeps it` : "It fell";
      return {
        title: `Gate ${row}`,
        help: `It was attacked in round ${round}, with strength ${attack}. ${end}.`,
      };
    }
    const houses = entries(defence).map(
      ([role, { strength, chance }]) =>
        `${board.name(role)}: strength ${strength}, holds ${percent(chance)}.`,
    );
    return {
      title: `Gate ${row}: an attack of ${least} to ${most} after round ${round}`,
      help: `Hoplites in this row defend it. ${houses.join(" ")} ${rule}`,
    };
  },
};

/** @param {Board} board @param {string} stands @param {string} at @returns {Explanation | undefined} */
function heroOn(board, stands, at) {
  return board.legend.heroes[board.heroesAt(stands, at)[0]?.[0]];
}

/** Why a pick is in none of the choices. Empty for what is only there to be read. @param {Board} board @param {string} pick */
export function whyNot(board, pick) {
  const { game, me, selection } = board;
  const [kind, name, whose] = pick.split(":");
  if (
    !me ||
    !game.step ||
    whose ||
    ["gate", "round", "term", "about", "step", "house"].includes(kind)
  )
    return "";
  if (game.step.role !== me) return `It is ${board.name(game.step.role)}'s move.`;
  if (!selection.choices.length) return "";
  const asked = [...selection.legal].some((legal) => legal.startsWith(`${kind}:`));
  const lacking = entries(game.lacking[me]?.[name]).map(([good, count]) => `${count} × ${good}`);
  const space = game.houses[me].estate[name];
  if (kind === "contract" && game.lacking[me]?.[name]) {
    if (game.turn?.fulfilled) return "You have fulfilled a contract in this turn already.";
    if (lacking.length) return `You still need ${lacking.join(" and ")}.`;
  }
  if (kind === "helper" && game.turn?.helped) return "You have used a helper in this turn already.";
  if (kind === "action" && space.tile)
    return "A tile covers it. Build that tile to open the space.";
  if (kind === "action" && space.helper) return "A helper fills it until the next conflict.";
  if (kind === "hero" && game.heroes[name].owner)
    return `This hero has joined ${board.name(game.heroes[name].owner)}.`;
  if (kind === "cell" && asked) return whyNotCell(board, name);
  return `Not for this step, which is: ${game.step.text}`;
}

/** @param {Board} board @param {string} cell */
function whyNotCell(board, cell) {
  const { city, houses, step } = board.game;
  const occupant = board.roles.find((role) => houses[role].archon === cell);
  if (step.kind === "build" || step.kind === "stand")
    return city.tiles[cell] ? "A tile is here already." : "You cannot build here. Pick a lit cell.";
  if (!city.tiles[cell]) return "There is no tile to trigger.";
  if (occupant)
    return `${occupant === board.me ? "Your" : `${board.name(occupant)}'s`} archon stands here, so it is not free.`;
  return step.kind === "place"
    ? "No die space beside it is empty."
    : "It is too far, or you cannot pay for the way.";
}
