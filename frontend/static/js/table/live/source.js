/** Feeds a live table's states to the shell and sends its moves, across lost connections. */

import { Connection, newMessageId } from "../../lib/connection.js";
import { gettext } from "../../lib/i18n.js";
import { loadForTable, saveForTable } from "../../lib/storage.js";
import { loggedSteps, stepsTo } from "../state/playback.js";

/** @import {ConnectionState, Message} from "../../lib/connection.js" */
/** @import {Move, State} from "../../lib/protocol.js" */
/** @import {Listener, Source} from "../contracts.js" */

/** For how many tables the browser remembers the last move that it showed. */
const TABLES_KEPT = 80;
/** How long your turn must be on screen to count as seen. */
const SEEN_MS = 1500;

/** @implements {Source} */
export class LiveSource {
  #tableId;
  #chat;
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Listener | null} */
  #listener = null;
  /** @type {number | null} */
  #seq;
  /** @type {number | null} */
  #shownSeq = null;
  /** @type {number | null} */
  #unreadSeq = null;
  /** The newest move that an earlier page showed. It is past `#seq` if a face was still up. */
  #shownBefore;
  #hasLog = false;
  /** @type {number | null | undefined} The seat whose view the last state was. */
  #seat;
  /** @type {number | null} The `seq` of the last `continue`, to send it again on reconnecting. */
  #continuedSeq = null;
  /** @type {Map<string, {move: Move, seq: number, playedAs?: number}>} */
  #pending = new Map();
  /** Whether the next connection asks for all since your last move. */
  #wantsRecap;
  /** @type {number | null} The position on screen, if it waits for you. */
  #yoursSeq = null;
  #seenTimer = 0;

  /**
   * @param {string} tableId
   * @param {import("../../chat/chat-drawer.js").ChatDrawer} chat Shares the socket.
   * @param {boolean} overDays
   */
  constructor(tableId, chat, overDays) {
    this.#wantsRecap = overDays;
    document.addEventListener("visibilitychange", () => this.#reportSeen());
    this.#chat = chat;
    this.#tableId = tableId;
    const seen = loadForTable("seen", tableId);
    this.#seq = Number.isInteger(seen) && seen >= 0 ? seen : null;
    this.#shownBefore = Number(loadForTable("shown", tableId));
  }

  /** @param {Listener} listener */
  start(listener) {
    this.#listener = listener;
    this.#connection = new Connection({
      path: () => {
        if (this.#wantsRecap) {
          return `/ws/tables/${this.#tableId}/?page=1&log=1&recap_since=${this.#seq ?? 0}`;
        }
        const since = this.#seq === null ? "" : `&since=${this.#seq}&faces_since=${this.#seq}`;
        return `/ws/tables/${this.#tableId}/?page=1${since}${this.#hasLog ? "" : "&log=1"}`;
      },
      onLink: (link) => this.#onLink(link),
      onMessage: (message) => this.#onMessage(message),
    });
  }

  /**
   * @param {Move} move
   * @param {number} seq
   */
  play(move, seq) {
    const id = newMessageId();
    this.#pending.set(id, { move, seq });
    this.#connection?.send({ type: "move", id, seq, move });
    // Probe the socket, since a dead one looks the same as a move that the server is holding.
    this.#connection?.check();
    this.#reportPending();
  }

  /** @param {number} seq */
  proceed(seq) {
    this.#continuedSeq = seq;
    this.#connection?.send({ type: "continue", seq });
  }

  /** @param {number} target */
  noThrow(target) {
    this.#connection?.send({ type: "no_throw", target });
  }

  /** @param {number} seq */
  markShown(seq) {
    this.#shownSeq = seq;
    saveForTable("shown", this.#tableId, seq, TABLES_KEPT);
    this.#saveSeen();
  }

  /** @param {number | null} seq */
  markUnread(seq) {
    if (seq === this.#unreadSeq) return;
    this.#unreadSeq = seq;
    this.#saveSeen();
  }

  /** @param {number | null} seq */
  markYours(seq) {
    if (seq === this.#yoursSeq) return;
    this.#yoursSeq = seq;
    this.#reportSeen();
  }

  #reportSeen() {
    const seq = this.#yoursSeq;
    clearTimeout(this.#seenTimer);
    if (seq === null || document.hidden) return;
    const send = () => this.#connection?.send({ type: "seen", seq });
    this.#seenTimer = window.setTimeout(send, SEEN_MS);
  }

  /** Saves the move after which a reload goes on: the last one shown whose faces have been read. */
  #saveSeen() {
    if (this.#shownSeq === null) return;
    const seen = Math.min(this.#shownSeq, (this.#unreadSeq ?? Infinity) - 1);
    // Another tab may have read further. A move that the table has not reached is from a backup.
    const saved = loadForTable("seen", this.#tableId);
    if (saved > seen && saved <= (this.#seq ?? 0)) return;
    saveForTable("seen", this.#tableId, seen, TABLES_KEPT);
  }

  /** @param {ConnectionState} link */
  #onLink(link) {
    if (link === "open") {
      for (const [id, { move, seq }] of this.#pending) {
        this.#connection?.send({ type: "move", id, seq, move });
      }
      if (this.#continuedSeq !== null && this.#continuedSeq === this.#seq)
        this.proceed(this.#continuedSeq);
    }
    this.#chat.onLink(link, this.#connection);
    this.#listener?.onLink(link);
  }

  /** @param {Message} message */
  #onMessage(message) {
    const listener = this.#listener;
    if (!listener) return;
    switch (message.type) {
      case "table":
        listener.onTable(/** @type {any} */ (message));
        // Reconnect for the new seat's view. Otherwise it gets none until the next move.
        if (this.#seat !== undefined && this.#seat !== message.you) {
          this.#seat = undefined;
          this.#connection?.reconnect();
        }
        return;
      case "ended":
        return listener.onEnded(message.result);
      case "state":
        this.#onState(listener, /** @type {any} */ (message));
        break;
      case "accepted": {
        const sent = this.#pending.get(message.id);
        if (sent) sent.playedAs = message.seq;
        break;
      }
      case "refused":
        this.#pending.delete(message.id);
        // site-notices.js shows a ban, with a link to its reason.
        if (message.code === "shut_out") break;
        listener.onRefusal(
          message.code === "late"
            ? gettext("Just too late: the table had moved on. It cost you nothing.")
            : message.message,
        );
        break;
      default:
        return this.#chat.onMessage(message);
    }
    this.#reportPending();
  }

  /**
   * @param {Listener} listener
   * @param {State} state
   */
  #onState(listener, state) {
    // A lower seq means that the site was restored from a backup, so start afresh.
    if (this.#seat !== undefined && state.seq < (this.#seq ?? 0)) return location.reload();
    // A recap begins at the position that it is to be played from.
    const goesOn = this.#seq !== null && state.seq > this.#seq && !this.#wantsRecap;
    const steps = goesOn ? stepsTo(state) : [];
    this.#wantsRecap = false;
    if (!this.#hasLog) {
      for (const step of steps) step.seen = step.seq <= this.#shownBefore;
      // The page may have been reloaded while it was showing your own move.
      if (steps[0] && steps[0].move.seat === state.seat) steps[0].seen = true;
      listener.onEarlier?.(loggedSteps(state).filter(({ seq }) => seq <= state.seq - steps.length));
      this.#hasLog = true;
    }
    state.repeated = state.seq === this.#seq;
    this.#seat = state.seat;
    this.#seq = state.seq;
    listener.onState(state, steps);
  }

  /** Reports the pending moves. One stays until its state comes, so as not to be offered twice. */
  #reportPending() {
    for (const [id, { playedAs }] of this.#pending) {
      if (playedAs !== undefined && playedAs <= (this.#seq ?? 0)) this.#pending.delete(id);
    }
    this.#listener?.onPending([...this.#pending.values()].map(({ move }) => move));
  }
}
