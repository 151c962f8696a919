/**
 * The public interface between the browser client and a game's folder. This module holds types
 * only. docs/browser-renderers.md explains it, and toolkit.js has what a renderer may import.
 *
 * @import {Choice, Data, GameEvent, Hint, Intent, Option, View} from "../types.js"
 * @import {Child} from "../ui/dom.js"
 */

/**
 * @typedef {object} GameModule What a game's `renderer.js` may export. Paths are relative to it.
 * @property {(table: TableApi) => Renderer | Promise<Renderer>} [createRenderer] Without it, the
 *   game is played from its view and its choices.
 * @property {string[]} [styles] Style sheets, loaded at the game's tables.
 * @property {string} [cover] A picture for the front page.
 * @property {Data} [tutorial] The options of a guided game for one, offered as "Learn to play".
 * @property {string[]} [lobbyOptions] Options that the game's own lobby settles. The form for a new
 *   table leaves them out, and folds the rest away.
 * @property {(options: Data) => Data} [shownOptions] A table's options as players should read them.
 * @property {(options: Data) => Data} [completeOptions] Adds to the options that a host chose.
 */

/**
 * @typedef {object} Renderer Draws one table's game.
 * @property {HTMLElement} element Fills the game's part of the screen.
 * @property {(scene: Scene) => void} show
 * @property {{title: string, element: HTMLElement}} [panel] Stands above the log, or is a tab on a phone.
 * @property {boolean} [seatsPlayers] Its lobby offers the seats, so a phone opens on it.
 * @property {(event: GameEvent, pace: Pace) => Promise<void>} [animate] Plays one event on the
 *   scene last shown. `show` follows with the result, and any event may be skipped.
 * @property {(event: GameEvent) => number} [duration] Milliseconds that `animate` takes at normal
 *   speed. The player's timer is extended by as much.
 * @property {(event: GameEvent, view: View) => string} [word] An event's text, for the log. Hints
 *   and refusals come as events of the types `hint` and `refusal`.
 * @property {(event: GameEvent, view: View) => string} [fold] A label that stands in the log for a
 *   private event until the player asks to see it. Empty for any other event.
 * @property {(hint: Hint) => Promise<string | undefined> | string | undefined} [describe] A hint's
 *   move in words; by default, the label of its choice.
 * @property {(hint: Hint) => Promise<boolean | void> | boolean | void} [hint] Points out the move that is
 *   being offered as a hint. If it gives true, it has shown the reason too, and no banner is added.
 * @property {(signal: Data) => void} [signal] Another player's `ping` or `pointer`. Its `data` is unchecked.
 * @property {(setup: RoleSetup) => Child} [rolePicker] What the lobby's dialog for a role's own
 *   options holds. If it gives nothing, the dialog has a plain form.
 * @property {(view: View) => Child} [story] The ending screen's account of the game.
 * @property {[keys: string, meaning: string][]} [keys] For the key legend.
 */

/**
 * @typedef {object} TableApi The renderer's way to the table. It shows refusals to the player itself.
 * @property {(role: string, command: string, at?: number, stands?: (view: View) => boolean) => Promise<boolean>} act
 *   Whether it was accepted. `at` is the `seq` that the player decided on; by default, that of the
 *   scene shown. If others have moved since, it is refused, unless it answers a prompt that is
 *   still open, or the decision `stands` in the new view.
 * @property {(role: string, options?: {brief?: boolean}) => Promise<Choice[]>} choices In a replay,
 *   this and `ask` are about the position shown. `brief` ones may lack what is dear to work out.
 * @property {(question: string) => Promise<Data | undefined>} ask Undefined if refused, silently.
 * @property {(role: string, order: string) => Promise<boolean>} instruct Gives a bot a standing order.
 * @property {() => Promise<Record<string, Intent>>} intents For each role that a bot plays. Empty in a replay.
 * @property {(name: string, text: string) => void} saveText Downloads a file.
 * @property {() => AudioContext | undefined} sound Where to play an effect, unless sound is off.
 * @property {(type: string, fields?: Data) => Promise<Data | undefined>} send Any other request.
 * @property {(type: string, fields?: Data) => Promise<Data>} request As `send`, but it rejects with
 *   the refusal and shows nothing.
 * @property {(kind: "ping" | "pointer", data: Data) => void} signal
 * @property {(target: {table: string} | {code: string}) => void} visit Goes to another table.
 * @property {AbortSignal} left Aborted when the player leaves the table.
 */

/**
 * @typedef {object} Scene What to draw.
 * @property {View} view Parts that have not changed are the same objects as in the last scene.
 * @property {number} seq The update that this view is from.
 * @property {string[]} mine The roles that this player holds.
 * @property {boolean} current This is the server's present position.
 * @property {boolean} [replay] It is a replay's.
 * @property {boolean} [settled] Nothing is playing out, so `ask` and `choices` are about it.
 * @property {boolean} live It is current, and the game is running: commands may be sent.
 * @property {boolean} host This player is the host.
 * @property {boolean} spectator
 */

/**
 * @typedef {object} Pace The player's choice of speed. Skipping ends every wait at once.
 * @property {(milliseconds: number) => number} scaled
 * @property {(milliseconds: number) => Promise<void>} wait
 */

/**
 * @typedef {object} RoleSetup A role whose own options the player is about to set.
 * @property {string} role
 * @property {Option[]} fields The role's form, as the game describes it.
 * @property {Data} values What everyone sees of its options so far.
 * @property {View} view
 * @property {(options: Data) => Promise<boolean>} save Sends a merge patch of the options. If it is
 *   accepted the dialog closes, and if not the player is told why.
 */

export {};
