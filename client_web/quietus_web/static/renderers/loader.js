/** The games that have a board of their own. Any other is played from its choices. */
/** @import {Data} from "../types.js" */
/** @import {Plugin} from "../games/contract.js" */

import { randomId } from "../memory.js";
import { html } from "../ui/dom.js";
import * as generic from "./default_renderer.js";

/** @type {Record<string, Plugin>} */
const PLUGINS = {
  assassins: {
    load: () => import("../games/assassins/renderer.js"),
    styles: [
      "terrain",
      "tokens",
      "overlays",
      "screen",
      "briefing",
      "orders",
      "playback",
      "cards",
      "story",
    ].map((part) => `games/assassins/${part}.css`),
    cover: "games/assassins/cover.svg",
    tutorial: { mission: "tutorial" },
    shown: (options) => ({ ...options, mission: options.title }),
    complete(options) {
      if (!("mission" in options)) return options;
      // Without a seed of its own, "a new fortress" would be the same all day.
      const mission =
        options.mission === "generated" ? `generated:${randomId(4)}` : options.mission;
      // Starting squares that were picked for another map are forgotten.
      return { ...options, mission, start: null };
    },
  },
  campaign: {
    load: () => import("../games/campaign/screen.js"),
    styles: ["games/campaign/styles/map.css", "games/campaign/styles/cards.css"],
    cover: "games/campaign/cover.svg",
  },
};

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
  // One game's class names must not style another's board.
  for (const sheet of document.querySelectorAll('link[href^="games/"]')) {
    if (!styles.includes(sheet.getAttribute("href") ?? "")) sheet.remove();
  }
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
