/** Shows the notices on every page: invitations, quick match, started matches and messages. */

import { Connection } from "../lib/connection.js";
import { setText } from "../lib/dom.js";
import { alertMatchStart, enableNotifyButtons, prepareStartAlert } from "../lib/start-alert.js";
import {
  closeAnnouncement,
  closedAnnouncement,
  markBulletinRead,
  shouldShowBulletin,
} from "./dismissed.js";

/** @import {Message} from "../lib/connection.js" */

/** @typedef {Record<string, any>} Fields */
/** @typedef {{invitations: Fields[], seek: Fields | null, calls: Fields[], bulletins: Fields[]}} Notices */

/** How many invitations show at once. More would fill a phone's screen. */
const INVITATIONS_SHOWN = 2;
const LOAD_MS = 5000;

class SiteNotices extends HTMLElement {
  /** @type {Notices} */
  #notices = { invitations: [], seek: null, calls: [], bulletins: [] };
  #error = "";
  #announcement = "";
  /** @type {"unread" | "shut_out" | null} Which notice from the moderators applies. */
  #moderation = null;
  /** @type {string | null} The moderators' notice that was closed: it covers a table's top bar. */
  #postponed = null;
  #busy = false;
  #navigation = { table: "", until: 0 };
  #listsAreStale = false;
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /** @type {Map<string, () => void>} Cancels a start alert, by table id. */
  #startAlerts = new Map();

  connectedCallback() {
    const query = "lists" in this.dataset ? "?lists=1" : "";
    new Connection({
      path: () => `/ws/lobby/${query}`,
      onMessage: (message) => this.#onMessage(message),
      onLink: (link) => link === "open" && this.#onMessage({ type: "lists" }),
    });
    document.addEventListener("visibilitychange", () => this.#refreshLists());
    // Capture, so that send-once.js sees that this submit is already handled.
    document.addEventListener("submit", (event) => this.#startQuickMatch(event), { capture: true });
  }

  /** @param {Message} message */
  #onMessage(message) {
    if (message.type === "lists") {
      this.#listsAreStale = true;
      this.#refreshLists();
    } else if (message.type === "refused" && message.code === "shut_out") {
      this.#notices = { invitations: [], seek: null, calls: [], bulletins: [] };
      this.#moderation = "shut_out";
      this.#draw();
    } else if (message.type === "notices") {
      const texts = message.announcement;
      this.#announcement = texts[document.documentElement.lang] ?? Object.values(texts)[0] ?? "";
      this.#moderation = message.unread ? "unread" : null;
      if (!message.unread) this.#postponed = null;
      const { invitations, seek, calls, bulletins } = message;
      /** @param {Fields} notice */
      const elsewhere = ({ table }) => location.pathname !== this.#tableUrl(table);
      this.#notices = {
        invitations: invitations.filter(elsewhere),
        seek,
        calls: calls.filter(elsewhere),
        bulletins,
      };
      if (seek) prepareStartAlert();
      this.#draw();
      this.#updateStartAlerts();
    }
  }

  #refreshLists() {
    if (!this.#listsAreStale || document.hidden) return;
    this.#listsAreStale = false;
    document.body.dispatchEvent(new Event("lists-changed"));
  }

  #updateStartAlerts() {
    const { calls } = this.#notices;
    for (const [table, cancel] of this.#startAlerts) {
      if (calls.some((call) => call.table === table)) continue;
      cancel();
      this.#startAlerts.delete(table);
    }
    for (const { table, paired, tournament } of calls) {
      if (this.#startAlerts.has(table)) continue;
      // Someone at a table gets the notice's button and is not taken away. A tournament's next
      // round does take them, unless they are still playing there.
      const busy = tournament ? "[data-id] > game-table[data-playing]" : "game-table";
      const go = () => {
        if (paired && !document.querySelector(busy)) this.#goToTable(table);
      };
      this.#startAlerts.set(table, alertMatchStart(this.dataset.started ?? "", go));
    }
  }

