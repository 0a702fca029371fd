/** Builds one line of chat. Another person's name is a button that opens Report and Block. */

import { formatDate } from "../lib/dates.js";
import { button, element, setAttributes } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/**
 * @typedef {object} Line
 * @property {string} id
 * @property {string} name
 * @property {string} text
 * @property {boolean} guest
 * @property {boolean} bot
 * @property {boolean} spectator
 * @property {boolean} yours
 * @property {string} at
 */

/**
 * @param {Line} line
 * @param {(() => void) | null} block Null for an anonymous reader, who cannot block or report.
 * @param {() => void} report
 */
export function createLine(line, block, report) {
  const { name } = line;
  const roles = [
    line.guest && gettext("guest"),
    line.bot && gettext("bot"),
    line.spectator && gettext("spectator"),
  ];
  const role = roles.filter(Boolean).join(", ");
  const actions = element("div", { class: "chat-actions", hidden: true });
  /** @type {HTMLElement} */
  let author = element("b", {}, element("bdi", {}, name));
  if (block && !line.yours) {
    const toggle = () => {
      actions.hidden = !actions.hidden;
      setAttributes(author, { "aria-expanded": !actions.hidden });
      actions.scrollIntoView({ block: "nearest" });
    };
    author = button(author, toggle, { class: "chat-author", "aria-expanded": false });
    actions.append(
      button(gettext("Report the line"), report),
      button(gettext("Block %(name)s", { name }), block, { class: "button danger" }),
      element("span", {}, gettext("Hides their chat and invitations.")),
    );
  }
  const time = formatDate(line.at, "moment");
  return element(
    "div",
    { class: line.yours ? "chat-line yours" : "chat-line", title: time },
    author,
    role && element("small", {}, ` (${role})`),
    " ",
    element("bdi", { class: "chat-text" }, line.text),
    actions,
  );
}
