/** What follows a user from page to page: invitations, their quick match, calls and messages. */

import { Connection } from "../lib/connection.js";
import { setText } from "../lib/dom.js";
import { offerToNotify, prepareToSummon, summon } from "../lib/start-alert.js";
import { isNews, markRead } from "./dismissed.js";

/** @import {Message} from "../lib/connection.js" */

/** @typedef {Record<string, any>} Facts */
/** @typedef {{invitations: Facts[], seek: Facts | null, calls: Facts[], bulletins: Facts[]}} Notices */

/** More than this would bury a phone's page. The next shows when one is answered. */
const INVITATIONS_SHOWN = 2;
const LOAD_MS = 5000;

class SiteNotices extends HTMLElement {
  /** @type {Notices} */
  #notices = { invitations: [], seek: null, calls: [], bulletins: [] };
  #trouble = "";
  #announcement = "";
  /** @type {"unread" | "shut_out" | null} What the moderators have to say. */
  #word = null;
  /** @type {string | null} At a table a card covers the top bar, so it can be put off. */
  #putOff = null;
  #busy = false;
  #going = { table: "", until: 0 };
  #listsAreOld = false;
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /** @type {Map<string, () => void>} How to call off each table's summons. */
  #summonses = new Map();

  connectedCallback() {
    const query = "lists" in this.dataset ? "?lists=1" : "";
    new Connection({
      path: () => `/ws/lobby/${query}`,
      onMessage: (message) => this.#onMessage(message),
      onLink: (link) => link === "open" && this.#onMessage({ type: "lists" }),
    });
    document.addEventListener("visibilitychange", () => this.#renewLists());
    // Capturing, so that the guard against double taps sees that this form is taken care of.
    document.addEventListener("submit", (event) => this.#seek(event), { capture: true });
  }

  /** @param {Message} message */
  #onMessage(message) {
    if (message.type === "lists") {
      this.#listsAreOld = true;
      this.#renewLists();
    } else if (message.type === "refused" && message.code === "shut_out") {
      this.#notices = { invitations: [], seek: null, calls: [], bulletins: [] };
      this.#word = "shut_out";
      this.#draw();
    } else if (message.type === "notices") {
      const texts = message.announcement;
      this.#announcement = texts[document.documentElement.lang] ?? Object.values(texts)[0] ?? "";
      this.#word = message.unread ? "unread" : null;
      if (!message.unread) this.#putOff = null;
      const { invitations, seek, calls, bulletins } = message;
      /** @param {Facts} notice */
      const elsewhere = ({ table }) => location.pathname !== this.#addressOf(table);
      this.#notices = {
        invitations: invitations.filter(elsewhere),
        seek,
        calls: calls.filter(elsewhere),
        bulletins,
      };
      if (seek) prepareToSummon();
      this.#draw();
      this.#followCalls();
    }
  }

  #renewLists() {
    if (!this.#listsAreOld || document.hidden) return;
    this.#listsAreOld = false;
    document.body.dispatchEvent(new Event("lists-changed"));
  }

  #followCalls() {
    const { calls } = this.#notices;
    for (const [table, callOff] of this.#summonses) {
      if (calls.some((call) => call.table === table)) continue;
      callOff();
      this.#summonses.delete(table);
    }
    for (const { table, paired, tournament } of calls) {
      if (this.#summonses.has(table)) continue;
      // Nobody is pulled away from a table: there they get the button. A tournament's next round
      // fetches them from any table but one where they are still playing.
      const busy = tournament ? "[data-id] > game-table[data-playing]" : "game-table";
      const go = () => {
        if (paired && !document.querySelector(busy)) this.#go(table);
      };
      this.#summonses.set(table, summon(this.dataset.started ?? "", go));
    }
  }

