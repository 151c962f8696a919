/** What the player must decide now, and what else they may change. */
/** @import {Data, View} from "../../../types.js" */
/** @import {Child} from "../../../ui/dom.js" */
/** @import {Offer, Offers} from "../offers.js" */

import { openDialog } from "../../../ui/dialogs.js";
import { button, html } from "../../../ui/dom.js";
import { grouped } from "../../../ui/groups.js";
import { counted } from "../../../ui/wording.js";
import { matchOf, versus } from "./battles.js";
import { named, who } from "../event_text.js";

/** @param {string} title @param {Child[]} content */
function task(title, ...content) {
  return html(
    "section",
    { class: "card due", "data-key": title, "aria-label": title },
    html("h2", {}, title),
    ...content,
  );
}

/** A task that is done on the map. It stays in sight while hexes are read. @param {string} title @param {Child} help @param {Child[]} buttons */
function mapTask(title, help, ...buttons) {
  return [
    html(
      "section",
      { class: "card due pinned", "data-key": "pinned", "aria-label": title },
      html("h2", {}, title),
      ...buttons,
    ),
    html("p", { class: "faint help", "data-key": "help" }, help),
  ];
}

/** @param {Child[]} buttons */
function row(...buttons) {
  return html("div", { class: "row wraps" }, ...buttons);
}

/** @param {Offer[]} offers @param {string} key */
function groups(offers, key) {
  return [...grouped(offers, (offer) => /** @type {string} */ (offer[key]))];
}

/** The decisions that are due, but for those that a battle's card or a hex offers. @param {View} view @param {Offers} offers @returns {Child} */
export function tasks(view, offers) {
  const { game } = view;
  const all = (/** @type {string} */ kind, style = "") =>
    offers.of(kind).map((offer) => offers.button(offer, offer.label, style));
  const has = (/** @type {string[]} */ ...kinds) =>
    kinds.some((kind) => offers.of(kind).length > 0);
  const advice = (/** @type {string} */ text) => html("p", { class: "faint" }, text);
  const pass = offers.menu("Pass", offers.of("pass"), undefined, "", "A pass is final");
  const team = game.teams[game.queue[0]];
  return [
    ...muster(view, offers),
    has("place") &&
      mapTask(
        `${team.name}: place the character`,
        `Pick a marked hex. ${game.legend.traits[team.character.trait].help}`,
      ),
    pairing(view, offers),
    has("scenario") &&
      task(
        `${team.name}: choose a scenario`,
        advice(`Pick a battle. You may give ${counted(team.scenarios_left, "more scenario")}.`),
        scenarios(view, offers),
        pass,
      ),
    has("tally") &&
      task(
        "Every battle has its result",
        advice("Correct any that is wrong first."),
        all("tally", "primary"),
      ),
    has("conquer", "build") &&
      mapTask(
        `${team.name}: ${team.points} CP to spend`,
        "Pick a priced hex to conquer it, or one of yours to build on it.",
        pass,
      ),
    has("excavate", "bombard") &&
      mapTask(
        `${team.name}: activate a special hex`,
        has("bombard") && "To bombard, pick a marked hex: it turns neutral.",
        offers.menu("Excavate", offers.of("excavate"), undefined, "primary"),
        pass,
      ),
  ];
}

/** @param {View} view @param {Offers} offers */
function muster(view, offers) {
  const { table, game } = view;
  // A finger that only meant to scroll the traits must not choose one.
  const touched = matchMedia("(pointer: coarse)").matches;
  /** @param {Offer} offer */
  const explained = (offer) => {
    const face = html("span", {}, offer.label, html("small", {}, offer.help));
    const warning = `${offer.label} holds for the whole campaign. ${offer.help}`;
    return offers.button(offer, face, "option", touched ? warning : "");
  };
  const armies = offers
    .of("army")
    .filter(({ role, player }) => role === player && !game.players[player].army);
  return [
    ...groups(offers.of("trait"), "role").map(([role, traits]) =>
      task(`${table.role_info[role].label}: choose a trait`, traits.map(explained)),
    ),
    ...groups(armies, "player").map(([player, own]) =>
      task(
        `${who(view, player)}: choose an army`,
        row(own.map((offer) => offers.button(offer, offer.army_label))),
      ),
    ),
  ];
}

