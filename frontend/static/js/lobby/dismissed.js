/** Which bulletins this browser still has to show. */

import { recall, remember } from "../lib/storage.js";

const KEPT = 20;

/** @type {string[]} */
let read = recall("bulletins") ?? [];

/**
 * The page that a bulletin leads to says the same itself, and a table has no room to spare.
 * @param {Record<string, any>} bulletin
 */
export function isNews({ id, url }) {
  const isAtTable = document.getElementById("table-root") !== null;
  return !read.includes(id) && !location.pathname.startsWith(url) && !isAtTable;
}

/** @param {string} id */
export function markRead(id) {
  read = [id, ...read].slice(0, KEPT);
  remember("bulletins", read);
}
