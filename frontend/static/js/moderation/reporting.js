/** Reports a player, a chat line or a match to the moderators, without leaving the table. */

import { csrfToken } from "../lib/csrf.js";
import { button, element, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** @import {Table} from "../lib/protocol.js" */

/** Returns where to post a report, or null for an anonymous visitor and in a lesson. */
function reportEndpoint() {
  const path = document.querySelector("[data-report]")?.getAttribute("data-report");
  return path && document.querySelector("site-notices[data-known]") ? path : null;
}

/**
 * @param {string} subject Such as `line/12/` or `seat/2/`; empty for the match.
 * @returns {Promise<{sent: boolean, message: string}>}
 */
export async function sendReport(subject) {
  const response = await fetch((reportEndpoint() ?? "") + subject, {
    method: "POST",
    headers: { Accept: "application/json", "X-CSRFToken": csrfToken() },
    // The quick report does not ask for a ground, so it gives none in particular.
    body: new URLSearchParams({ ground: "other" }),
    signal: AbortSignal.timeout(10_000),
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  return answer ?? { sent: false, message: gettext("The report was not sent. Please try again.") };
}

/**
 * Builds the menu's section with a report button for each other person, and one for the match.
 * @param {Table | null} table
 */
export function reportSection(table) {
  if (!table || !reportEndpoint()) return null;
  const note = element("p", { role: "status" });
  /** @type {(label: string, subject: string) => HTMLElement} */
  const item = (label, subject) =>
    button(label, async () => {
      setText(note, (await sendReport(subject)).message);
      note.scrollIntoView({ block: "nearest" });
    });
  const moderateUrl = document.querySelector("[data-moderate]")?.getAttribute("data-moderate");
  const others = table.seats.filter((seat) => !seat.bot && seat.seat !== table.you);
  return element(
    "section",
    {},
    element("h3", {}, gettext("Tell a moderator")),
    element(
      "div",
      { class: "button-row" },
      ...others.map(({ name, seat }) =>
        item(gettext("Report %(name)s", { name }), `seat/${seat}/`),
      ),
      item(gettext("Report the match"), ""),
      ...(moderateUrl
        ? [element("a", { class: "button", href: moderateUrl }, gettext("Moderate the table"))]
        : []),
    ),
    note,
  );
}
