/** Under a mouse, a card is enlarged at the far side of the table. */
/** @import {Data} from "../../../types.js" */

import { fill, html } from "../../../toolkit.js";
import { card } from "./card.js";
import { meanings } from "./inspector.js";

/** The element that shows it. @param {HTMLElement} field @param {() => Data | undefined} drawn */
export function peekAt(field, drawn) {
  const peek = html("div", { class: "peek", "aria-hidden": true });
  field.addEventListener("pointerleave", () => fill(peek));
  field.addEventListener("pointerover", ({ target, pointerType, clientX }) => {
    const game = drawn();
    const id =
      target instanceof Element && target.closest("[data-card]")?.getAttribute("data-card");
    if (!id || !game || pointerType !== "mouse") return fill(peek);
    const { left, width } = field.getBoundingClientRect();
    peek.classList.toggle("left", clientX > left + width * 0.68);
    fill(peek, card(game, id, { class: "large" }), meanings(game, id));
  });
  return peek;
}
