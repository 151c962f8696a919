/** Tells shortcuts from typing. */

/** Where a US keyboard has the punctuation that shortcuts use. @type {Record<string, string>} */
const PUNCTUATION = { BracketLeft: "[", BracketRight: "]" };

/**
 * The shortcut that a key press stands for on any layout, in lower case, such as "e", "[" or
 * "arrowup". It is empty if the press is typing, or belongs to the browser or to a dialog.
 *
 * @param {KeyboardEvent} event
 */
export function shortcutOf(event) {
  const { key = "", code } = event;
  if (isTyping() || event.isComposing || event.defaultPrevented || event.metaKey) return "";
  if (document.querySelector("dialog[open]")) return "";
  // Many layouts make these with Option, or with AltGr, which Windows reports as Ctrl and Alt.
  if (/^[[\]{}?]$/.test(key)) return event.ctrlKey && !event.altKey ? "" : key;
  if (event.ctrlKey || event.altKey) return "";
  const place = /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? PUNCTUATION[code];
  const foreign = /^[^ -~]$/u.test(key) || key === "Dead";
  const meant = ((foreign || code.startsWith("Digit")) && place) || key;
  // A key that is held down must not give its order again and again.
  return event.repeat && /^(\w|Enter)$/.test(meant) ? "" : meant.toLowerCase();
}

export function isTyping() {
  return !!document.activeElement?.matches("input:not([type=range]), select, textarea");
}
