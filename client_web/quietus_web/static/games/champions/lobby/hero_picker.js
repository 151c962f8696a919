/** Picking a hero and an aspect, with their cards in view. */
/** @import {Data, View} from "../../../types.js" */
/** @import {RoleSetup} from "../../../renderers/interface.js" */

import { button, fill, html } from "../../../toolkit.js";
import { spread } from "../cards/inspector.js";
import { faceOf, personOf } from "../data.js";
import { Search, tiles } from "./sets.js";

/** A card with the picture that is commonest among these. @param {Data} preview @param {string[]} codes */
function typicalOf(preview, codes) {
  const faces = codes.map((code) => faceOf(preview, code));
  const alike = (/** @type {Data} */ face) =>
    faces.filter((each) => each.emblem === face.emblem).length;
  const [face] = faces.toSorted((a, b) => alike(b) - alike(a));
  return face?.emblem ? face : { type: "event" };
}

/** Who else has a hero. @param {View} view @param {string} role @param {string} hero */
function takenBy(view, role, hero) {
  const { roles, seats, role_options: picks } = view.table;
  const other = roles.find((each) => each !== role && seats[each] && picks?.[each]?.hero === hero);
  return other && `${personOf(view, other)} plays this hero.`;
}

/** @param {Data} preview @param {Data} about */
function cardsOf(preview, { identity = [], cards }) {
  if (cards.length) return spread(preview, [...identity, ...cards]);
  return html("p", { class: "faint" }, "You will see these cards once you have picked them.");
}

/**
 * The lobby has an owner's cards only once they are picked, so `fetch` picks them at once.
 *
 * @param {Omit<RoleSetup, "fields">} setup @param {(options: Data) => unknown} [fetch]
 */
export function heroPicker({ role, values, view, save }, fetch) {
  let { hero, aspect } = values;
  let onAspects = false;
  const element = html("div", { class: "hero-picker" });
  const searches = ["Find a hero", "Find an aspect"].map((label) => new Search(label, draw));
  /** @param {string} newHero @param {string} newAspect */
  function pick(newHero, newAspect) {
    [hero, aspect] = [newHero, newAspect];
    const { heroes, aspects, seats } = view.preview;
    const unseen = !heroes[hero].cards.length || !aspects[aspect].cards.length;
    if (unseen && !seats[role].custom) fetch?.({ hero, aspect });
    draw();
  }
  function draw() {
    const { preview } = view;
    const { heroes, aspects } = preview ?? {};
    if (!heroes?.[hero] || !aspects[aspect] || !preview.seats[role])
      return element.closest("dialog")?.close();
    /** @param {string} label @param {boolean} ofAspects */
    const tab = (label, ofAspects) =>
      button(label, () => ((onAspects = ofAspects), draw()), {
        "aria-pressed": onAspects === ofAspects,
      });
    const heroPage = () => [
      tiles(heroes, searches[0], {
        picked: [hero],
        pick: (code) => pick(code, heroes[code].aspect ?? aspect),
        face: ({ identity }) => faceOf(preview, identity[0]),
        barred: (code) => takenBy(view, role, code),
      }),
      cardsOf(preview, heroes[hero]),
    ];
    const aspectPage = () => [
      tiles(aspects, searches[1], {
        picked: [aspect],
        pick: (code) => pick(hero, code),
        face: ({ cards }) => typicalOf(preview, cards),
      }),
      cardsOf(preview, aspects[aspect]),
    ];
    fill(
      element,
      html(
        "nav",
        { class: "row" },
        tab("Hero", false),
        tab(`Aspect: ${aspects[aspect].name}`, true),
      ),
      html("div", { class: "page", "data-key": onAspects }, onAspects ? aspectPage() : heroPage()),
      html(
        "footer",
        {},
        preview.seats[role].custom && html("small", {}, "This replaces the deck that you made."),
        button(
          `Play ${heroes[hero].name} with ${aspects[aspect].name}`,
          () => save({ hero, aspect, deck: null }),
          { class: "primary" },
        ),
      ),
    );
  }
  draw();
  return { element, show: (/** @type {View} */ latest) => ((view = latest), draw()) };
}
