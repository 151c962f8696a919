/** One hex: what it is, what it costs line by line or why it cannot be had, and what to do there. */
/** @import {Data} from "../../../types.js" */
/** @import {Mark} from "../map/map.js" */
/** @import {Offers} from "../offers.js" */

import { html } from "../../../ui/dom.js";
import { titled } from "../../../ui/wording.js";
import { buildingArt, characterArt, inline, terrainArt } from "../map/art.js";
import { bill, flagged, piece, traitOf, worthOf } from "../labels.js";

/** The side that is spending, or the player's own while it still may. @param {Data} game @param {string[]} mine @returns {string | undefined} */
export function spender(game, mine) {
  if (game.phase !== "conquest") return undefined;
  return (
    game.queue.find((/** @type {string} */ side) => mine.includes(game.teams[side].commander)) ??
    game.queue[0]
  );
}

/** The side whose prices a hex's card shows. @param {Data} game @param {string} at @param {string[]} mine */
export function buyer(game, at, mine) {
  return spender(game, mine) ?? (game.hexes[at].owner === "chaos" ? "imperium" : "chaos");
}

/** @param {Data[]} quotes */
function cheapest(quotes) {
  return quotes.reduce((best, quote) => (quote.price < best.price ? quote : best));
}

/** The hexes that can be picked, and in the conquest their prices. @param {Data} game @param {string[]} mine @param {Offers} offers */
export function marksOf(game, mine, offers) {
  /** @type {Map<string, Mark>} */
  const marks = new Map();
  for (const { hex } of [...offers.of("place"), ...offers.of("bombard")])
    marks.set(hex, { allowed: true });
  const side = spender(game, mine) ?? "";
  for (const [at, { conquer }] of Object.entries(offers.prices[side] ?? {})) {
    const quote = conquer && cheapest(conquer);
    if (quote && !quote.barred) marks.set(at, { price: quote.price, allowed: quote.allowed });
  }
  return marks;
}

/** @param {Data} game @param {string} at @param {string[]} mine @param {Offers} offers */
export function inspector(game, at, mine, offers) {
  const place = game.hexes[at];
  const { terrains, owners, buildings, traits } = game.legend;
  const side = buyer(game, at, mine);
  const { conquer, build } = offers.prices[side]?.[at] ?? {};
  const building = buildings[place.building];
  const worth = worthOf(place);
  return html(
    "section",
    { class: "card inspector", "data-key": "hex", "aria-label": `Hex ${at}` },
    html(
      "header",
      {},
      inline(terrainArt(place.terrain), 34),
      html(
        "div",
        {},
        html("h2", {}, `${at} · ${terrains[place.terrain].label}`),
        flagged(place.owner, `${owners[place.owner].label} · ${titled(place.difficulty)}`),
      ),
    ),
    offers
      .of("place", { hex: at })
      .map((offer) => offers.button(offer, "Place the character here", "primary")),
    offers.of("bombard", { hex: at }).map((offer) => offers.button(offer, offer.label, "primary")),
    conquer &&
      game.phase !== "conquest" &&
      html("h3", { class: "label" }, `If ${game.teams[side].name} attacked this hex`),
    conquer && conquest(game, side, conquer, offers),
    build && construction(game, build, offers),
    worth && html("small", {}, worth),
    building && piece(inline(buildingArt(place.building)), building.label, building.help),
    place.character &&
      piece(
        inline(characterArt(place.character), 22),
        traitOf(game, place.character),
        traits[game.teams[place.character].character.trait]?.help,
      ),
  );
}

/** @param {Data} game @param {string} side @param {Data[]} quotes @param {Offers} offers */
function conquest(game, side, quotes, offers) {
  const best = cheapest(quotes);
  const { name } = game.teams[side];
  if (best.barred) return html("p", { class: "why" }, best.why);
  /** @param {Data} quote */
  const way = (quote) => {
    const spared = best.items.filter(
      (/** @type {Data} */ item) =>
        item.points < 0 &&
        !quote.items.some((/** @type {Data} */ used) => used.label === item.label),
    );
    const keeping = spared.length
      ? `, keeping the ${spared.map((/** @type {Data} */ item) => item.label).join(" and the ")}`
      : "";
    return offers
      .of("conquer", { command: quote.command })
      .map((offer) =>
        offers.button(
          offer,
          `Conquer for ${quote.price} CP${keeping}`,
          quote === best ? "primary" : "",
        ),
      );
  };
  return [
    best.fails_on &&
      html("p", { class: "why" }, `The Protector holds it on a roll of ${best.fails_on} or more.`),
    best.why && game.phase === "conquest" && html("p", { class: "why" }, best.why),
    quotes.toSorted((a, b) => a.price - b.price).flatMap(way),
    best.spaceport && html("small", {}, `Uses the Spaceport on ${best.spaceport}.`),
    bill(best.items, `${name} ${game.phase === "conquest" ? "pays" : "would pay"}`, best.price),
  ];
}

/** @param {Data} game @param {Data} quotes By building. @param {Offers} offers */
function construction(game, quotes, offers) {
  const reasons = new Set(Object.values(quotes).map((quote) => quote.why));
  const [shared] = reasons;
  if (shared && reasons.size === 1) return html("p", { class: "why" }, shared);
  return Object.entries(quotes)
    .sort(([, a], [, b]) => a.price - b.price)
    .map(([name, quote]) => {
      const { label, help } = game.legend.buildings[name];
      const face = [
        inline(buildingArt(name)),
        html(
          "span",
          {},
          `Build a ${label} for ${quote.price} CP`,
          html("small", {}, quote.why ?? help),
        ),
      ];
      const [offer] = offers.of("build", { command: quote.command });
      return offer
        ? offers.button(offer, face, "option")
        : html("button", { class: "option", disabled: true }, face);
    });
}
