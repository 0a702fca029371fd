/**
 * The chat at a live table: a button that counts unread lines, and a panel that it opens. The chat
 * itself is loaded when the panel is first opened, or the first line comes.
 */

import { errorMessage } from "../lib/api.js";
import { closeButton } from "../lib/dialogs.js";
import { button, element, setAttributes, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { onDemand } from "../lib/on-demand.js";

/** @import {Connection, ConnectionState, Message} from "../lib/connection.js" */
/** @import {Loader} from "../lib/on-demand.js" */
/** @import {TableChat} from "./table-chat.js" */

/** @type {Loader<typeof import("./table-chat.js")>} */
const loadChat = onDemand(new URL("table-chat.js", import.meta.url));

export class ChatDrawer {
  /** @type {TableChat | null} */
  #chat = null;
  /** @type {((chat: TableChat) => void)[]} What the socket has said before the chat was loaded. */
  #backlog = [];
  #failure = element("p", { role: "status" });
  #unread = 0;
  #badge = element("span", { class: "chat-badge", "aria-hidden": true });
  #opener = button([icon("chat"), this.#badge], () => this.#setOpen(Boolean(this.#panel.hidden)), {
    class: "icon-button chat-opener",
    name: "chat",
    title: gettext("Chat"),
  });
  // Not a modal dialog: the match goes on, and can be played with the chat open.
  #panel = element(
    "section",
    { class: "chat-drawer", "aria-label": gettext("Chat"), tabindex: -1, hidden: true },
    element(
      "div",
      { class: "dialog-head chat-head" },
      element("h2", {}, gettext("Chat")),
      closeButton(() => this.#setOpen(false)),
    ),
    this.#failure,
  );

  /** Adds the button and the panel to the page. Call it after the table is mounted. */
  mount() {
    document.querySelector(".top-title")?.after(this.#opener);
    this.#opener.closest("main")?.append(this.#panel);
    this.#panel.addEventListener("keydown", (event) => {
      // Keep typed letters from reaching the board's shortcuts.
      event.stopPropagation();
      if (event.key === "Escape") this.#setOpen(false);
    });
    this.#setUnread(this.#unread);
  }

  /**
   * @param {ConnectionState} link
   * @param {Connection | null} connection
   */
  onLink(link, connection) {
    this.#passOn((chat) => chat.onLink(link, connection));
  }

  /** @param {Message} message */
  onMessage(message) {
    this.#passOn((chat) => chat.onMessage(message));
    if (message.type === "chat" || message.lines?.length > 0) this.#load();
  }

  /** @param {(chat: TableChat) => void} call */
  #passOn(call) {
    if (this.#chat) call(this.#chat);
    else this.#backlog.push(call);
  }

  /** @param {{mayReload?: boolean}} [options] */
  async #load(options) {
    try {
      const { TableChat } = await loadChat(options);
      if (!this.#chat) this.#addChat(new TableChat());
    } catch (error) {
      setText(this.#failure, errorMessage(error));
    }
  }

  /** @param {TableChat} chat */
  #addChat(chat) {
    this.#chat = chat;
    const href = new URL("../../css/chat.css", import.meta.url).href;
    document.head.append(element("link", { rel: "stylesheet", href }));
    this.#failure.replaceWith(chat);
    chat.addEventListener("chat-line", () => {
      if (this.#panel.hidden) this.#setUnread(this.#unread + 1);
    });
    for (const call of this.#backlog.splice(0)) call(chat);
  }

  /** @param {boolean} open */
  #setOpen(open) {
    if (open) this.#load({ mayReload: true });
    this.#panel.hidden = !open;
    this.#setUnread(0);
    // Focus the panel, not the field: a phone's keyboard would cover the table.
    (open ? this.#panel : this.#opener).focus();
  }

  /** @param {number} unread */
  #setUnread(unread) {
    this.#unread = unread;
    setText(this.#badge, unread ? String(Math.min(unread, 99)) : "");
    const unreadLabel = ngettext(
      "Chat, %(count)s new message",
      "Chat, %(count)s new messages",
      unread,
    );
    setAttributes(this.#opener, {
      "aria-label": unread ? unreadLabel : gettext("Chat"),
      "aria-expanded": !this.#panel.hidden,
    });
  }
}
