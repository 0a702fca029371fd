/** A link in a read-only field, with buttons that copy and share it. */

import { element } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { enableLinkSharing } from "../../lib/share-link.js";

/**
 * @param {string} url
 * @param {string} label
 * @param {string} [text] Is shared with the link.
 */
export function linkPanel(url, label, text) {
  const field = element("input", { type: "text", readonly: true, value: url });
  const panel = element(
    "div",
    { class: "link-panel" },
    element("label", {}, label, field),
    element(
      "div",
      { class: "button-row" },
      element("button", { class: "button", "data-copy": true }, gettext("Copy the link")),
      element("button", { class: "button", "data-share": true }, gettext("Share")),
    ),
    element("p", {
      role: "status",
      "data-copied": gettext("The link is copied."),
      "data-failed": gettext("The link is selected. Copy it from the box above."),
    }),
  );
  enableLinkSharing(panel, text);
  return panel;
}
