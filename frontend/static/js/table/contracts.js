/** The interfaces between the shell, a source of states and a game's board. They are released. */

/** @import {ConnectionState} from "../lib/connection.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Move, Result, State, Table, TableEvent} from "../lib/protocol.js" */
/** @import {Sound} from "../lib/sounds.js" */
/** @import {SealCheck} from "../seal/check.js" */

/**
 * One move to show. A move that was missed has no state of its own, only the one that came later.
 * @typedef {object} Step
 * @property {number} seq
 * @property {Move} move
 * @property {TableEvent[]} events
 * @property {State} state The position after this move, or a later one.
 * @property {TableEvent[]} later What happened between this move and `state`.
 * @property {boolean} missed
 * @property {boolean} [seen] It is shown again after a reload, and is no news to you.
 * @property {number | null} [discardTop] In FOX!, if known: the top discard after this move.
 * @property {number} [tempo] Overrides the queue's own speed. 0 shows the move at once.
 */

/**
 * How a game keeps its score.
 * @typedef {object} Scoring
 * @property {boolean} rounds False if a match is one deal. Then the shell never speaks of rounds.
 * @property {string} label What a seat's total is called.
 * @property {string} [unit] Follows the total on a seat's plate, if the seat has another number.
 * @property {(state: State) => number[]} totals How the seats stand.
 * @property {(state: State) => string} goal What ends the match, in a few words.
 */

/**
 * What is known once a match is finalized.
 * @typedef {object} FinalResult
 * @property {HTMLElement[]} ratingNotes By seat, in a rated match.
 * @property {(HTMLElement | false)[]} notes For the foot of the result.
 * @property {SealCheck} seal
 */

/**
 * The shell's state. Everything on screen is drawn from it.
 * @typedef {object} Model
 * @property {Table} table
 * @property {Scoring} scoring
 * @property {ConnectionState} link
 * @property {State} latest The newest position.
 * @property {State} shown The newest position that the animation has reached.
 * @property {Step[]} coming The moves between the two; the first is being shown.
 * @property {Move[]} pending Your moves that the table has not played or refused yet.
 * @property {string} told The log's line about the latest move.
 * @property {FinalResult | null} aftermath
 * @property {Move | null} suggested What a hint or a lesson proposes. The board puts the attribute
 *   `data-suggested` on the one card or button to tap next.
 */

/**
 * @typedef {object} Listener
 * @property {(link: ConnectionState) => void} onLink
 * @property {(table: Table) => void} onTable
 * @property {(state: State, steps: Step[]) => void} onState
 * @property {(state: State, before: Step[]) => void} onJump Skips to a state with no animation.
 * @property {(steps: Step[]) => void} [onEarlier] Fills the log with moves that are not shown.
 * @property {(result: Result) => void} onEnded
 * @property {(moves: Move[]) => void} onPending
 * @property {(message: string) => void} onRefusal
 */

/**
 * Supplies the states and takes the moves: a live table, a lesson or a replay.
 * @typedef {object} Source
 * @property {(listener: Listener) => void} start
 * @property {(move: Move, seq: number) => void} play
 * @property {(seq: number) => void} proceed Says that you have read the round's scores.
 * @property {(seq: number) => void} markShown
 * @property {(seq: number | null) => void} [markUnread] Names the oldest move whose face is
 *   still up, so that a reload shows it again.
 * @property {(target: number) => void} [noThrow] Says that you will not throw at this target.
 * @property {(seq: number | null) => void} [markYours] Names the position on screen, if it waits
 *   for you, so that you are not notified of it.
 */

/**
 * A status line, with buttons that replace the board's.
 * @typedef {object} Status
 * @property {string} kind Changes whenever the buttons do.
 * @property {string} text
 * @property {() => Child[]} [buttons]
 */

/**
 * What a guide suggests now.
 * @typedef {object} Advice
 * @property {Move | null} move
 * @property {string} text Takes the place of the board's prompt.
 * @property {Status} [interlude] Replaces the status line and the board's buttons.
 */

/** @typedef {{redraw: () => void, toast: (message: string) => void}} Desk For a guide to call. */

/**
 * Suggests moves or adds controls: the hints at a live table, a lesson's guide, a replay's buttons.
 * @typedef {object} Guide
 * @property {HTMLElement} node Is placed in the status line.
 * @property {(desk: Desk) => void} start
 * @property {(model: Model) => Advice | null} advise Called before each drawing.
 * @property {() => [string, string][]} keys
 */

/**
 * What the shell does for a board.
 * @typedef {object} Stage
 * @property {(move: Move, seq: number) => void} play
 * @property {(target: number) => void} [noThrow] Only a live table has it.
 * @property {boolean} [isLive] False in a lesson or a replay.
 * @property {() => void} redraw
 * @property {(sound: Sound) => void} sound
 * @property {(text: string) => void} say Speaks a text without writing it to the log.
 * @property {(text: string) => void} notify Shows a toast.
 * @property {string} sprite The address of the card art.
 */

/**
 * A game's board. `js/boards/<game>/board.js` exports `createBoard(stage)`, which makes one.
 * @typedef {object} Board
 * @property {HTMLElement} felt The seats and the cards.
 * @property {HTMLElement} controls The buttons below the status line.
 * @property {Scoring} scoring
 * @property {(model: Model) => void} lay Lays the cards as they were before `model.coming`.
 * @property {() => number | null} [unreadSeq] The oldest move whose face is kept up to be read.
 * @property {() => void} forget Drops the marks and held faces of earlier moves.
 * @property {(step: Step, tempo: number, table: Table) => Promise<void>} animate
 *   Shows one move. Every duration is multiplied by `tempo`, which may be 0.
 * @property {(model: Model) => void} draw
 * @property {(model: Model) => string} prompt Whose turn it is, and what you can do.
 * @property {(step: Step, table: Table) => string[]} tell Returns the move's lines for the log.
 *   Anyone may read them. The shell adds the lines about deals, time-outs and scores.
 * @property {(state: State, table: Table) => string[]} [verdict] Returns the log's lines that go
 *   before a round's scores.
 * @property {(step: Step) => boolean} [isMinor] Whether the move says so little that the
 *   line about the last move stays as it is.
 * @property {(state: State, seat: number) => Node[]} explain Shows how a last score came about.
 * @property {(state: State, round: number, seat: number) => string} remark A score sheet's note.
 * @property {() => Node[]} [settings] The game's own switches, for the menu of one who is seated.
 * @property {() => [string, string][]} keys The shortcuts, and what each does.
 */

export {};
