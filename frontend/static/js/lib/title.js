/** The tab's title, which begins with how many tables wait for you, and the app's badge. */

const COUNT = /^\(\d+\) /;

/** Returns the title without its count. */
export function bareTitle() {
  return document.title.replace(COUNT, "");
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${document.title.match(COUNT)?.[0] ?? ""}${title}`;
}

/**
 * @param {number} inTitle The tables that wait for you, less the one that this page shows.
 * @param {number} inAll
 */
export function showWaitingTables(inTitle, inAll) {
  document.title = `${inTitle ? `(${inTitle}) ` : ""}${bareTitle()}`;
  navigator.setAppBadge?.(inAll).catch(() => {});
}
