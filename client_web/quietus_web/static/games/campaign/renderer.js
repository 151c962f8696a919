/** The campaign's screen: the score, the map, and beside it all that there is to decide. */
/** @import {GameEvent, View} from "../../types.js" */
/** @import {Renderer, Scene, Stage} from "../contract.js" */

import { openDialog } from "../../ui/dialogs.js";
import { button, fill, html } from "../../ui/dom.js";
import { battleCards } from "./battles.js";
import { inspector, marksOf } from "./inspector.js";
import { mapKey } from "./key.js";
import { HexMap } from "./map.js";
import { Offers } from "./offers.js";
import { desk, tasks, waitingFor } from "./orders.js";
import { playerTable, powerChart, scoreboard, teamCard } from "./standings.js";
import { SIDES } from "./words.js";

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

/** On a projector, more than this many get a second column. */
const ROOM_FOR_BATTLES = 4;

/** @param {Stage} stage @returns {Renderer} */
export function createRenderer(stage) {
  const score = html("header", { class: "scoreboard" });
  const orders = html("div", { class: "orders" });
  const standings = html("div", { class: "campaign-standings" });
  const map = new HexMap(pick, (square) => square && stage.signal("ping", { board: "", square }));
  const element = html("div", { class: "campaign" }, score, map.element, orders);
  /** The scene that the cards show, with its offers. @type {Scene | undefined} */
  let carded;
  let offers = new Offers(stage);
  let picked = "";
  let latest = 0;

  /** @param {string} at */
  function pick(at) {
    picked = at;
    drawCards();
    orders.querySelector(".inspector")?.scrollIntoView({ block: "nearest" });
  }

  function drawCards() {
    if (!carded) return;
    const { view, mine } = carded;
    const game = view.game ?? view.preview;
    if (!Object.hasOwn(game.hexes, picked)) picked = "";
    map.mark(marksOf(game, mine, offers), picked);
    const hex = picked && inspector(game, picked, mine, offers);
    if (!view.game) return fill(orders, hex, mapKey(game));
    const due = tasks(view, offers);
    const battles = battleCards(view, game.turn, mine, offers);
    const own = (/** @type {string} */ side) => Number(mine.includes(game.teams[side].commander));
    const sides = game.phase === "muster" ? [] : SIDES.toSorted((a, b) => own(b) - own(a));
    const teams = sides.map((side) => teamCard(game, side));
    const fighting = game.phase === "scenarios" || game.phase === "battles";
    element.classList.toggle("crowded", fighting && battles.length > ROOM_FOR_BATTLES);
    const waiting = game.phase !== "battles" && waitingFor(view, mine);
    fill(
      orders,
      due,
      hex,
      waiting,
      fighting ? [battles, teams] : [teams, battles],
      desk(view, offers),
    );
  }

  /** The cards wait for their offers, so that buttons do not blink while others move. @param {Scene} scene */
  async function refresh(scene) {
    const asked = ++latest;
    const found = await (scene.live
      ? Offers.fetch(stage, scene.mine)
      : new Promise((resolve) => setTimeout(resolve, 0, new Offers(stage))));
    if (asked !== latest) return;
    const moved = carded?.view.game?.phase !== scene.view.game?.phase;
    [carded, offers] = [scene, found];
    if (moved) picked = "";
    drawCards();
    if (moved) orders.scrollTop = 0;
  }

  /** @param {View} view */
  function openBattles(view) {
    const turns = Array.from({ length: view.game.turn }, (_, index) => view.game.turn - index);
    const cards = turns.flatMap((turn) => battleCards(view, turn, [], new Offers(stage)));
    openDialog(
      "Every battle",
      cards.length ? cards : "No battle has been announced yet.",
      "campaign-dialog",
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
      element.classList.toggle("watched", scene.spectator);
      map.show(game);
      fill(score, view.game ? scoreboard(game) : html("h2", { class: "moment" }, game.map.name));
      fill(
        standings,
        view.game && [
          story(view),
          html(
            "div",
            { class: "row" },
            button("Every battle", () => openBattles(view)),
            button("Key to the map", () =>
              openDialog("Key to the map", mapKey(game), "campaign-dialog"),
            ),
          ),
        ],
      );
      refresh(scene);
    },
    async animate(/** @type {GameEvent} */ event, pace) {
      if (Object.hasOwn(CAPTIONS, event.type))
        await map.flash(event.hex, CAPTIONS[event.type], pace);
    },
    signal({ kind, data }) {
      if (kind === "ping") map.flash(String(data?.square), "Look");
    },
    hint({ command }) {
      const at = command.split(" ").find((word) => Object.hasOwn(carded?.view.game.hexes, word));
      if (at) pick(at);
    },
    story: (view) => html("div", { class: "campaign-standings" }, story(view)),
    keys: [
      ["← ↑ → ↓", "On the map: pick a hex"],
      ["Right-click", "Point out a hex to everyone (or hold a finger on it)"],
    ],
  };
}
