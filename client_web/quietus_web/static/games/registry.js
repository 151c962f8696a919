/** The games that have a board of their own. Any other is played from its choices. */
/** @import {Data} from "../types.js" */
/** @import {Plugin} from "./contract.js" */

import { html } from "../ui/dom.js";
import * as generic from "./generic.js";

/** @type {Record<string, Plugin>} */
const PLUGINS = {};

/** @param {string} game @returns {Plugin} */
export function pluginFor(game) {
  return Object.hasOwn(PLUGINS, game) ? PLUGINS[game] : {};
}

/** @param {string} game @param {Data} options */
export function completeOptions(game, options) {
  return pluginFor(game).complete?.(options) ?? options;
}

/** The game's `createRenderer`, once its code and styles are here. @param {string} game */
export async function loadRenderer(game) {
  const { load, styles = [] } = pluginFor(game);
  const [module] = await Promise.all([load?.() ?? generic, ...styles.map(loadStyles)]);
  return module.createRenderer;
}

/** @param {string} href @returns {Promise<unknown>} */
function loadStyles(href) {
  return new Promise((onload, onerror) => {
    if (document.querySelector(`link[href="${href}"]`)) onload(href);
    else document.head.append(html("link", { rel: "stylesheet", href, onload, onerror }));
  });
}
