/** What the browser client knows of the campaign. The front page loads this file, so it is small. */
/** @import {TableApi} from "../../renderers/interface.js" */

export const cover = "cover.svg";
export const styles = ["map", "layout", "spectators", "cards"].map((part) => `styles/${part}.css`);

/** @param {TableApi} table */
export async function createRenderer(table) {
  return (await import("./screen.js")).createRenderer(table);
}
