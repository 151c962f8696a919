/** What the browser client knows of The Seven Gates. The front page loads it, so it is small. */
/** @import {TableApi} from "../../renderers/interface.js" */

export const cover = "cover.svg";
export const styles = ["layout", "city", "boards", "pages", "score", "dock"].map(
  (part) => `styles/${part}.css`,
);
export const tutorial = { houses: "1", guide: true };

/** @param {TableApi} table */
export async function createRenderer(table) {
  return new (await import("./screen.js")).Screen(table);
}
