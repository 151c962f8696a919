/** The Markdown that rulebooks use, as elements. HTML stays text, and links lead nowhere. */

import { html } from "./dom.js";

const ITEM = /^\s*(?:[-*]|\d+\.)\s+/;
const INLINE = /`([^`]+)`|\*\*(.+?)\*\*|\*([^*\s][^*]*)\*|\[([^\]]+)\]\([^)]*\)/g;

/** @param {string} text @returns {(Node | string)[]} */
function inline(text) {
  const parts = [];
  let from = 0;
  for (const match of text.matchAll(INLINE)) {
    const [whole, code, strong, emphasis, link] = match;
    parts.push(text.slice(from, match.index));
    if (code) parts.push(html("code", {}, code));
    else
      parts.push(
        html(strong ? "strong" : emphasis ? "em" : "span", {}, inline(strong ?? emphasis ?? link)),
      );
    from = match.index + whole.length;
  }
  return [...parts, text.slice(from)];
}

/** @param {string[]} lines */
function table([head, , ...body]) {
  /** @param {string} line @param {"th" | "td"} tag */
  const row = (line, tag) => {
    const cells = line.trim().replaceAll("\\|", "\0").split("|").slice(1, -1);
    return html(
      "tr",
      {},
      cells.map((cell) => html(tag, {}, inline(cell.trim().replaceAll("\0", "|")))),
    );
  };
  return html(
    "div",
    { class: "scrolls" },
    html(
      "table",
      {},
      row(head, "th"),
      body.map((line) => row(line, "td")),
    ),
  );
}

/** @param {string[]} lines @returns {HTMLElement} */
function list(lines) {
  /** @type {string[][]} */
  const items = [];
  for (const line of lines) {
    if (ITEM.test(line) && line.search(/\S/) <= lines[0].search(/\S/))
      items.push([line.replace(ITEM, "")]);
    else items.at(-1)?.push(line);
  }
  return html(
    /^\s*\d/.test(lines[0]) ? "ol" : "ul",
    {},
    items.map((item) => html("li", {}, markdown(item.join("\n")))),
  );
}

/** @param {string} text @returns {HTMLElement[]} */
export function markdown(text) {
  const lines = text.split(/\r?\n/);
  /** @param {(line: string) => unknown} goesOn */
  const take = (goesOn) => {
    const end = lines.findIndex((line, index) => index > 0 && !goesOn(line));
    return lines.splice(0, end < 0 ? lines.length : end);
  };
  const blocks = [];
  while (lines.length) {
    const heading = /^(#+)\s+(.*)/.exec(lines[0]);
    if (!lines[0].trim()) {
      lines.shift();
    } else if (heading) {
      blocks.push(html(heading[1].length > 2 ? "h4" : "h3", {}, inline(heading[2])));
      lines.shift();
    } else if (lines[0].startsWith("```")) {
      blocks.push(
        html(
          "pre",
          {},
          take((line) => !line.startsWith("```"))
            .slice(1)
            .join("\n"),
        ),
      );
      lines.shift();
    } else if (lines[0].startsWith("|")) {
      blocks.push(table(take((line) => line.startsWith("|"))));
    } else if (ITEM.test(lines[0])) {
      blocks.push(list(take((line) => ITEM.test(line) || /^\s/.test(line))));
    } else {
      const paragraph = take(
        (line) => line.trim() && !ITEM.test(line) && !/^(#|\||```)/.test(line),
      );
      blocks.push(html("p", {}, inline(paragraph.join(" "))));
    }
  }
  return blocks;
}
