/** Loads a module when it is first needed, so that a page's first visit does not pay for it. */

import { gettext } from "./i18n.js";

/**
 * Returns a function that imports the module, or throws an error that can be shown to the user.
 * @param {URL} url
 * @returns {() => Promise<any>}
 */
export function onDemand(url) {
  let failures = 0;
  return () =>
    // A browser remembers an address that failed, so another try needs a new one.
    import(failures ? `${url}?try=${failures}` : `${url}`).catch(() => {
      failures += 1;
      throw new Error(gettext("The server did not answer. Please try again."));
    });
}

/** @type {() => Promise<typeof import("./confetti.js")>} */
const loadConfetti = onDemand(new URL("confetti.js", import.meta.url));

/**
 * Throws confetti once its module has come. With no network there is none.
 * @param {number} count
 * @param {string} [colour]
 */
export async function celebrate(count, colour) {
  (await loadConfetti().catch(() => null))?.throwConfetti(count, colour);
}
