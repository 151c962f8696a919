/** The Champions' renderer: holds the scene and the selection, and draws the parts from them. */
/** @import {Choice, Data, GameEvent, Hint, View} from "../../types.js" */
/** @import {Pace, RoleSetup, Scene, TableApi} from "../../renderers/interface.js" */

import { fill, html, openMenu, shortcutOf, steady, toast } from "../../toolkit.js";
import { openCard } from "./cards/inspector.js";
import { peekAt } from "./cards/peek.js";
import { plainly, typeset } from "./cards/text.js";
import { faceOf } from "./data.js";
import { isStopped, openTools } from "./dock/by_hand.js";
import { dock } from "./dock/dock.js";
import { field } from "./field.js";
import { heroPicker } from "./lobby/hero_picker.js";
import { Lobby } from "./lobby/lobby.js";
import { after, duration, Stage } from "./playback.js";
import { Selection } from "./selection.js";
import { story } from "./story.js";

/**
 * @typedef {object} Board All that a part needs in order to draw itself.
 * @property {View} view
 * @property {Data} game
 * @property {string} role Whose hand is shown.
 * @property {string[]} mine
 * @property {Selection} selection
 * @property {string | undefined} why What stands in the selection's way. Undefined until known.
 * @property {Data | undefined} forecast
 * @property {Data | undefined} lesson What a guided game is pointing out.
 * @property {string | undefined} hint The reason for the selected move, if a hint selected it.
 * @property {boolean} manual Whether a tap on a card changes it by hand.
 * @property {Screen["actions"]} actions
 */

const CAPTIONS = 4;

