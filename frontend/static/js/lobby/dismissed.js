/** Remembers which bulletins and which announcement the user has dismissed. */

import { load, save } from "../lib/storage.js";

const KEPT = 20;

/** @type {string[]} */
let read = load("bulletins") ?? [];
/** Stands in for `sessionStorage` where that is blocked. */
let closed = "";

/**
 * Whether to show a bulletin: not once read, not on the page it links to, and not at a table.
 * @param {Record<string, any>} bulletin
 */
export function shouldShowBulletin({ id, url }) {
  const isAtTable = document.getElementById("table-root") !== null;
  return !read.includes(id) && !location.pathname.startsWith(url) && !isAtTable;
}

/** @param {string} id */
export function markBulletinRead(id) {
  read = [id, ...read].slice(0, KEPT);
  save("bulletins", read);
}

/** Returns the text of the announcement that was last closed in this tab. */
export function closedAnnouncement() {
  try {
    return sessionStorage.getItem("announcement");
  } catch {
    return closed;
  }
}

/** @param {string} text */
export function closeAnnouncement(text) {
  closed = text;
  try {
    sessionStorage.setItem("announcement", text);
  } catch {
    // Storage is blocked, so the announcement stays closed on this page only.
  }
}
