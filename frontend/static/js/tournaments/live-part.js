/** Keeps the live part of a tournament's page as the server pushes it on the lobby's socket. */

import { Connection } from "../lib/connection.js";
import { csrfToken } from "../lib/csrf.js";

/** @import {ConnectionState, Message} from "../lib/connection.js" */

/** How long after a finger is lifted its click has surely landed. */
const CLICK_MS = 100;
/** A press that lasts longer is no tap, and holds up no update. */
const LONGEST_TAP_MS = 1000;
/** A shorter break in the connection is not mentioned. */
const UNNOTICED_MS = 3000;
const LOGIN_CHECK_MS = 2000;

export class LivePart {
  /** @type {Connection | null} Null where the site's notices have the page's socket. */
  #connection = null;
  /** Updates are shown one after another, in the order that they came. */
  #showing = Promise.resolve();
  /** Until then a tap may be under way, which would be lost if its button were replaced. */
  #tapUntil = 0;
  /** The timer that says that the page is no longer kept up to date. */
  #warning = 0;

  constructor() {
    if (document.querySelector("site-notices")) {
      document.addEventListener("lobby-message", (event) => {
        if (event instanceof CustomEvent) this.#onMessage(event.detail);
      });
      document.addEventListener("lobby-link", (event) => {
        if (event instanceof CustomEvent) this.#onLink(event.detail);
      });
    } else {
      this.#connection = new Connection({
        path: () => `/ws/lobby/?${watched().dataset.watch}`,
        onMessage: (message) => this.#onMessage(message),
        onLink: (link) => this.#onLink(link),
      });
    }
    // After a log-in in another tab, the whole page is somebody else's.
    const login = csrfToken();
    setInterval(() => login && csrfToken() !== login && location.reload(), LOGIN_CHECK_MS);
    const holds = { pointerdown: LONGEST_TAP_MS, pointerup: CLICK_MS, pointercancel: 0 };
    for (const [type, ms] of Object.entries(holds)) {
      document.addEventListener(type, () => {
        this.#tapUntil = performance.now() + ms;
      });
    }
  }

  /**
   * Asks for other pages of the long lists, without loading the page again.
   * @param {[list: string, page: string][]} pages
   */
  showPages(pages) {
    const query = new URLSearchParams(watched().dataset.watch);
    for (const [list, page] of pages) query.set(list, page);
    // What stands before the dot is the version of the terms, which the page does still show.
    query.set("seen", `${query.get("seen")?.split(".")[0]}.`);
    watched().dataset.watch = String(query);
    this.#connection?.reconnect();
  }

  /** @param {ConnectionState} link */
  #onLink(link) {
    const note = /** @type {HTMLElement} */ (document.querySelector(".link-state"));
    if (link === "open") {
      // With no news and no notices, a new socket would be taken for dead.
      this.#connection?.check();
      clearTimeout(this.#warning);
      this.#warning = 0;
      note.textContent = "";
    } else if (link !== "barred") {
      const text = (link === "refused" ? note.dataset.refused : note.dataset.lost) ?? "";
      this.#warning ||= window.setTimeout(() => note.replaceChildren(text), UNNOTICED_MS);
    }
  }

  /** @param {Message} message */
  #onMessage(message) {
    if (message.type !== "tournament") return;
    if (message.reload) return location.reload();
    this.#showing = this.#showing.then(() => this.#show(message.html_gzip)).catch(reportError);
  }

  /** @param {string} packed */
  async #show(packed) {
    const html = await unpack(packed);
    while (performance.now() < this.#tapUntil) {
      await new Promise((resolve) => setTimeout(resolve, CLICK_MS));
    }
    // htmx keeps the focus, and sends the event on which times and countdowns are written.
    Reflect.get(window, "htmx").swap(watched(), html, { swapStyle: "outerHTML" });
  }
}

function watched() {
  return /** @type {HTMLElement} */ (document.querySelector("[data-watch]"));
}

/** @param {string} packed Text, compressed with gzip and written in Base64. */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).text();
}
