/** Shows the notices on every page: invitations, quick match, started matches and messages. */

import { Connection } from "../lib/connection.js";
import { csrfToken } from "../lib/csrf.js";
import { formatDate } from "../lib/dates.js";
import { disableBriefly, element, setText } from "../lib/dom.js";
import { alertMatchStart, prepareStartAlert } from "../lib/start-alert.js";
import { showWaitingTables } from "../lib/title.js";
import { Cards } from "./cards.js";
import {
  closeAnnouncement,
  closedAnnouncement,
  isRead,
  markBulletinRead,
  putInvitationOff,
  putOffInvitations,
  shouldShowBulletin,
} from "./dismissed.js";
import { Inbox } from "./inbox.js";

/** @import {Message} from "../lib/connection.js" */
/** @import {Fields} from "./cards.js" */

/** @typedef {{invitations: Fields[], seek: Fields | null, calls: Fields[], bulletins: Fields[]}} Notices */

/** How many of the inbox's notices show over a page. More would fill a phone's screen. */
const NEWS_SHOWN = 2;
const LOAD_MS = 5000;

class SiteNotices extends HTMLElement {
  /** @type {Notices} */
  #notices = { invitations: [], seek: null, calls: [], bulletins: [] };
  /** @type {{message: string, playing: boolean} | null} `playing`: another match is in the way. */
  #error = null;
  /** @type {{id: string, text: string} | null} What was asked before an invitation is accepted. */
  #question = null;
  /** The name of the sender who was just blocked. */
  #blocked = "";
  #announcement = "";
  /** @type {"unread" | "shut_out" | null} Which notice from the moderators applies. */
  #moderation = null;
  /** @type {string | null} The moderators' notice that was closed: it covers a table's top bar. */
  #postponed = null;
  /** @type {Fields | null} The address that the link to confirm it did not reach. */
  #undelivered = null;
  #busy = false;
  #navigation = { table: "", until: 0 };
  #listsAreStale = false;
  #cards = new Cards(this, (name, id) => this.#onButton(name, id));
  #inbox = new Inbox(this, () => this.#onInboxToggle());
  /** Tells a screen reader what has come into the inbox. */
  #spoken = element("p", { class: "visually-hidden" });
  /** @type {Map<string, () => void>} Cancels a start alert, by table id. */
  #startAlerts = new Map();

