/** Does the browser's part in the seal: saves the first hash that it sees, and sends a value. */

import { loadForTable, saveForTable } from "../lib/storage.js";

/** @import {TableApi} from "../lib/api.js" */
/** @import {Table} from "../lib/protocol.js" */

/**
 * @typedef {object} SavedSeal What this browser has saved of a table's seal, to check the record.
 * @property {string} hash
 * @property {string} [value] Chosen after the hash was seen.
 * @property {number[]} [bots] The house bots' seats, when this browser first saw the match.
 * @property {boolean} [counted] Whether the table has said that the value counts.
 */

const TABLES_KEPT = 200;

/** @type {Map<string, SavedSeal>} The saved seals, for a browser that has no storage. */
const inMemory = new Map();
let sent = false;

/**
 * @param {string} tableId
 * @returns {SavedSeal | undefined}
 */
export function loadSavedSeal(tableId) {
  return loadForTable("seals", tableId) ?? inMemory.get(tableId);
}

/**
 * Saves the table's seal, and sends this browser's value. Call it with every `table` message.
 * @param {Table} table
 * @param {TableApi} api
 */
export function contributeToSeal({ id, preset, seal, seats, status, you }, api) {
  if (!seal || (status !== "open" && status !== "playing")) return;
  const saved = loadSavedSeal(id) ?? { hash: seal.hash };
  if (status === "playing") saved.bots ??= seats.filter(({ bot }) => bot).map(({ seat }) => seat);
  if (saved.value && seal.values.includes(saved.value)) saved.counted = true;
  if (you !== null && !seal.values[you] && !sent && !preset) {
    sent = true;
    const random = crypto.getRandomValues(new BigUint64Array(2));
    saved.value ??= Array.from(random, (part) => part.toString(16).padStart(16, "0")).join("");
    api.post("seal", { hash: saved.hash, value: saved.value }).catch(() => {
      sent = false;
    });
  }
  inMemory.set(id, saved);
  saveForTable("seals", id, saved, TABLES_KEPT);
}
