/** A WebSocket that detects a dead connection and reconnects by itself. */

import { csrfToken } from "./csrf.js";
import { readmission } from "./readmission.js";

/** @typedef {"connecting" | "open" | "lost" | "unwell" | "refused" | "barred"} ConnectionState */
/** @typedef {{type: string, [key: string]: any}} Message */

/** Close codes that are not retried: a bad token, a ban, an unknown table, too many sockets. */
const FINAL_CODES = [4401, 4403, 4404, 4429];
const BANNED_CODE = 4403;
/** The site cannot read or store just now. */
const UNWELL_CODE = 4503;
const RETRY_MS = [250, 500, 1000, 2000, 3000];
const QUIET_MS = 10_000;
const ANSWER_MS = 5000;
const COOKIE_CHECK_MS = 1000;

/** Returns a random id for a message. `crypto.randomUUID` does not exist on plain HTTP. */
export function newMessageId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #stopped = false;
  #probing = false;
  /** The one timer, for whatever is due next: a retry, a probe or a probe's time-out. */
  #timer = 0;
  /** The CSRF token when the socket was made. It changes with the log-in, which is hidden. */
  #login = "";
  #options;

  /**
   * @param {object} options
   * @param {() => string} options.path Returns the path and query. Called at each attempt.
   * @param {(message: Message) => void} options.onMessage
   * @param {(link: ConnectionState) => void} [options.onLink]
   */
  constructor(options) {
    this.#options = options;
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.check();
    });
    window.addEventListener("online", () => this.check());
    window.addEventListener("pageshow", (event) => {
      if (event.persisted) this.check();
    });
    setInterval(() => {
      if (this.#socket && this.#login !== csrfToken()) this.reconnect();
    }, COOKIE_CHECK_MS);
    this.#connect();
  }

  /**
   * @param {Message} message
   * @returns {boolean} Whether there was an open socket to send it on.
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Connects at once if there is no socket, and otherwise probes it. */
  check() {
    if (this.#stopped || this.#probing) return;
    if (!this.#socket) this.#connect();
    else if (this.send({ type: "probe" })) {
      this.#probing = true;
      this.#schedule(ANSWER_MS, () => this.#retry());
    }
  }

  /** Replaces the socket, so that the server sends its opening messages again. */
  reconnect() {
    this.#closeSocket();
    this.#connect();
  }

  close() {
    this.#stopped = true;
    this.#closeSocket();
  }

  #connect() {
    const scheme = location.protocol === "https:" ? "wss:" : "ws:";
    const socket = new WebSocket(`${scheme}//${location.host}${this.#options.path()}`);
    this.#socket = socket;
    this.#login = csrfToken();
    this.#schedule(2 * ANSWER_MS, () => this.#retry());
    socket.onopen = () => this.#options.onLink?.("open");
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => {
      if (event.code === UNWELL_CODE) {
        // It may open the next socket and still store nothing, so the first quick tries are left out.
        this.#failures = Math.max(this.#failures, 2);
        return this.#retry("unwell");
      }
      if (!FINAL_CODES.includes(event.code)) return this.#retry();
      this.close();
      this.#options.onLink?.(event.code === BANNED_CODE ? "barred" : "refused");
      if (event.code === BANNED_CODE) this.#connectWhenReadmitted();
    };
  }

  async #connectWhenReadmitted() {
    await readmission();
    this.#stopped = false;
    this.reconnect();
  }

  /** @param {Message} message */
  #receive(message) {
    this.#failures = 0;
    this.#probing = false;
    this.#schedule(QUIET_MS, () => this.check());
    if (message.type === "ping") this.send({ type: "pong", n: message.n });
    else if (message.type === "unavailable") this.#options.onLink?.("unwell");
    else if (message.type !== "alive") this.#options.onMessage(message);
  }

  /** @param {ConnectionState} link */
  #retry(link = "lost") {
    this.#closeSocket();
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)] ?? 0;
    // The jitter keeps every page from calling a restarted server in the same instant.
    this.#schedule(wait * (0.75 + Math.random() / 2), () => this.#connect());
    this.#options.onLink?.(link);
  }

  #closeSocket() {
    clearTimeout(this.#timer);
    this.#probing = false;
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    socket.onopen = null;
    socket.onmessage = null;
    socket.onclose = null;
    socket.close();
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  #schedule(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(action, ms);
  }
}
