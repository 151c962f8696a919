/** Shows the game's forecast of what the villain may do. */
/** @import {Data} from "../../../types.js" */

import { html } from "../../../toolkit.js";
import { sign } from "../cards/emblems.js";
import { cardName } from "../data.js";

/** @param {number[]} ends */
function range([least, most]) {
  return least === most ? `${least}` : `${least}–${most}`;
}

/** @param {number} chance */
function percent(chance) {
  return `${Math.min(chance < 1 ? 99 : 100, Math.max(1, Math.round(chance * 100)))}%`;
}

/** The ribbons over the villain and the main scheme. @param {Data | undefined} forecast @param {string} role */
export function intent(forecast, role) {
  if (forecast?.of !== "round") return {};
  const damage = forecast.damage[role];
  return {
    damage: damage?.[1] > 0 && `You take ${range(damage)}`,
    threat: forecast.threat[1] > 0 && [sign("eye", "threat"), `+${range(forecast.threat)}`],
  };
}

/** The chances of anything grave, and then the ranges.
 * @param {Data} game @param {Data} outlook @param {string} implied Whose damage needs no name. */
export function odds(game, { damage, threat, defeat, completed, lost }, implied, lead = "") {
  const harms = Object.entries(damage)
    .filter(([, ends]) => ends[1] > 0)
    .map(
      ([role, ends]) =>
        `${range(ends)} damage${role === implied ? "" : ` to ${cardName(game, role)}`}`,
    );
  if (threat[1] > 0) harms.push(`+${range(threat)} threat`);
  const risks = Object.entries(defeat)
    .filter(([, chance]) => chance > 0)
    .map(([id, chance]) => `${percent(chance)} ${cardName(game, id)} falls`);
  if (completed > 0) risks.push(`${percent(completed)} the scheme completes`);
  if (lost > 0) risks.push(`${percent(lost)} you lose`);
  return html(
    "span",
    { class: "odds" },
    lead,
    risks.map((text) => html("span", { class: "risk" }, text)),
    (harms.length ? harms : ["No harm to a hero"]).map((text) => html("span", {}, text)),
  );
}
