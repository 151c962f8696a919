/** What the browser client knows of The Champions. The front page loads it, so it is small. */
/** @import {TableApi} from "../../renderers/interface.js" */

export const cover = "cover.svg";
export const styles = ["cards", "field", "dock", "lobby", "dialogs"].map(
  (part) => `styles/${part}.css`,
);
export const lobbyOptions = ["villain", "modular", "heroes", "cards"];
export const tutorial = { guide: true };

/** @param {TableApi} table */
export async function createRenderer(table) {
  return new (await import("./screen.js")).Screen(table);
}
