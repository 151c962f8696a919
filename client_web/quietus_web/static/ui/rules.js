/** @import {Connection} from "../net/connection.js" */

import { openDialog } from "./dialogs.js";
import { html } from "./dom.js";
import { markdown } from "./markdown.js";
import { complain } from "./notices.js";

/** The rulebook, with a search that keeps the sections which mention a word. @param {Connection} connection @param {string} game */
export async function openRules(connection, game) {
  const reply = await connection.request("rules", { game }).catch(complain);
  if (!reply) return;
  /** @type {HTMLElement[]} */
  const sections = [];
  for (const block of markdown(reply.text)) {
    if (block instanceof HTMLHeadingElement || !sections.length) sections.push(html("section"));
    sections.at(-1)?.append(block);
  }
  const nothing = html("p", { hidden: true }, "The rules do not mention that.");
  const oninput = () => {
    const word = search.value.trim().toLowerCase();
    /** @param {Element} element */
    const mentions = (element) => !!element.textContent?.toLowerCase().includes(word);
    for (const section of sections) {
      section.hidden = !mentions(section);
      for (const part of section.querySelectorAll("p, tr"))
        part.classList.toggle("found", !!word && mentions(part));
    }
    nothing.hidden = sections.some((section) => !section.hidden);
  };
  const search = html("input", {
    type: "search",
    placeholder: "Look up…",
    "aria-label": "Look up",
    autofocus: true,
    oninput,
  });
  openDialog("Rules", [search, html("article", { tabindex: 0 }, sections, nothing)], "rules");
}
