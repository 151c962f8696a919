import { html } from "./dom.js";
import { titled } from "./wording.js";

/** Plain data as nested lists. @param {unknown} value @returns {Node | string} */
export function outline(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value !== "object" || value === null) return String(value);
  const entries = Object.entries(value);
  if (!entries.length) return "None";
  if (!Array.isArray(value)) {
    return html(
      "dl",
      { class: "outline" },
      entries.map(([key, part]) => [html("dt", {}, titled(key)), html("dd", {}, outline(part))]),
    );
  }
  if (value.every((part) => typeof part !== "object")) return value.join(", ");
  return html(
    "ol",
    {},
    value.map((part) => html("li", {}, outline(part))),
  );
}
