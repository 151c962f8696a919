/** Lets the player change a choice before making it, such as which cards pay for it. */
/** @import {Vary} from "../types.js" */

import { checklist } from "../ui/checklist.js";
import { guardedForm, openDialog } from "../ui/dialogs.js";

/**
 * It stays open if the rules refuse the variation.
 *
 * @param {string} label @param {Vary} vary @param {(command: string) => Promise<boolean>} act
 */
export function openVaryDialog(label, { stem, among, least, most, chosen }, act) {
  const list = checklist("Use these instead", among, chosen, [least, most]);
  const form = guardedForm(list.element, "Do it", async () => {
    if (await act([stem, ...list.picked()].join(" "))) dialog.close();
  });
  const dialog = openDialog(label, form);
  return dialog;
}
