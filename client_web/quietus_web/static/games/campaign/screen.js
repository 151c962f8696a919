/** The campaign's screen: the score, the map, and beside it all that there is to decide. */
/** @import {GameEvent, View} from "../../types.js" */
/** @import {Renderer, Scene, TableApi} from "../../renderers/interface.js" */

import { openDialog } from "../../ui/dialogs.js";
import { button, fill, html } from "../../ui/dom.js";
import { steady } from "../../ui/taps.js";
import { battleCards } from "./cards/battles.js";
import { spectatorRows } from "./cards/spectators.js";
import { inspector, marksOf } from "./cards/inspector.js";
import { mapKey } from "./map/legend.js";
import { FLASH, HexMap } from "./map/map.js";
import { Offers } from "./offers.js";
import { Prices } from "./prices.js";
import { otherOrders, tasks, waitingFor } from "./cards/orders.js";
import { fold, word } from "./event_text.js";
import { playerTable, powerChart, scoreboard, teamCard } from "./cards/standings.js";
import { SIDES } from "./labels.js";

/** @type {Record<string, string>} */
const CAPTIONS = {
  conquered: "Conquered",
  repelled: "Repelled",
  built: "Built",
  neutralised: "Laid waste",
  excavated: "Excavated",
  character_fled: "Fled",
  character_dead: "Slain",
};

/** On a projector, more rows than this leave no room for the teams' incomes. */
const MOST_ROOMY_ROWS = 4;
/** Up to this many rows are drawn large. */
const MOST_LARGE_ROWS = 2;
/** Milliseconds that it takes to notice that the cards have moved. */
const REACTION = 450;

/** Whether the server would answer about this scene. @param {Scene} scene */
function isAnswered({ view, current, replay, settled }) {
  return (current && view.table.status === "playing") || !!(replay && settled);
}

