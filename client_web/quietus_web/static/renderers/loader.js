/** Loads the `renderer.js` that the server names for a game, and the styles that it lists. */
/** @import {GameInfo} from "../types.js" */
/** @import {GameModule, Renderer, TableApi} from "./interface.js" */

import { html } from "../ui/dom.js";
import { createRenderer as createDefault } from "./default_renderer.js";

/** The address of a file in a game's folder. @param {GameInfo} game @param {string} path */
export function fileOf(game, path) {
  return new URL(path, new URL(game.renderer ?? "", location.href)).href;
}

/** It is empty for a game that has no folder. @param {GameInfo} game @returns {Promise<GameModule>} */
export async function loadModule(game) {
  return game.renderer ? import(new URL(game.renderer, location.href).href) : {};
}

/** @param {GameInfo} game @param {GameModule} module @param {TableApi} table @returns {Promise<Renderer>} */
export async function loadRenderer(game, module, table) {
  const styles = (module.styles ?? []).map((path) => fileOf(game, path));
  // One game's class names must not style another's board.
  for (const sheet of document.querySelectorAll("link[data-game]")) sheet.remove();
  const create = module.createRenderer ?? createDefault;
  const [renderer] = await Promise.all([create(table), ...styles.map(loadStyles)]);
  return renderer;
}

/** @param {string} href @returns {Promise<unknown>} */
function loadStyles(href) {
  return new Promise((onload, onerror) => {
    const attributes = { rel: "stylesheet", href, "data-game": true, onload, onerror };
    document.head.append(html("link", attributes));
  });
}
