/**
 * What follows the `#` of the page's address:
 *
 *   (nothing)      the front page
 *   /TABLE         a table of one's own, or a public one; it holds no secret
 *   CODE           an invite or watch link
 *   TABLE~TOKEN    a device link
 *   ~TOKEN         a recovery link
 *   key=KEY        the club's key
 */

import { html } from "./ui/dom.js";

/** @typedef {{table?: string, code?: string, token?: string, key?: string}} Link */

/** Reads a fragment as chat apps leave it. Undefined if it is no link. @param {string} fragment @returns {Link | undefined} */
export function parseFragment(fragment) {
  if (!fragment) return {};
  const text = decoded(fragment);
  if (text.startsWith("key=")) return { key: text.slice(4) };
  // Marks go before decoding, since a token's own last mark is percent-encoded.
  const device = /^([\w-]*)~(.+)/.exec(decoded(unpunctuated(fragment.split(/\s|%20/)[0])));
  if (device) return { table: device[1], token: device[2] };
  const [, own, code] = /^(\/?)([\w-]+)/.exec(text) ?? [];
  return code ? { [own ? "table" : "code"]: code } : undefined;
}

/** Without the marks that a sentence puts after a link, some of which a browser encodes. @param {string} text */
export function unpunctuated(text) {
  return text.replace(/(?:[.,;:!?'"”’»…*)\]>]|%22|%3E|%C2%BB|%E2%80%(?:9D|99|A6))+$/i, "");
}

/** A token as a link holds it, with no mark that could be taken for a sentence's. @param {string} token */
export function encodedToken(token) {
  const encode = (/** @type {string} */ mark) => `%${mark.charCodeAt(0).toString(16)}`;
  return encodeURIComponent(token).replace(/[.!'*)]/g, encode);
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A code starts with the id of its table. @param {Link} link */
export function tableOf({ table, code = "" }) {
  return table ?? code.slice(0, 12);
}

/** @param {string} fragment */
export function addressOf(fragment) {
  return new URL(fragment ? `./#${fragment}` : "./", location.href).href;
}

/** Changes screens without loading the page anew. @param {string} fragment @param {object | null} state */
export function go(fragment, state = null) {
  history.pushState(state, "", addressOf(fragment));
  reroute();
}

/** Shows the screen of the present address afresh. */
export function reroute() {
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {import("./ui/dom.js").Attributes} attributes @param {import("./ui/dom.js").Child} label */
export function homeLink(attributes, label) {
  /** Left to itself, a browser would keep the history's state, and with it a bad link. @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go("");
  };
  return html("a", { ...attributes, href: "./", onclick }, label);
}
