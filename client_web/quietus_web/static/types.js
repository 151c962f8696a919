/**
 * What the server sends, as docs/protocol.md describes it. This module holds types only.
 *
 * @typedef {Record<string, any>} Data
 * @typedef {Data & {type: string, text: string}} GameEvent
 * @typedef {{stem: string, among: [string, string][], least: number, most: number, chosen: string[]}} Vary
 * @typedef {Data & {command: string, label: string, vary?: Vary}} Choice
 * @typedef {{id: string, text: string, default?: string}} Prompt
 * @typedef {{seq: number, events: GameEvent[], patch: Data, private?: Record<string, Data>}} Update
 * @typedef {{role: string, command: string, reason: string, seq: number}} Hint
 * @typedef {{text: string, obeys: boolean, order?: string, may_instruct: boolean}} Intent
 *
 * @typedef {object} Offer
 * @property {string} kind
 * @property {string} label
 * @property {Data} request
 * @property {string} [confirm]
 * @property {string[]} [among]
 * @property {string[]} [bots]
 *
 * @typedef {object} Status
 * @property {number} seq
 * @property {string} text
 * @property {boolean} mine
 * @property {string[]} away
 * @property {Offer[]} offers
 * @property {number} [seconds_left]
 * @property {number} [recheck]
 * @property {boolean} [reusable]
 * @property {Record<string, Offer[]>} [seats]
 * @property {Record<string, Offer[]>} [players]
 * @property {Offer[]} [table]
 * @property {boolean} [may_fork]
 * @property {string} [why_not_fork]
 * @property {boolean} [may_review]
 * @property {Daily} [daily]
 *
 * @typedef {object} Daily
 * @property {string} day
 * @property {boolean} counts
 * @property {string} [why]
 * @property {boolean} entered
 * @property {boolean} hints
 * @property {string} [share]
 *
 * @typedef {object} TurningPoint
 * @property {number} seq
 * @property {number} change
 * @property {number} decisions
 * @property {number} luck
 * @property {"decision" | "luck"} kind
 * @property {string} text
 *
 * @typedef {object} ReviewData
 * @property {boolean} done
 * @property {number} progress
 * @property {string} side
 * @property {number} playouts
 * @property {string} bot
 * @property {{seq: number, chance: number, margin: number}[]} points
 * @property {TurningPoint[]} turning_points
 *
 * @typedef {object} Settings
 * @property {string} title
 * @property {boolean} public
 * @property {boolean} spectator_chat
 * @property {number} timer
 * @property {boolean} autostart
 * @property {boolean} bots_wait
 *
 * @typedef {object} RoleInfo
 * @property {string} label
 * @property {string} summary
 * @property {boolean} restricted
 * @property {boolean} bots
 * @property {string} [team]
 * @property {boolean} [served]
 * @property {boolean} [optional]
 * @property {Option[]} [options]
 *
 * @typedef {object} TableInfo
 * @property {string} id
 * @property {string} game
 * @property {string} host
 * @property {"lobby" | "playing" | "over"} status
 * @property {string[]} roles
 * @property {Record<string, RoleInfo>} role_info
 * @property {Record<string, Data>} [role_options]
 * @property {Record<string, {name: string, bot?: boolean}>} players
 * @property {Record<string, string>} seats
 * @property {Record<string, string>} covered
 * @property {Data} options
 * @property {Settings} settings
 * @property {boolean} paused
 * @property {boolean} go_ahead
 * @property {boolean} [resting]
 * @property {Record<string, string>} [orders]
 * @property {{table: string, seq: number}} [fork]
 * @property {{table: string, role: string, key: string}} [parent]
 * @property {{table: string, watch: string}} [rematch]
 *
 * @typedef {object} View
 * @property {TableInfo} table
 * @property {string[]} waiting
 * @property {Record<string, Prompt>} [prompts]
 * @property {string[]} [personal]
 * @property {any} [preview]
 * @property {any} [game]
 * @property {string} [undo]
 * @property {number} [deadline]
 * @property {Data & {result: string, reason: string, scores?: Record<string, number>}} [outcome]
 *
 * @typedef {object} Option
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {"choice" | "number" | "text" | "file" | "flag" | "several"} kind
 * @property {string | number | boolean | string[]} [default]
 * @property {[string, string][]} [choices]
 * @property {[number, number]} [bounds]
 * @property {boolean} [secret]
 *
 * @typedef {object} GameInfo
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {Option[]} options
 * @property {string[]} bots
 * @property {string} default_bot
 * @property {string} [renderer]
 * @property {boolean} [orders]
 * @property {boolean} [daily]
 */
export {};
