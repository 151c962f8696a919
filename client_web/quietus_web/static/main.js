/**
 * Picks the screen from the address:
 *
 *   (nothing)      home
 *   #CODE          an invite or watch link
 *   #TABLE~TOKEN   a device link
 *   #/TABLE        a table of one's own, or a public one; it holds no secret
 */

import { showHome } from "./home/home.js";
import { askName, showNotice } from "./home/door.js";
import { recall } from "./memory.js";
import { showTable } from "./table/screen.js";
import { byId } from "./ui/dom.js";
import { guardTaps } from "./ui/taps.js";

let leave = new AbortController();

async function route() {
  leave.abort();
  const { signal } = (leave = new AbortController());
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.title = "Quietus";
  byId("announcer").replaceChildren();

  const fragment = location.hash.slice(1) || history.state?.secret || "";
  if (!fragment) return showHome(signal);
  if (fragment.startsWith("/")) return showTable({ table: fragment.slice(1) }, signal);

  // The secret leaves the address bar at once. The history's state keeps it for a reload.
  history.replaceState({ secret: fragment }, "", location.pathname);
  const link = /^([\w-]+)(?:(?:~|%7E)([^\s~]+))?/i.exec(fragment);
  if (!link) return showNotice("That is not a link to a table.");
  const [, code, token] = link;
  if (token) return showTable({ table: code }, signal, token);
  if (!recall("name", "")) await askName(signal);
  showTable({ code }, signal);
}

// Unlike `hashchange`, this also fires between two entries whose secrets have been taken out.
addEventListener("popstate", route);
guardTaps();
route();
