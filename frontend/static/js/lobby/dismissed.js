/** Remembers which bulletins, invitations and announcement the user has put away. */

import { load, save } from "../lib/storage.js";

const KEPT = 20;
const INVITATIONS_KEPT = 200;

/** @type {string[]} */
let read = load("bulletins") ?? [];
/** @type {string[]} Stands in for `localStorage` where that is blocked. */
let putOff = [];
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
export function isRead(id) {
  return read.includes(id);
}

/** @param {string} id */
export function markBulletinRead(id) {
  read = [id, ...read].slice(0, KEPT);
  save("bulletins", read);
}

/**
 * Returns the ids of the invitations that were put off, in any tab.
 * @returns {string[]}
 */
export function putOffInvitations() {
  return load("invitations") ?? putOff;
}

/** @param {string} id */
export function putInvitationOff(id) {
  putOff = [...new Set([id, ...putOffInvitations()])].slice(0, INVITATIONS_KEPT);
  save("invitations", putOff);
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
