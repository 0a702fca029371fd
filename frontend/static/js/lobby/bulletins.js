/** Which bulletins this browser still has to show. */

import { recall, remember } from "../table/storage.js";

const KEPT = 20;

/** @type {string[]} */
let read = recall("bulletins") ?? [];

/**
 * The page that a bulletin leads to says the same itself.
 * @param {Record<string, any>} bulletin
 */
export function isNews({ id, url }) {
  return !read.includes(id) && !location.pathname.startsWith(url);
}

/** @param {string} id */
export function markRead(id) {
  read = [id, ...read].slice(0, KEPT);
  remember("bulletins", read);
}