  /**
   * Stays on the page, since the tap is what lets it make a sound later.
   * @param {SubmitEvent} event
   */
  #seek(event) {
    const { target, submitter } = event;
    const isQuickMatch = target instanceof Element && target.matches("[data-quick-match]");
    if (!isQuickMatch || !("known" in this.dataset)) return;
    event.preventDefault();
    prepareToSummon();
    this.#ask("POST", "quick-match", { game: submitter?.getAttribute("value") });
  }

  #draw() {
    const { invitations, seek, calls, bulletins } = this.#notices;
    const text = this.#announcement;
    // The page's own banner may say it already.
    const known = ["", document.querySelector(".announcement")?.textContent, closedAnnouncement()];
    const word = location.pathname === this.dataset.messagesUrl ? null : this.#word;
    const wanted = [
      ...(known.includes(text) ? [] : [this.#card("announcement", "", { text })]),
      ...(word && word !== this.#putOff ? [this.#card(word, "", {})] : []),
      ...calls.map((call) => this.#card("call", call.table, call)),
      ...bulletins.filter(isNews).map((one) => this.#card("bulletin", one.id, one)),
      ...(seek ? [this.#card("seek", "", seek)] : []),
      ...invitations
        .slice(0, INVITATIONS_SHOWN)
        .map((one) => this.#card("invitation", one.id, one)),
      ...(this.#trouble ? [this.#card("trouble", "", { message: this.#trouble })] : []),
    ];
    for (const [key, card] of this.#cards) {
      if (wanted.includes(card)) continue;
      card.remove();
      this.#cards.delete(key);
    }
    // A card that stays is not moved, and so keeps the focus and is not spoken again.
    this.append(...wanted.filter((card) => !card.isConnected));
  }

  /**
   * @param {string} kind
   * @param {string} id
   * @param {Facts} facts
   */
  #card(kind, id, facts) {
    const card = this.#cards.get(`${kind} ${id}`) ?? this.#makeCard(kind, id);
    for (const node of card.querySelectorAll("[data-fill], [data-if], [data-unless]")) {
      const { fill, if: when, unless } = /** @type {HTMLElement} */ (node).dataset;
      if (fill) setText(node, facts[fill]);
      else node.toggleAttribute("hidden", when ? !facts[when] : facts[unless ?? ""]);
    }
    return card;
  }

  /**
   * @param {string} kind
   * @param {string} id
   */
  #makeCard(kind, id) {
    const { content } = /** @type {HTMLTemplateElement} */ (
      this.querySelector(`[data-kind=${kind}]`)
    );
    const card = /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
    for (const button of card.querySelectorAll("button[name]")) {
      button.addEventListener("click", () => this.#press(button.getAttribute("name"), id));
    }
    offerToNotify(card);
    this.#cards.set(`${kind} ${id}`, card);
    return card;
  }

  /**
   * @param {string | null} name
   * @param {string} id An invitation's, or for a call its table's.
   */
  async #press(name, id) {
    switch (name) {
      case "accept":
        return this.#go((await this.#ask("POST", `invitations/${id}/accept`))?.id);
      case "decline":
        return this.#ask("POST", `invitations/${id}/decline`);
      case "bots":
        return this.#go((await this.#ask("POST", "quick-match/bots"))?.id);
      case "stop":
        return this.#ask("DELETE", "quick-match");
      case "later":
        this.#putOff = this.#word;
        return this.#draw();
      case "close":
        closedAnnouncement(this.#announcement);
        return this.#draw();
      case "go":
        return this.#go(id);
      case "open":
        markRead(id);
        return location.assign(this.#notices.bulletins.find((one) => one.id === id)?.url);
      case "join": {
        const bulletin = this.#notices.bulletins.find((one) => one.id === id);
        return this.#ask("POST", `tournaments/${bulletin?.tournament}/join`);
      }
      case "read":
        markRead(id);
        return this.#draw();
      default:
        return this.#complain("");
    }
  }

  /**
   * @param {string} method
   * @param {string} route
   * @param {Facts} [body]
   * @returns {Promise<Facts | null>} Null if it failed, which has then been shown.
   */
  async #ask(method, route, body = {}) {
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
    this.#complain(response?.ok ? "" : (answer?.message ?? this.dataset.failed));
    return response?.ok ? answer : null;
  }

  /** @param {string} trouble */
  #complain(trouble) {
    this.#trouble = trouble;
    this.#draw();
  }

  /** @param {string | undefined} table */
  #go(table) {
    // A table with bots is told of twice, and going twice would start its page's load over.
    if (!table || (table === this.#going.table && performance.now() < this.#going.until)) return;
    this.#going = { table, until: performance.now() + LOAD_MS };
    location.assign(this.#addressOf(table));
  }

  /** @param {string} table */
  #addressOf(table) {
    return (this.dataset.tableUrl ?? "").replace("TABLE", table);
  }
}

let closed = "";

/**
 * The announcement that was last closed in this tab.
 * @param {string} [text] One that is closed now.
 */
function closedAnnouncement(text) {
  closed = text ?? closed;
  try {
    if (text) sessionStorage.setItem("announcement", text);
    return sessionStorage.getItem("announcement");
  } catch {
    // With storage blocked, it stays closed on this page only.
    return closed;
  }
}

customElements.define("site-notices", SiteNotices);
