/** Says that a table is a fork or a daily challenge, and whether it counts. */
/** @import {Daily} from "../types.js" */
/** @import {TableSession} from "./table_session.js" */

import { openLadder } from "../home/ladder.js";
import { confirmed, openDialog } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { copyText } from "../ui/saving.js";
import { steady } from "../ui/taps.js";
import { calendarDay } from "../ui/wording.js";
import { offerButton } from "./offers.js";

export const FORK =
  "This table is a fork: it goes on from a position of another game, with new dice. " +
  "It does not count for your record or for a ladder.";
const LADDER_OFFERS = ["enter_ladder", "leave_ladder"];

/** These stand with the ladder, and not among the ways on. @param {{kind: string}} offer */
export function isLadderOffer({ kind }) {
  return LADDER_OFFERS.includes(kind);
}

/** A mark for the bar, which explains itself when pressed. @param {TableSession} session */
export function kindTag(session) {
  const { daily } = session.status.latest;
  const { fork } = session.table;
  if (!fork && !daily) return undefined;
  const counts = !fork && daily?.counts;
  const explain = () => {
    const content = html("div", { class: "table-kind" });
    const dialog = openDialog(fork ? "A fork" : "The daily challenge", content);
    session.drawWhileOpen(dialog, () => steady(content, kindSection(session)));
  };
  const worth = html("small", {}, counts ? "counts" : "practice");
  return button([fork ? "Fork" : "Daily", " ", worth], explain, {
    class: counts ? "table-mark counts" : "table-mark",
    "data-key": "kind",
  });
}

/** @param {TableSession} session */
export function kindSection(session) {
  const { daily } = session.status.latest;
  const { fork } = session.table;
  if (!fork) return daily ? dailySection(session, daily) : [];
  const back = () => session.visit({ table: fork.table }, { replay: fork.seq });
  return [
    html("p", {}, FORK),
    session.host && html("div", { class: "row" }, button("Back to the original game", back)),
  ];
}

/** @param {Daily} daily @param {boolean} over */
function standing({ counts, why, entered }, over) {
  if (!counts) return why;
  if (entered) return "Your result is on the ladder.";
  return over
    ? "This attempt counts. If you enter it, everyone on this server sees your name and score."
    : "This attempt counts, and at its end you may enter it on the ladder. " +
        "The ladder shows any bots and hints that helped.";
}

/** @param {TableSession} session @param {Daily} daily */
function dailySection(session, daily) {
  const { status, follower, game, table } = session;
  const { share, day } = daily;
  /** @param {{currentTarget: HTMLElement}} event */
  const copy = async ({ currentTarget }) => {
    if (await copyText(share ?? "", currentTarget)) toast("Your result is copied.");
    else toast("This browser would not copy it. Select the line, and copy it by hand.", "error");
  };
  return [
    html("h3", { class: "label" }, `Daily challenge, ${calendarDay(day)}`),
    html("p", {}, standing(daily, table.status === "over")),
    share && html("p", { class: "share" }, share),
    html(
      "div",
      { class: "row wraps" },
      status.latest.offers
        .filter(isLadderOffer)
        .map((offer) => offerButton(session, offer, offer.kind === "enter_ladder")),
      share && button("Copy my result", copy, { "data-key": "copy" }),
      button("See the ladder", () => openLadder(follower.connection, game, day), {
        "data-key": "ladder",
      }),
    ),
  ];
}

/** Whether to go on to a hint or a fork. The first of a running attempt that counts is asked about.
 * @param {TableSession} session @param {string} deed */
export async function wantsHelp(session, deed) {
  const { daily } = await session.status.answered();
  if (!daily?.counts || daily.hints || session.table.status === "over" || session.warned)
    return true;
  const warning = "This attempt counts for the daily ladder, which will show that you had help.";
  return (session.warned = await confirmed(deed, warning));
}
