/** The types of what the server sends. docs/protocol.md says what each key means. */

/** @typedef {{seat: number | null, type: string, [field: string]: number | string | null}} Move */
/** @typedef {{at: string, seat?: number, slot?: number}} Place */
/** @typedef {{kind: string, seat?: number, from?: Place, to?: Place}} TableEvent */
/** @typedef {{reason: string, places: number[] | null, forfeited: number[]}} Result */

/**
 * The keys that every game's view has.
 * @typedef {object} View
 * @property {boolean} finished
 * @property {number | null} turn
 * @property {number} round
 * @property {number[][]} scores
 * @property {number[]} totals
 * @property {number[] | null} places
 * @property {number} stock
 * @property {TableEvent[]} events
 */

/**
 * @typedef {object} State
 * @property {Record<string, number | string | boolean>} options
 * @property {number | null} seat
 * @property {number} seq
 * @property {Move | null} move
 * @property {string | null} by
 * @property {View} view
 * @property {Move[]} legal
 * @property {number[]} waiting
 * @property {string | null} deadline
 * @property {number | null} clock_seconds
 * @property {boolean} [open] In a replay: every card shows.
 * @property {Move[]} [missed]
 * @property {TableEvent[][]} [missed_events]
 * @property {{seq: number, owner: number, slot: number, card: number}[]} [missed_faces]
 * @property {{move: Move, events: TableEvent[], discard_top: number | null}[]} [log]
 * @property {boolean} [recap] One of the positions since your last move, at a table over days.
 * @property {boolean} [repeated] Added by the page: this browser has shown the position before.
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {string} [face]
 * @property {string} [colour]
 * @property {string | null} bot
 * @property {boolean} stand_in
 * @property {boolean} [resigned]
 * @property {boolean} [removed]
 * @property {boolean} [bot_account]
 * @property {boolean} [by_token]
 * @property {boolean} present
 * @property {boolean} tapped
 * @property {boolean} [nudged]
 * @property {string | null} [holiday_until]
 */

/** @typedef {{number: number, seq: number, kind: string, seat: number, by: number | null}} SeatChange */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string} pace
 * @property {boolean} private
 * @property {boolean} [rated]
 * @property {string | null} [tournament]
 * @property {boolean} [preset]
 * @property {boolean} [last_deal]
 * @property {{hash: string, values: (string | null)[]}} [seal]
 * @property {"open" | "playing" | "over" | "closed"} status
 * @property {boolean} paused
 * @property {boolean} hints
 * @property {number | null} host
 * @property {number | null} you
 * @property {number | null} [you_were]
 * @property {SeatChange[]} [seat_changes]
 * @property {number} spectators
 * @property {Seat[]} seats
 * @property {string | null} deadline
 * @property {number | null} clock_seconds
 * @property {string} now
 * @property {{id: string, names: string[]} | null} rematch
 * @property {Result | null} result
 */

export {};
