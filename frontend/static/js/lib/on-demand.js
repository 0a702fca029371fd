/** Loads a module when it is first needed, so that a page's first visit does not pay for it. */

import { gettext } from "./i18n.js";

/**
 * @template Module
 * @typedef {(options?: {mayReload?: boolean}) => Promise<Module>} Loader
 */

/**
 * Returns a function that imports the module, or throws an error that can be shown to the user.
 *
 * Some failures last as long as the page: a newer site's module may not fit those that the page
 * has, and a browser may never ask again for one of its imports that failed. So with `mayReload`,
 * which is for a tap, a repeated failure reloads the page if the server answers.
 * @param {URL} url
 * @returns {Loader<any>}
 */
export function onDemand(url) {
  let failures = 0;
  return async ({ mayReload = false } = {}) => {
    const earlier = failures;
    try {
      // A browser may remember an address that failed, so another try needs a new one.
      return await import(earlier ? `${url}?try=${earlier}` : `${url}`);
    } catch {
      failures = earlier + 1;
      if (mayReload && earlier > 0 && (await serverAnswers(url))) location.reload();
      throw new Error(gettext("The server did not answer. Please try again."));
    }
  };
}

/**
 * A 404 is an answer too, since a newer site may have renamed the file.
 * @param {URL} url
 */
async function serverAnswers(url) {
  const response = await fetch(url, { method: "HEAD", cache: "no-store" }).catch(() => null);
  return response !== null && response.status < 500;
}

/** @type {Loader<typeof import("./confetti.js")>} */
const loadConfetti = onDemand(new URL("confetti.js", import.meta.url));

/**
 * Throws confetti once its module has come. With no network there is none.
 * @param {number} count
 * @param {string} [colour]
 */
export async function celebrate(count, colour) {
  (await loadConfetti().catch(() => null))?.throwConfetti(count, colour);
}
