/** Picks the screen from the address. */

import { parseFragment } from "./address.js";
import { askToSwitch, showNotice } from "./home/entry_screens.js";
import { showHome } from "./home/home.js";
import { setState } from "./storage.js";
import { become, hasPlayer, tokenFor } from "./players.js";
import { showTable } from "./table/joining.js";
import { closeDialogs } from "./ui/dialogs.js";
import { byId } from "./ui/dom.js";
import { guardTaps } from "./ui/taps.js";

let leave = new AbortController();

async function route() {
  leave.abort();
  const { signal } = (leave = new AbortController());
  closeDialogs();
  document.title = "Quietus";
  byId("toasts").replaceChildren();
  byId("announcer").replaceChildren();

  const fragment = location.hash.slice(1) || history.state?.secret || "";
  // A secret leaves the address bar at once. The history's state keeps it for a reload.
  if (/^[^/]/.test(fragment)) setState({ secret: fragment }, location.pathname);
  else setState(history.state);

  const link = parseFragment(fragment);
  if (!link) return showNotice("That is not a link to a table.");
  const { table, code, token } = link;
  if (token) {
    if (hasPlayer() && token !== tokenFor() && !(await askToSwitch())) return showFront(signal);
    become(token);
    if (table) setState(null, `#/${table}`);
  }
  if (code) showTable({ code }, signal);
  else if (table) showTable({ table }, signal);
  else showFront(signal, link);
}

/** @param {AbortSignal} left @param {import("./address.js").Link} [link] */
function showFront(left, link) {
  setState(null);
  showHome(left, link);
}

// A browser that lacks these is older than the page's own text asks for, so that text stays.
if ("toSorted" in Array.prototype && "HTMLDialogElement" in window) {
  // Unlike `hashchange`, this also fires between two entries whose secrets have been taken out.
  addEventListener("popstate", route);
  guardTaps();
  route();
}
