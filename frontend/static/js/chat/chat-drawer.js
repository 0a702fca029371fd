/** The chat at a live table: a button that counts unread lines, and a panel that it opens. */

import { closeButton } from "../lib/dialogs.js";
import { button, element, setAttributes, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { TableChat } from "./table-chat.js";

export class ChatDrawer {
  chat = new TableChat();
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
      { class: "chat-head" },
      element("h2", {}, gettext("Chat")),
      closeButton(() => this.#setOpen(false)),
    ),
    this.chat,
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
    this.chat.addEventListener("chat-line", () => {
      if (this.#panel.hidden) this.#setUnread(this.#unread + 1);
    });
    this.#setUnread(0);
  }

  /** @param {boolean} open */
  #setOpen(open) {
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
