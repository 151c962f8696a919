/** A card enlarged, with the meanings of its words, and piles laid out. */
/** @import {Data} from "../../../types.js" */

import { button, html, openDialog } from "../../../toolkit.js";
import { cardName, faceOf, titled } from "../data.js";
import { card, iconsOf } from "./card.js";

/** @param {Data} game @param {string} id */
export function meanings(game, id) {
  const [face, piece] = [faceOf(game, id), game.cards?.[id] ?? {}];
  const { numbers = {} } = face;
  const words = new Set([
    ...(piece.status ?? []),
    ...Object.keys({ ...face.keywords, ...piece.keywords }),
    ...(face.terms ?? []),
    ...iconsOf(face),
    ...(numbers.boost && !piece.code ? ["boost"] : []),
  ]);
  const rows = [...words]
    .filter((word) => game.glossary[word])
    .map((word) => [titled(word), game.glossary[word]]);
  if (face.unread)
    rows.unshift(["By hand", "The game cannot read the marked line, so the players carry it out."]);
  for (const power of ["attack", "thwart"]) {
    const harm = numbers[`${power}_cost`];
    if (harm) rows.push([titled(power), `It takes ${harm} damage afterwards.`]);
  }
  if (numbers.hand_size) rows.push(["Hand size", `${numbers.hand_size} cards.`]);
  return html(
    "dl",
    { class: "meanings" },
    rows.map(([word, meaning]) => [html("dt", {}, word), html("dd", {}, meaning)]),
  );
}

/** @param {Data} game @param {string} id @param {{label: string, run: () => unknown}} [action] */
export function openCard(game, id, action) {
  const { back, type } = faceOf(game, id);
  const twoSided = back && ["hero", "alter_ego"].includes(type);
  const dialog = openDialog(
    cardName(game, id),
    [
      html(
        "div",
        { class: "enlarged" },
        card(game, id, { class: "large" }),
        twoSided && card(game, back, { class: "large" }, "Other side"),
      ),
      meanings(game, id),
      action && button(action.label, () => (dialog.close(), action.run())),
    ],
    "card-dialog",
  );
}

/** One of each card, with how many there are. @param {Data} game @param {string[]} ids @param {(id: string) => unknown} tap */
export function spread(game, ids, tap = (id) => openCard(game, id)) {
  const faces = ids.map((id) => faceOf(game, id));
  const cards = ids.flatMap((id, index) => {
    if (faces.indexOf(faces[index]) < index) return [];
    const copies = faces.filter((face) => face === faces[index]).length;
    return card(game, id, { onclick: () => tap(id) }, copies > 1 && `× ${copies}`);
  });
  return html(
    "div",
    { class: "spread" },
    cards.length ? cards : html("p", { class: "faint" }, "No cards."),
  );
}

/** @param {Data} game @param {string} title @param {[string, string[] | undefined][]} piles */
export function openPiles(game, title, piles) {
  const shown = piles.map(
    ([name, ids]) => ids && [html("h3", { class: "label" }, name), spread(game, ids)],
  );
  openDialog(title, shown, "picker");
}