  connectedCallback() {
    this.append(this.#spoken);
    window.addEventListener("storage", () => this.#draw());
    // While a full room goes to its tables, their own sockets come first.
    const seconds = Number(this.dataset.wait ?? 0);
    if (seconds) setTimeout(() => this.#connect(), 1000 * seconds);
    else this.#connect();
    document.addEventListener("visibilitychange", () => this.#refreshLists());
    // Capture, so that send-once.js sees that this submit is already handled.
    document.addEventListener("submit", (event) => this.#startQuickMatch(event), { capture: true });
  }

  #connect() {
    // A page with a part that the server renews says which, and is passed the messages.
    const watched = () => document.querySelector("[data-watch]")?.getAttribute("data-watch");
    const query = () => ("lists" in this.dataset ? "lists=1" : watched());
    new Connection({
      path: () => (query() ? `/ws/lobby/?${query()}` : "/ws/lobby/"),
      onMessage: (message) => this.#onMessage(message),
      onLink: (link) => {
        if (link === "open") this.#onMessage({ type: "lists" });
        document.dispatchEvent(new CustomEvent("lobby-link", { detail: link }));
      },
    });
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
      this.#undelivered = message.undelivered;
      if (this.#undelivered) this.dataset.mailSent = "";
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
      /** @type {string[]} */
      const waiting = message.your_turn ?? [];
      showWaitingTables(waiting.filter((table) => elsewhere({ table })).length, waiting.length);
      if (seek) prepareStartAlert();
      this.#draw();
      this.#updateStartAlerts();
    } else document.dispatchEvent(new CustomEvent("lobby-message", { detail: message }));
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
      const cancel = alertMatchStart(this.dataset.started ?? "", this.#tableUrl(table), go);
      this.#startAlerts.set(table, cancel);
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
    this.#request("POST", "quick-match/", { game: submitter?.getAttribute("value") });
  }

  /** Returns the cards that never go into the inbox. */
  #urgentCards() {
    const { seek, calls, bulletins } = this.#notices;
    const text = this.#announcement;
    // Skip an announcement that is empty, already in the page's banner, or closed.
    const known = ["", document.querySelector(".announcement")?.textContent, closedAnnouncement()];
    const moderation = location.pathname === this.dataset.messagesUrl ? null : this.#moderation;
    return [
      ...(known.includes(text) ? [] : [this.#cards.fill("announcement", "", { text })]),
      ...(moderation && moderation !== this.#postponed
        ? [this.#cards.fill(moderation, "", {})]
        : []),
      ...this.#mailCards(),
      ...calls.map((call) => this.#cards.fill("call", call.table, call)),
      ...bulletins
        .filter(shouldShowBulletin)
        .map((one) => this.#cards.fill("bulletin", one.id, withLocalTime(one))),
      ...(seek && !seek.paused ? [this.#cards.fill("seek", "", seek)] : []),
    ];
  }

  /** Returns a card if a link to confirm an address was just sent, or could not be. */
  #mailCards() {
    const { mailSent: text, emailUrl } = this.dataset;
    if (text) return [this.#cards.fill("mail-sent", "", { text })];
    const id = `address-${this.#undelivered?.id}`;
    if (!this.#undelivered || isRead(id) || location.pathname === emailUrl) return [];
    return [this.#cards.fill("undelivered", id, this.#undelivered)];
  }

  #draw() {
    const { invitations, seek } = this.#notices;
    const invited = invitations.map((one) => {
      const question = this.#question?.id === one.id ? this.#question?.text : "";
      return this.#cards.fill("invitation", one.id, { ...one, question });
    });
    const paused = seek?.paused ? [this.#cards.fill("paused", "", {})] : [];
    const answers = [
      ...(this.#blocked ? [this.#cards.fill("blocked", "", { name: this.#blocked })] : []),
      ...(this.#error ? [this.#cards.fill("trouble", "", this.#error)] : []),
    ];
    const putOff = putOffInvitations();
    const unanswered = invited.filter((_, index) => !putOff.includes(invitations[index]?.id));
    const [waiting, news] = [paused.concat(invited), paused.concat(unanswered)];
    // At a table they stay in the inbox, since anywhere else they would cover a card or a button.
    const isAtTable = document.getElementById("table-root") !== null;
    const shown = this.#inbox.isOpen
      ? []
      : [...(isAtTable ? [] : news.slice(0, NEWS_SHOWN)), ...answers];
    const inInbox = [...waiting, ...answers].filter((card) => !shown.includes(card));
    this.#cards.show([this, [...this.#urgentCards(), ...shown]], [this.#inbox.list, inInbox]);
    this.#inbox.draw(waiting.length, news.length > 0);
    const unseen = isAtTable ? news.map((card) => card.querySelector("b")?.textContent) : [];
    setText(this.#spoken, unseen.slice(-NEWS_SHOWN).join(". "));
  }

  #onInboxToggle() {
    this.#question = null;
    this.#clearAnswers();
  }

  #clearAnswers() {
    this.#blocked = "";
    this.#error = null;
    this.#draw();
  }

  /**
   * Accepts an invitation, or asks first if the server says that a running match is at stake.
   * @param {string} id
   * @param {boolean} isSure
   */
  async #accept(id, isSure) {
    const route = `invitations/${id}/accept/?unless_playing=${!isSure}`;
    this.#goToTable((await this.#request("POST", route))?.id);
    if (!this.#error?.playing) return;
    this.#question = { id, text: this.#error.message };
    this.#clearAnswers();
    const card = this.#cards.find("invitation", id);
    card?.querySelectorAll("[name=accept-anyway]").forEach(disableBriefly);
    this.#focus(id, "stay");
  }

  /**
   * @param {string} id The invitation's.
   * @param {string} name Its button's.
   */
  #focus(id, name) {
    const button = this.#cards.find("invitation", id)?.querySelector(`[name=${name}]`);
    if (button instanceof HTMLElement) button.focus();
  }

  /** @param {string} id The invitation's. */
  async #blockSender(id) {
    const name = this.#notices.invitations.find((one) => one.id === id)?.from;
    if (await this.#request("POST", `invitations/${id}/block/`)) this.#blocked = name;
    this.#draw();
  }

  /**
   * @param {string | null} name
   * @param {string} id The id of the invitation or bulletin, or of a call's table.
   */
  async #onButton(name, id) {
    switch (name) {
      case "accept":
        return this.#accept(id, false);
      case "accept-anyway":
        return this.#accept(id, true);
      case "stay":
        this.#question = null;
        this.#draw();
        return this.#focus(id, "accept");
      case "put-off":
        putInvitationOff(id);
        this.#inbox.close();
        return this.#draw();
      case "block":
        return this.#blockSender(id);
      case "decline":
        return this.#request("POST", `invitations/${id}/decline/`);
      case "bots":
        return this.#goToTable((await this.#request("POST", "quick-match/bots/"))?.id);
      case "stop":
        return this.#request("DELETE", "quick-match/");
      case "later":
        this.#postponed = this.#moderation;
        return this.#draw();
      case "mail-read":
        this.dataset.mailSent = "";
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
        return this.#request("POST", `tournaments/${bulletin?.tournament}/join/`);
      }
      case "read":
        markBulletinRead(id);
        return this.#draw();
      default:
        return this.#clearAnswers();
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
    const response = await fetch(`/api/v1/${route}`, {
      method,
      headers: {
        "Accept-Language": document.documentElement.lang,
        "Content-Type": "application/json",
        "X-CSRFToken": csrfToken(),
      },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(10_000),
    }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    this.#busy = false;
    const message = answer?.message ?? this.dataset.failed;
    this.#error = response?.ok ? null : { message, playing: answer?.code === "already_playing" };
    this.#draw();
    return response?.ok ? (answer ?? {}) : null;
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

/** @param {Fields} bulletin One about a new start has that time as its text. */
function withLocalTime(bulletin) {
  return bulletin.moved ? { ...bulletin, text: formatDate(bulletin.text, "moment") } : bulletin;
}
