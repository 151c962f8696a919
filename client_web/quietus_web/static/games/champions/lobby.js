/** Picking a villain, a hero and an aspect, with their cards in view. */
/** @import {Data, View} from "../../types.js" */
/** @import {RoleSetup, Scene, TableApi} from "../../renderers/interface.js" */

import { button, fill, html, openDialog } from "../../toolkit.js";
import { card } from "./cards/card.js";
import { emblem } from "./cards/emblems.js";
import { openCard, openPiles, spread } from "./cards/inspector.js";
import { faceOf, personOf } from "./data.js";

/** @param {Data} face @param {Data} about @param {() => unknown} pick @param {boolean} pressed @param {string} [taken] Why it cannot be picked. */
function tile(face, { name, summary }, pick, pressed, taken) {
  const words = html("span", {}, html("strong", {}, name), html("small", {}, taken || summary));
  return button([emblem(face), words], pick, {
    class: "pick",
    "data-key": name,
    "aria-pressed": pressed,
    disabled: !!taken,
  });
}

/** A card with the picture that is commonest among these. @param {Data} preview @param {string[]} codes */
function typicalOf(preview, codes) {
  const faces = codes.map((code) => faceOf(preview, code));
  const alike = (/** @type {Data} */ face) =>
    faces.filter((each) => each.emblem === face.emblem).length;
  return faces.sort((a, b) => alike(b) - alike(a))[0] ?? {};
}

/** Who else has a hero. @param {View} view @param {string} role @param {string} hero */
function takenBy(view, role, hero) {
  const { roles, seats, role_options: picks } = view.table;
  const other = roles.find((each) => each !== role && seats[each] && picks?.[each]?.hero === hero);
  return other && `${personOf(view, other)} plays this hero.`;
}

/** @param {Omit<RoleSetup, "fields">} setup */
export function rolePicker({ role, values, view, save }) {
  const { preview } = view;
  if (!preview?.heroes) return undefined;
  const { heroes, aspects } = preview;
  let { hero, aspect } = values;
  const element = html("div", { class: "hero-picker" });
  /** @param {string} newHero @param {string} newAspect */
  const pick = (newHero, newAspect) => (([hero, aspect] = [newHero, newAspect]), draw());
  /** @returns {void} */
  const draw = () =>
    fill(
      element,
      html("h3", { class: "label" }, "Hero"),
      html(
        "div",
        { class: "picks" },
        Object.entries(heroes).map(([code, each]) =>
          tile(
            faceOf(preview, each.identity[0]),
            each,
            () => pick(code, each.aspect),
            code === hero,
            takenBy(view, role, code),
          ),
        ),
      ),
      spread(preview, [...heroes[hero].identity, ...heroes[hero].cards]),
      html("h3", { class: "label" }, "Aspect"),
      html(
        "div",
        { class: "picks" },
        Object.entries(aspects).map(([code, each]) =>
          tile(typicalOf(preview, each.cards), each, () => pick(hero, code), code === aspect),
        ),
      ),
      spread(preview, aspects[aspect].cards),
      html(
        "footer",
        {},
        button(
          `Play ${heroes[hero].name} with ${aspects[aspect].name}`,
          () => save({ hero, aspect }),
          { class: "primary" },
        ),
      ),
    );
  draw();
  return element;
}

/** @param {TableApi} table @param {Scene} scene @param {string} role */
function seat(table, { view, mine, spectator }, role) {
  const { preview } = view;
  const { hero, aspect, identity, deck } = preview.seats[role];
  const held = !!view.table.seats[role];
  const change = () => {
    /** @param {Data} options */
    const save = async (options) => {
      const saved = !!(await table.send("configure", { role, options }));
      if (saved) dialog.close();
      return saved;
    };
    const values = view.table.role_options?.[role] ?? {};
    const dialog = openDialog("Choose a hero", rolePicker({ role, values, view, save }), "picker");
  };
  const seeDeck = () => openPiles(preview, `${hero.name}'s deck`, [[`${deck.length} cards`, deck]]);
  return html(
    "section",
    { class: held ? "lobby-seat" : "lobby-seat free", "data-key": role },
    card(
      preview,
      identity[0],
      { onclick: () => openCard(preview, identity[0]) },
      held ? personOf(view, role) : "Free",
    ),
    button(`${aspect.name} deck`, seeDeck, { class: "plain" }),
    mine.includes(role) && preview.heroes && button("Hero and aspect", change),
    !held && !mine.length && !spectator && seatButton(table, role, hero.name),
  );
}

/** @param {TableApi} table @param {string} role @param {string} hero */
function seatButton(table, role, hero) {
  return button("Sit here", () => table.send("claim", { roles: [role] }), {
    "aria-label": `Play ${hero}`,
  });
}

/** @param {TableApi} table @param {Scene} scene */
export function lobby(table, scene) {
  const { preview, table: info } = scene.view;
  if (!preview) return undefined;
  const { villain, villains = {} } = preview;
  const choices = Object.entries(scene.host ? villains : {}).map(([code, each]) =>
    tile(
      faceOf(preview, each.stages[0]),
      each,
      () => table.send("configure", { options: { villain: code } }),
      code === info.options.villain,
    ),
  );
  const schemes = villain.schemes.map((/** @type {string[]} */ sides) => sides.at(-1));
  return html(
    "div",
    { class: "muster", "data-key": "muster" },
    html("h2", {}, "The heroes"),
    html(
      "div",
      { class: "spread" },
      info.roles.map((role) => seat(table, scene, role)),
    ),
    html("h2", {}, `Against ${villain.name}`),
    choices.length
      ? html("div", { class: "picks" }, choices)
      : html("p", { class: "faint" }, villain.summary),
    spread(preview, [...villain.stages, ...schemes]),
    button("See the encounter deck", () =>
      openPiles(preview, "The encounter deck", [
        [`${villain.encounter.length} cards`, villain.encounter],
      ]),
    ),
  );
}
