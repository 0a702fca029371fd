/**
 * A table's chat. It shares the table's socket: its owner hands it the connection, and passes on
 * what that says.
 */

import { button, element, fill, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { sendReport } from "../moderation/reporting.js";
import { drawLine } from "./line.js";

/** @import {Connection, Link, Message} from "../lib/connection.js" */
/** @import {Line} from "./line.js" */

const LINE_LENGTH = 300;
const LINES_KEPT = 200;

export class TableChat extends HTMLElement {
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Map<string, Message>} What has had no answer yet, by its id. */
  #unanswered = new Map();
  /** @type {number | null} The newest line so far. Null until the first history. */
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
  #terms = element("p", { class: "chat-note" });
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
      if (text) this.#say({ text });
    });
    new ResizeObserver(() => this.#scrollDown()).observe(this.#log);
  }

  connectedCallback() {
    this.append(this.#log, this.#phrases, this.#form, this.#note, this.#terms);
  }

  /**
   * @param {Link} link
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
        this.#offer(message.may_send, message.phrases, message.silenced);
        return this.#showOnly(message.lines);
      case "chat":
        return this.#show([message.line]);
      case "said":
        this.#unanswered.delete(message.id);
        return this.#tell("");
      case "blocked":
        return this.#tell(gettext("You have blocked %(name)s.", { name: message.name }));
      case "chat_refused":
        this.#field.value ||= this.#unanswered.get(message.id)?.text ?? "";
        this.#unanswered.delete(message.id);
        return this.#tell(message.message, true);
    }
  }

  /** @param {{text: string} | {phrase: string}} words */
  #say(words) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const line = { type: "say", id, ...words };
    this.#unanswered.set(id, line);
    if (this.#connection?.send(line)) this.#connection.check();
    else this.#tell(gettext("It will be sent when the connection is back."));
  }

  /**
   * @param {"text" | "phrases" | "none"} voice
   * @param {Record<string, string>} phrases
   * @param {string | null} silenced Why a user may not speak just now.
   */
  #offer(voice, phrases, silenced) {
    this.#hasUser = voice !== "none" || Boolean(silenced);
    this.dataset.voice = voice;
    this.#form.hidden = voice !== "text";
    this.#phrases.hidden = voice === "none";
    fill(this.#phrases, phrases, () =>
      Object.entries(phrases).map(([phrase, text]) => button(text, () => this.#say({ phrase }))),
    );
    const terms = {
      text: "",
      phrases: gettext("With an account you can write your own messages at public tables."),
      none: gettext("Sit down or log in to chat."),
    };
    setText(this.#terms, silenced ?? terms[voice]);
  }

  /**
   * Leaves the lines that are unchanged, so that a screen reader does not read them again.
   * @param {Line[]} lines
   */
  #showOnly(lines) {
    const wanted = new Set(lines.map(keyOf));
    for (const node of [...this.#log.children]) {
      if (!wanted.delete(node.getAttribute("data-key") ?? "")) node.remove();
    }
    this.#show(lines.filter((line) => wanted.has(keyOf(line))));
    this.#newest ??= 0;
  }

  /** @param {Line[]} lines */
  #show(lines) {
    const log = this.#log;
    const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    const newest = this.#newest;
    for (const line of lines) {
      const block = this.#hasUser ? () => this.#block(line) : null;
      const node = drawLine(line, block, () => this.#report(line));
      Object.assign(node.dataset, { id: line.id, key: keyOf(line) });
      const next = [...log.children].find((one) => Number(one.getAttribute("data-id")) > +line.id);
      log.insertBefore(node, next ?? null);
      this.#newest = Math.max(this.#newest ?? 0, +line.id);
      if (newest !== null && +line.id > newest && !line.yours) {
        this.dispatchEvent(new CustomEvent("chat-line", { detail: line }));
      }
    }
    while (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
    if (wasAtEnd || lines.some((line) => line.yours)) this.#scrollDown();
  }

  /** @param {Line} line */
  #block(line) {
    this.#log.focus();
    if (this.#connection?.send({ type: "block", line: line.id })) return;
    this.#tell(gettext("The server did not answer. Please try again."), true);
  }

  /** @param {Line} line */
  async #report(line) {
    const { sent, message } = await sendReport(`line/${line.id}/`);
    this.#tell(message, !sent);
  }

  /** @param {string} text */
  #tell(text, isError = false) {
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