/** @param {View} view @param {Offers} offers */
function scenarios(view, offers) {
  const { battles, legend } = view.game;
  return groups(offers.of("scenario"), "battle").map(([key, choices]) => {
    return offers.menu(
      matchOf(view, battles[key]),
      choices,
      (offer) => `${legend.scenarios[offer.scenario].label}. ${offer.help}`,
      "primary",
    );
  });
}

/** @param {View} view @param {Offers} offers */
function pairing(view, offers) {
  const [[auto], [announce]] = [offers.of("autopair"), offers.of("announce")];
  if (!auto && !announce) return undefined;
  const paired = view.game.pairings.map((/** @type {Data} */ pair) =>
    html(
      "div",
      { class: "row" },
      versus(view, pair),
      offers.of("unpair", pair).map((offer) => offers.button(offer, "Call off")),
    ),
  );
  return task(
    "Pair the players",
    auto && offers.button(auto, auto.label, "primary"),
    paired,
    groups(offers.of("pair"), "imperium").map(([player, pairs]) =>
      offers.menu(`Opponent for ${who(view, player)}`, pairs, (offer) => who(view, offer.chaos)),
    ),
    announce && offers.button(announce, announce.label, auto ? "" : "primary"),
  );
}

/** Those who are waited for, but for the player. @param {View} view @param {string[]} mine */
export function waitingFor(view, mine) {
  const { table, game, waiting } = view;
  const others = waiting.filter((role) => !mine.includes(role));
  /** @param {string} role */
  const entry = (role) => {
    const holder = table.players[table.seats[role]];
    const name = holder && Object.hasOwn(game.players, role) ? who(view, role) : holder?.name;
    return html(
      "p",
      {},
      html("strong", {}, name ?? "A free seat"),
      ` to ${named(view, game.awaited[role])}`,
      (!holder || !Object.hasOwn(game.players, role)) &&
        html("small", {}, table.role_info[role].label),
    );
  };
  return (
    others.length > 0 &&
    html(
      "section",
      { class: "card", "data-key": "waiting", "aria-label": "Waiting for" },
      html("h3", { class: "label" }, "Waiting for"),
      others.map(entry),
    )
  );
}

/** What nobody waits for: a change of army, and the referee's powers. @param {View} view @param {Offers} offers */
export function otherOrders(view, offers) {
  const { game } = view;
  const armies = offers
    .of("army")
    .filter(({ role, player }) => (role === player) === !!game.players[player].army);
  const appointments = offers.of("appoint");
  const buttons = [
    ...groups(armies, "player").map(([player, own]) =>
      offers.menu(`Army of ${who(view, player)}`, own, (offer) => offer.army_label),
    ),
    offers.menu("Move a player", offers.of("transfer")),
    offers.menu("Replace a commander", appointments),
    game.site &&
      appointments.length > 0 &&
      button("The Site's secret table…", () => openSite(game.site, offers), { "data-key": "site" }),
  ].filter(Boolean);
  return (
    buttons.length > 0 &&
    html(
      "section",
      { class: "card other-orders", "data-key": "other-orders" },
      html("h3", { class: "label" }, "Changes"),
      row(buttons),
    )
  );
}

/** Kept behind a click, since the referee's screen may be in everyone's sight. @param {Data} site @param {Offers} offers */
function openSite({ table, effects }, offers) {
  /** @param {Data} now @param {number} index */
  const face = (now, index) => {
    let stored = now.effect;
    /** @param {{currentTarget: HTMLSelectElement}} event */
    const onchange = async ({ currentTarget: select }) => {
      const wanted = select.value;
      if (await offers.act("referee", `site ${index + 1} ${wanted}`)) stored = wanted;
      else select.value = stored;
    };
    const options = effects.map((/** @type {Data} */ { effect, text }) =>
      html("option", { value: effect, selected: effect === stored }, text),
    );
    return html(
      "div",
      { class: "field" },
      html(
        "label",
        {},
        html("span", {}, `On a ${index + 1}`),
        html("select", { onchange }, options),
      ),
    );
  };
  openDialog("The Archaeological Site", [
    html("p", { class: "faint" }, "Only the referee sees this. A change counts at once."),
    table.map(face),
  ]);
}