  /**
   * Joins a quick match without leaving the page, since the tap lets this page play a sound later.
   * @param {SubmitEvent} event
   */
  #startQuickMatch(event) {
    const { target, submitter } = event;
    const isQuickMatch = target instanceof Element && target.matches("[data-quick-match]");
    if (!isQuickMatch || !("known" in this.dataset)) return;
    event.preventDefault();
    prepareStartAlert();
    this.#request("POST", "quick-match", { game: submitter?.getAttribute("value") });
  }

  #draw() {
    const { invitations, seek, calls, bulletins } = this.#notices;
    const text = this.#announcement;
    // Skip an announcement that is empty, already in the page's banner, or closed.
    const known = ["", document.querySelector(".announcement")?.textContent, closedAnnouncement()];
    const moderation = location.pathname === this.dataset.messagesUrl ? null : this.#moderation;
    const wanted = [
      ...(known.includes(text) ? [] : [this.#cardFor("announcement", "", { text })]),
      ...(moderation && moderation !== this.#postponed ? [this.#cardFor(moderation, "", {})] : []),
      ...calls.map((call) => this.#cardFor("call", call.table, call)),
      ...bulletins.filter(shouldShowBulletin).map((one) => this.#cardFor("bulletin", one.id, one)),
      ...(seek ? [this.#cardFor("seek", "", seek)] : []),
      ...invitations
        .slice(0, INVITATIONS_SHOWN)
        .map((one) => this.#cardFor("invitation", one.id, one)),
      ...(this.#error ? [this.#cardFor("trouble", "", { message: this.#error })] : []),
    ];
    for (const [key, card] of this.#cards) {
      if (wanted.includes(card)) continue;
      card.remove();
      this.#cards.delete(key);
    }
    // Append only new cards: moving one would drop its focus, and have it spoken again.
    this.append(...wanted.filter((card) => !card.isConnected));
  }

  /**
   * @param {string} kind
   * @param {string} id
   * @param {Fields} fields
   */
  #cardFor(kind, id, fields) {
    const card = this.#cards.get(`${kind} ${id}`) ?? this.#createCard(kind, id);
    for (const node of card.querySelectorAll("[data-fill], [data-if], [data-unless]")) {
      const { fill, if: when, unless } = /** @type {HTMLElement} */ (node).dataset;
      if (fill) setText(node, fields[fill]);
      else node.toggleAttribute("hidden", when ? !fields[when] : fields[unless ?? ""]);
    }
    return card;
  }

  /**
   * @param {string} kind
   * @param {string} id
   */
  #createCard(kind, id) {
    const { content } = /** @type {HTMLTemplateElement} */ (
      this.querySelector(`[data-kind=${kind}]`)
    );
    const card = /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
    for (const button of card.querySelectorAll("button[name]")) {
      button.addEventListener("click", () => this.#onButton(button.getAttribute("name"), id));
    }
    enableNotifyButtons(card);
    this.#cards.set(`${kind} ${id}`, card);
    return card;
  }

  /**
   * @param {string | null} name
   * @param {string} id The id of the invitation or bulletin, or of a call's table.
   */
  async #onButton(name, id) {
    switch (name) {
      case "accept":
        return this.#goToTable((await this.#request("POST", `invitations/${id}/accept`))?.id);
      case "decline":
        return this.#request("POST", `invitations/${id}/decline`);
      case "bots":
        return this.#goToTable((await this.#request("POST", "quick-match/bots"))?.id);
      case "stop":
        return this.#request("DELETE", "quick-match");
      case "later":
        this.#postponed = this.#moderation;
        return this.#draw();
      case "close":
        closeAnnouncement(this.#announcement);
        return this.#draw();
      case "go":
        return this.#goToTable(id);
      case "open":
        markBulletinRead(id);
        return location.assign(this.#notices.bulletins.find((one) => one.id === id)?.url);
      case "join": {
        const bulletin = this.#notices.bulletins.find((one) => one.id === id);
        return this.#request("POST", `tournaments/${bulletin?.tournament}/join`);
      }
      case "read":
        markBulletinRead(id);
        return this.#draw();
      default:
        return this.#showError("");
    }
  }

  /**
   * @param {string} method
   * @param {string} route
   * @param {Fields} [body]
   * @returns {Promise<Fields | null>} The answer, or null after showing the error.
   */
  async #request(method, route, body = {}) {
    if (this.#busy) return null;
    this.#busy = true;
    const response = await fetch(`/api/v1/${route}/`, {
      method,
      headers: {
        "Accept-Language": document.documentElement.lang,
        "Content-Type": "application/json",
        "X-CSRFToken": this.dataset.csrf ?? "",
      },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(10_000),
    }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    this.#busy = false;
    this.#showError(response?.ok ? "" : (answer?.message ?? this.dataset.failed));
    return response?.ok ? answer : null;
  }

  /** @param {string} message */
  #showError(message) {
    this.#error = message;
    this.#draw();
  }

  /** @param {string | undefined} table */
  #goToTable(table) {
    // A table with bots is announced twice, and navigating again would restart its page's load.
    if (!table || (table === this.#navigation.table && performance.now() < this.#navigation.until))
      return;
    this.#navigation = { table, until: performance.now() + LOAD_MS };
    location.assign(this.#tableUrl(table));
  }

  /** @param {string} table */
  #tableUrl(table) {
    return (this.dataset.tableUrl ?? "").replace("TABLE", table);
  }
}

customElements.define("site-notices", SiteNotices);
