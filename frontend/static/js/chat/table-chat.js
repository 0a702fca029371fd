/**
 * A table's chat. It has no socket of its own: whoever owns the table's connection passes on its
 * state to `onLink`, and its messages to `onMessage`.
 */

import { newMessageId } from "../lib/connection.js";
import { button, element, rebuildIfChanged, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { sendReport } from "../moderation/reporting.js";
import { createLine } from "./line.js";

/** @import {Connection, ConnectionState, Message} from "../lib/connection.js" */
/** @import {Line} from "./line.js" */

const LINE_LENGTH = 300;
const LINES_KEPT = 200;

export class TableChat extends HTMLElement {
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Map<string, Message>} Sent lines that have had no answer yet, by id. */
  #unanswered = new Map();
  /** @type {number | null} The id of the newest line. Null until the first history. */
  #newest = null;
  #hasUser = false;
  #log = element("div", {
    class: "chat-log",
    role: "log",
    tabindex: 0,
    "aria-label": gettext("Chat"),
    "data-empty": gettext("Nobody has said anything yet."),
  });
  #phrases = element("div", { class: "chat-phrases" });
  #note = element("p", { class: "chat-note", role: "status" });
  #restriction = element("p", { class: "chat-note" });
  #field = element("input", {
    type: "text",
    maxlength: LINE_LENGTH,
    autocomplete: "off",
    enterkeyhint: "send",
    placeholder: gettext("Write a message"),
    "aria-label": gettext("Write a message"),
  });
  #form = element(
    "form",
    { class: "chat-form", hidden: true },
    this.#field,
    element("button", { class: "button" }, gettext("Send")),
  );

  constructor() {
    super();
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = this.#field.value.trim();
      this.#field.value = "";
      if (text) this.#send({ text });
    });
    new ResizeObserver(() => this.#scrollDown()).observe(this.#log);
  }

  connectedCallback() {
    this.append(this.#log, this.#phrases, this.#form, this.#note, this.#restriction);
  }

  /**
   * @param {ConnectionState} link
   * @param {Connection | null} connection
   */
  onLink(link, connection) {
    this.#connection = connection;
    if (link === "open") for (const line of this.#unanswered.values()) connection?.send(line);
  }

  /** @param {Message} message */
  onMessage(message) {
    switch (message.type) {
      case "chat_history":
        this.#drawControls(message.may_send, message.phrases, message.silenced);
        return this.#replaceLines(message.lines);
      case "chat":
        return this.#addLines([message.line]);
      case "said":
        this.#unanswered.delete(message.id);
        return this.#showNote("");
      case "blocked":
        return this.#showNote(gettext("You have blocked %(name)s.", { name: message.name }));
      case "chat_refused":
        this.#field.value ||= this.#unanswered.get(message.id)?.text ?? "";
        this.#unanswered.delete(message.id);
        return this.#showNote(message.message, true);
    }
  }

  /** @param {{text: string} | {phrase: string}} content */
  #send(content) {
    const id = newMessageId();
    const line = { type: "say", id, ...content };
    this.#unanswered.set(id, line);
    if (this.#connection?.send(line)) this.#connection.check();
    else this.#showNote(gettext("It will be sent when the connection is back."));
  }

  /**
   * @param {"text" | "phrases" | "none"} maySend
   * @param {Record<string, string>} phrases
   * @param {string | null} silenced Why a user may not speak just now.
   */
  #drawControls(maySend, phrases, silenced) {
    this.#hasUser = maySend !== "none" || Boolean(silenced);
    this.dataset.voice = maySend;
    this.#form.hidden = maySend !== "text";
    this.#phrases.hidden = maySend === "none";
    rebuildIfChanged(this.#phrases, phrases, () =>
      Object.entries(phrases).map(([phrase, text]) => button(text, () => this.#send({ phrase }))),
    );
    const restrictions = {
      text: "",
      phrases: gettext("With an account you can write your own messages at public tables."),
      none: gettext("Sit down or log in to chat."),
    };
    setText(this.#restriction, silenced ?? restrictions[maySend]);
  }

  /**
   * Replaces the lines shown. Unchanged ones stay, so that a screen reader does not repeat them.
   * @param {Line[]} lines
   */
  #replaceLines(lines) {
    const wanted = new Set(lines.map(keyOf));
    for (const node of [...this.#log.children]) {
      if (!wanted.delete(node.getAttribute("data-key") ?? "")) node.remove();
    }
    this.#addLines(lines.filter((line) => wanted.has(keyOf(line))));
    this.#newest ??= 0;
  }

  /** @param {Line[]} lines */
  #addLines(lines) {
    const log = this.#log;
    const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    const newest = this.#newest;
    for (const line of lines) {
      const block = this.#hasUser ? () => this.#block(line) : null;
      const node = createLine(line, block, () => this.#report(line));
      Object.assign(node.dataset, { id: line.id, key: keyOf(line) });
      const next = [...log.children].find((one) => Number(one.getAttribute("data-id")) > +line.id);
      log.insertBefore(node, next ?? null);
      this.#newest = Math.max(this.#newest ?? 0, +line.id);
      if (newest !== null && +line.id > newest && !line.yours) {
        this.dispatchEvent(new Event("chat-line"));
      }
    }
    while (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
    if (wasAtEnd || lines.some((line) => line.yours)) this.#scrollDown();
  }

  /** @param {Line} line */
  #block(line) {
    this.#log.focus();
    if (this.#connection?.send({ type: "block", line: line.id })) return;
    this.#showNote(gettext("The server did not answer. Please try again."), true);
  }

  /** @param {Line} line */
  async #report(line) {
    const { sent, message } = await sendReport(`line/${line.id}/`);
    this.#showNote(message, !sent);
  }

  /** @param {string} text */
  #showNote(text, isError = false) {
    setText(this.#note, text);
    this.#note.classList.toggle("chat-error", isError);
  }

  #scrollDown() {
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}

/** @param {Line} line */
function keyOf({ id, name }) {
  return `${id} ${name}`;
}

customElements.define("table-chat", TableChat);