export class Screen {
  #field = html("div", { class: "spread-out" });
  #peek = peekAt(this.#field, () => this.#game);
  #dock = html("div", { class: "dock" });
  #stage = new Stage();
  element = html(
    "div",
    { class: "split champions" },
    html("div", { class: "field-of-play" }, this.#field, this.#peek, this.#stage.element),
    this.#dock,
  );

  /** @type {[string, string][]} */
  keys = [
    ["1 to 9", "Select a card in your hand"],
    ["E", "Look at ending the turn"],
    ["Z", "Enlarge the selected card"],
    ["Esc", "Drop the selection"],
  ];
  seatsPlayers = true;
  duration = duration;
  rolePicker = (/** @type {RoleSetup} */ setup) => heroPicker(setup).element;
  story = story;
  word = (/** @type {GameEvent} */ event) => plainly(event.text);

  #table;
  #lobby;
  /** @type {Scene | undefined} */
  #scene;
  /** The game as drawn, which runs ahead of the scene while events play out. @type {Data | undefined} */
  #game;
  #role = "";
  #selection = new Selection();
  /** The position and the prompt that the selection was made for. @type {{game?: Data, prompt?: string}} */
  #decision = {};
  /** @type {string | undefined} */
  #why;
  /** @type {Data | undefined} */
  #forecast;
  /** @type {string[]} */
  #captions = [];

  /** Whether the player has asked to work by hand. */
  #byHand = false;
  #loads = 0;
  /** The load for which a forecast has been asked for. */
  #foreseen = 0;
  #checks = 0;

  actions = {
    tap: (/** @type {string} */ id) =>
      this.#manual ? this.#openTools(id) : this.#change((selection) => selection.tap(id)),
    workByHand: (/** @type {boolean} */ on) => ((this.#byHand = on), this.actions.clear()),
    undo: () => this.#table.send("undo", { at: this.#scene?.seq }),
    take: (/** @type {Choice[]} */ choices) => this.#change((selection) => selection.take(choices)),
    clear: () => this.#change((selection) => selection.clear()),
    changePayment: () => this.#change((selection) => (selection.paying = true)),
    confirm: () => this.#send(this.#selection.command),
    send: (/** @type {string} */ command) => this.#send(command),
    enlarge: (/** @type {string} */ id) => this.#enlarge(id),
    playAs: (/** @type {string} */ role) => this.#load(role),
    /** @param {string} title @param {[label: string, command: string][]} items */
    menu: (title, items) => {
      const [role, seq] = [this.#role, this.#scene?.seq];
      openMenu(
        title,
        items.map(([label, command]) => [label, () => this.#table.act(role, command, seq)]),
      );
    },
    /** Says why one of the identity's own moves is not on offer. @param {string} kind */
    explain: async (kind) => {
      const target = { attack: " villain", thwart: " main" }[kind] ?? "";
      const answer = await this.#table.ask(`why ${this.#role} ${kind}${target}`);
      if (answer?.why) toast(answer.why);
    },
  };

  /** @param {TableApi} table */
  constructor(table) {
    this.#table = table;
    this.#lobby = new Lobby(table);
    addEventListener("keydown", (event) => this.#press(event), { signal: table.left });
  }

  /** @param {Scene} scene */
  show(scene) {
    const { view, mine, live, current } = (this.#scene = scene);
    const { game } = view;
    this.#game = game;
    this.element.classList.toggle("mustering", !game);
    this.#lobby.show(scene);
    if (!game) {
      if (!this.#lobby.element.isConnected) this.#field.replaceChildren(this.#lobby.element);
      return;
    }
    this.#lobby.element.remove();
    if (current) this.#captions = [];
    this.#byHand &&= !!game.by_hand?.[this.#role];
    const awaited = mine.filter((role) => view.waiting.includes(role));
    const role = [awaited, mine, view.waiting, game.order]
      .map((roles) => (roles.includes(this.#role) ? this.#role : roles[0]))
      .find((each) => game.players[each]);
    if (live && mine.includes(role)) {
      if (this.#decision.game !== game || !mine.includes(this.#role)) return void this.#load(role);
    } else if (this.#selection.role || role !== this.#role) {
      this.#loads++;
      [this.#role, this.#forecast] = [role, undefined];
      this.#decision = { prompt: this.#decision.prompt };
      this.#setAside();
    }
    this.#draw();
  }

  /** What was being put together when the position moved on. @type {Selection | undefined} */
  #interrupted;

  #setAside() {
    if (this.#selection.role) this.#interrupted = this.#selection;
    this.#selection = new Selection();
    this.#why = undefined;
  }

  /** Fetches a role's choices. @param {string} role */
  async #load(role) {
    if (!this.#scene) return;
    const { game, prompts } = this.#scene.view;
    const [load, prompt] = [++this.#loads, prompts?.[role]?.id];
    const same = !!prompt && prompt === this.#decision.prompt;
    this.#setAside();
    [this.#role, this.#decision, this.#forecast] = [role, { game, prompt }, undefined];
    this.#selection = new Selection(role);
    const earlier = this.#interrupted;
    this.#draw();
    const choices = await this.#table.choices(role);
    if (load !== this.#loads) return;
    const { card: tapped } = this.#selection;
    const selection = (this.#selection = new Selection(role, choices));
    const usable = choices.filter((each) => !each.for_phase);
    // A teammate's answer to the same question must not undo the cards that were marked.
    if (same && earlier?.role === role && earlier.choice) selection.propose(earlier.command);
    else if (tapped) selection.tap(tapped);
    else if (!this.#manual && usable.length === 1 && choices.length === 2) selection.take(usable);
    this.#change(() => {});
  }

  /** A forecast is dear, so it waits until a defence or the end of the turn is in question. */
  async #foresee() {
    const [{ choices, choice }, load] = [this.#selection, this.#loads];
    const due =
      choice?.kind === "end" ||
      choices.some(({ kind }) => kind === "defend") ||
      (choices.length === 1 && choices[0].kind === "end") ||
      (choices.length > 0 && this.#game?.guide?.[this.#role]?.kinds.includes("end"));
    if (!due || this.#foreseen === load) return;
    this.#foreseen = load;
    const forecast = await this.#table.ask("forecast");
    if (load !== this.#loads) return;
    if (!forecast) this.#foreseen = 0;
    this.#forecast = forecast;
    this.#draw();
  }

  /** Changes the selection, and asks the game whether anything is in its way. @param {(selection: Selection) => unknown} change */
  async #change(change) {
    const [selection, check] = [this.#selection, ++this.#checks];
    change(selection);
    this.#why = undefined;
    this.#draw();
    this.#foresee();
    const [first] = [...selection.targets, selection.card];
    if (first && !selection.several)
      this.#field
        .querySelector(`[data-card="${CSS.escape(first)}"]`)
        ?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#dock.querySelector('.answer[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
    const { role, card: id, candidates, varied, command } = selection;
    const own =
      this.#game?.hands[role]?.includes(id) || this.#game?.players[role]?.play.includes(id);
    const question = varied ? `why ${role} ${command}` : own && !candidates.length && `why ${id}`;
    if (!question) return;
    const answer = await this.#table.ask(question);
    if (check !== this.#checks || selection !== this.#selection) return;
    this.#why = answer?.why ?? "";
    this.#draw();
  }

  get #manual() {
    const [game, { role }] = [this.#game, this.#selection];
    return !!game && !!role && (isStopped(game, role) || (this.#byHand && !!game.by_hand?.[role]));
  }

  /** @param {string} id A card, or nothing for the decks and piles. */
  async #openTools(id) {
    const [game, role, seq] = [this.#game, this.#role, this.#scene?.seq];
    const answer = await this.#table.ask(`manual ${role} ${id}`.trim());
    if (!game || !answer) return id && this.#enlarge(id);
    const send = (/** @type {string} */ command) => this.#table.act(role, command, seq);
    openTools(game, role, answer, send, (other) => this.#openTools(other));
  }

  /** @param {string} command */
  #send(command) {
    return this.#table.act(this.#role, command, this.#scene?.seq);
  }

  #draw() {
    const [scene, game] = [this.#scene, this.#game];
    if (!scene || !game) return;
    const { view, mine, current, seq } = scene;
    const selection = this.#selection;
    const lesson = selection.choices.length ? game.guide?.[this.#role] : undefined;
    /** @type {Board} */
    const board = {
      view,
      game,
      mine,
      selection,
      role: this.#role,
      why: this.#why,
      forecast: this.#forecast,
      actions: this.actions,
      lesson,
      manual: this.#manual,
      hint: selection.reason,
    };
    fill(this.#field, field(board));
    // An enlarged card must not hide a target.
    this.#peek.hidden = !selection.choice && selection.targets.length > 0;

    const captions = this.#captions.map((text) => html("p", {}, typeset(text)));
    if (!current && captions.length) fill(this.#dock, html("div", { class: "captions" }, captions));
    else steady(this.#dock, dock(board));
    this.element.dataset.decision = selection.choices.length ? String(seq) : "";
  }

  /** @param {string} id */
  #enlarge(id) {
    const [game, role] = [this.#game, this.#role];
    if (!game) return;
    const face = faceOf(game, id);
    const code = Object.keys(game.faces).find((each) => game.faces[each] === face);
    const { play = [], discard = [] } = game.players[role];
    const own = [role, ...play, ...discard, ...(game.hands[role] ?? [])].includes(id);
    const muted = game.settings[role]?.muted.includes(code);
    const action = {
      label: muted ? "Ask about this card again" : "Never ask about this card",
      run: () => this.#send(`${muted ? "unmute" : "mute"} ${id}`),
    };
    openCard(game, id, face.asks && own && this.#selection.role ? action : undefined);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (document.querySelector("dialog[open]")) return;
    const key = shortcutOf(event).toLowerCase();
    const held = /^[1-9]$/.test(key) && this.#game?.hands[this.#role]?.[Number(key) - 1];
    const end = this.#selection.choices.filter((each) => each.kind === "end");
    if (held) this.actions.tap(held);
    else if (this.#manual) return;
    else if (key === "e" && end.length) this.actions.take(end);
    else if (key === "z" && this.#selection.card) this.#enlarge(this.#selection.card);
    else if (key === "escape") this.actions.clear();
  }

  /** @param {GameEvent} event @param {Pace} pace */
  async animate(event, pace) {
    if (!this.#game) return;
    const game = (this.#game = after(this.#game, event));
    if (!duration(event)) return;
    this.#captions = [...this.#captions, event.text].slice(-CAPTIONS);
    fill(this.#peek);
    this.#draw();
    await this.#stage.play(game, event, pace);
  }

  /** Selects the move, with its reason in the dock. @param {Hint} hint */
  async hint({ role, command, reason }) {
    if (!this.#scene?.live) return false;
    if (role !== this.#role || !this.#selection.choices.length) await this.#load(role);
    this.#byHand = false;
    if (this.#manual) return false;
    this.#change((selection) => selection.propose(command, reason));
    return !!this.#selection.reason;
  }
}
