/** The paces that a host can choose between. */

import { gettext } from "../../lib/i18n.js";

/** Returns each pace's name, by its key. */
export function paceNames() {
  return new Map([
    ["relaxed", gettext("Relaxed")],
    ["brisk", gettext("Brisk")],
    ["normal", gettext("Normal")],
    ["blitz", gettext("Blitz")],
  ]);
}
