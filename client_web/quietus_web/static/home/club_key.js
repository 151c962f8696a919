/** The key that a members-only server needs for opening a table. */

import { parseFragment, unpunctuated } from "../address.js";
import { remember } from "../storage.js";
import { Connection } from "../net/connection.js";
import { html } from "../ui/dom.js";
import { labelled } from "../ui/form.js";

/** Remembers the key. If it is wrong, it throws, and any key known before stays. @param {Connection} connection @param {string} key */
export async function proveKey(connection, key) {
  // A link at the end of a sentence brings that sentence's marks along.
  for (const guess of new Set([key, unpunctuated(key)])) {
    // A connection that has once shown the right key is taken at its word.
    const trial = new Connection(connection.token, guess);
    const { may_create: right } = await trial.hello().finally(() => trial.close());
    if (!right) continue;
    remember("key", guess);
    return void (await connection.hello());
  }
  throw new Error("That is not this club's key. Ask whoever runs the server for it.");
}

/** Asks for the key, if one is needed that this browser lacks. The club's link will do as well. @param {Connection} connection */
export function keyField(connection) {
  if (connection.greeting.may_create !== false) return undefined;
  const input = html("input", { type: "password", required: true, autocomplete: "off" });
  const help = "Only members open tables on this server. Guests with an invite need no key.";
  const typed = () => parseFragment(input.value.trim().split("#")[1] ?? "")?.key ?? input.value;
  return {
    element: labelled("The club's key", input, "", help),
    prove: () => proveKey(connection, typed()),
  };
}
