/** How the stock looks, on any board. */

import { gettext, ngettext } from "../../lib/i18n.js";

/** @import {Model} from "../contracts.js" */

/**
 * Until the first deal the view counts no cards, yet the deck should lie ready.
 * @param {Model} model
 * @param {number} count
 */
export function stockLook({ shown }, count) {
  if (shown.seq === 0 && count === 0) {
    return { label: gettext("Stock"), count: "", empty: false, deep: true };
  }
  const label = ngettext("Stock, %(count)s card", "Stock, %(count)s cards", count);
  return { label, count: String(count), empty: count <= 0, deep: count > 1 };
}