/** @param {TableApi} table @returns {Renderer} */
export function createRenderer(table) {
  const score = html("header", { class: "scoreboard" });
  const orders = html("div", { class: "orders" });
  const standings = html("div", { class: "campaign campaign-standings" });
  const map = new HexMap(pick, (square) => square && table.signal("ping", { board: "", square }));
  const dock = html("div", { class: "dock" }, score, orders);
  const element = html("div", { class: "campaign split" }, map.element, dock);
  /** What the cards offer, with the scene that they show. @type {Offers | undefined} */
  let carded;
  let picked = "";
  /** The scene last shown, which the cards may not have caught up with. @type {Scene | undefined} */
  let latest;
  const prices = new Prices(table);

  /** @param {string} at */
  function pick(at) {
    picked = at;
    showPicked();
    pricePicked();
  }

  async function pricePicked() {
    const [offers, at] = [carded, picked];
    if (!at || !offers || offers.scene !== latest || !isAnswered(offers.scene)) return;
    const found = await prices.shown(offers.scene, at);
    if (offers !== carded || at !== picked || found === offers.prices) return;
    offers.prices = found;
    showPicked();
  }

  function showPicked() {
    drawCards();
    const card = orders.querySelector(".inspector");
    if (card) bringUp(card);
    else rewind();
  }

  /** Scrolls a card to the top, just under the task that is pinned there. @param {Element} card */
  function bringUp(card) {
    const pinned = orders.querySelector(".pinned")?.getBoundingClientRect().height ?? 0;
    const gap = Number.parseFloat(getComputedStyle(orders).paddingTop);
    const top = (/** @type {Element} */ part) => part.getBoundingClientRect().top;
    // One of the two scrolls, by the size of the screen. Only the first is padded.
    orders.scrollTop += top(card) - top(orders) - pinned - 2 * gap;
    dock.scrollTop += top(card) - top(dock) - pinned - gap;
  }

  function rewind() {
    orders.scrollTop = dock.scrollTop = 0;
  }

  /** @param {View} view @param {import("../../ui/dom.js").Child} hex */
  function drawForSpectators(view, hex) {
    const rows = spectatorRows(view);
    const teams = view.game.phase !== "muster" && SIDES.map((side) => teamCard(view.game, side));
    element.classList.toggle("crowded", rows.length > MOST_ROOMY_ROWS);
    element.classList.toggle("sparse", rows.length <= MOST_LARGE_ROWS);
    orders.style.setProperty("--rows", String(rows.length));
    fill(
      orders,
      hex,
      html("div", { class: "overview" }, html("div", { class: "teams" }, teams), rows),
    );
  }

  function drawCards() {
    if (!carded) return;
    const offers = carded;
    const { view, mine, spectator } = offers.scene;
    const game = view.game ?? view.preview;
    if (!Object.hasOwn(game.hexes, picked)) picked = "";
    map.mark(marksOf(game, mine, offers), picked);
    const hex = picked && inspector(game, picked, mine, offers);
    if (!view.game) return fill(orders, hex, mapKey(game));
    if (spectator) return drawForSpectators(view, hex);
    const due = tasks(view, offers);
    const battles = battleCards(view, game.turn, mine, offers);
    const own = (/** @type {string} */ side) => Number(mine.includes(game.teams[side].commander));
    const sides = game.phase === "muster" ? [] : SIDES.toSorted((a, b) => own(b) - own(a));
    const teams = sides.map((side) => teamCard(game, side));
    const fighting = game.phase === "scenarios" || game.phase === "battles";
    const waiting = game.phase !== "battles" && waitingFor(view, mine);
    steady(
      orders,
      due,
      hex,
      waiting,
      fighting ? [battles, teams] : [teams, battles],
      otherOrders(view, offers),
    );
  }

  /** The cards wait for their offers, so that buttons do not blink while others move. @param {Scene} scene */
  async function refresh(scene) {
    latest = scene;
    const moved = carded?.scene.view.game?.phase !== scene.view.game?.phase;
    const found = await (isAnswered(scene)
      ? Offers.fetch(table, scene, prices.shown(scene, moved ? "" : picked))
      : new Promise((resolve) => setTimeout(resolve, 0, new Offers(table, scene))));
    if (scene !== latest) return;
    carded = found;
    if (moved) picked = "";
    drawCards();
    // A hex may have been picked meanwhile.
    pricePicked();
    if (!moved || !(orders.scrollTop || dock.scrollTop)) return;
    rewind();
    orders.classList.add("settling");
    setTimeout(() => orders.classList.remove("settling"), REACTION);
  }

  /** @param {Scene} scene */
  function openBattles(scene) {
    const { view } = scene;
    const turns = Array.from({ length: view.game.turn }, (_, index) => view.game.turn - index);
    const cards = turns.flatMap((turn) => battleCards(view, turn, [], new Offers(table, scene)));
    openDialog(
      "Every battle",
      cards.length ? cards : "No battle has been announced yet.",
      "campaign",
    );
  }

  /** @param {View} view */
  const story = (view) => [
    html("h3", { class: "label" }, "Power, turn by turn"),
    powerChart(view.game),
    playerTable(view),
  ];

  return {
    element,
    panel: { title: "Standings", element: standings },
    show(scene) {
      const { view } = scene;
      const game = view.game ?? view.preview;
      element.classList.toggle("watched", scene.spectator && !!view.game);
      map.show(game);
      fill(score, view.game ? scoreboard(game) : html("h2", { class: "moment" }, game.map.name));
      fill(
        standings,
        view.game && [
          story(view),
          html(
            "div",
            { class: "row" },
            button("Every battle", () => openBattles(scene)),
            button("Key to the map", () => openDialog("Key to the map", mapKey(game), "campaign")),
          ),
        ],
      );
      refresh(scene);
    },
    async animate(/** @type {GameEvent} */ event, pace) {
      if (Object.hasOwn(CAPTIONS, event.type))
        await map.flash(event.hex, CAPTIONS[event.type], pace);
    },
    duration: (event) => (Object.hasOwn(CAPTIONS, event.type) ? FLASH : 0),
    word,
    fold,
    signal({ kind, data }) {
      if (kind === "ping") map.flash(String(data?.square), "Look");
    },
    hint({ command }) {
      const at = command
        .split(" ")
        .find((word) => Object.hasOwn(carded?.scene.view.game.hexes, word));
      if (at) pick(at);
    },
    story: (view) => html("div", { class: "campaign campaign-standings" }, story(view)),
    keys: [
      ["← ↑ → ↓", "On the map: pick a hex"],
      ["Right-click", "Point out a hex to everyone (or hold a finger on it)"],
    ],
  };
}
