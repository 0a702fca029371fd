/** Which bulletins this browser still has to show. */

import { load, save } from "../lib/storage.js";

const KEPT = 20;

/** @type {string[]} */
let read = load("bulletins") ?? [];

/**
 * The page that a bulletin leads to says the same itself, and a table has no room to spare.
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
