/** The browser's part in the seal: it keeps the first hash that it saw, and adds a value. */

import { recallFor, rememberFor } from "../lib/storage.js";

/** @import {TableApi} from "../lib/api.js" */
/** @import {Table} from "../lib/protocol.js" */

/**
 * @typedef {object} Witness What this browser knows of a table's seal, whatever the server says.
 * @property {string} hash
 * @property {string} [value] Chosen after the hash was seen.
 * @property {number[]} [bots] The house bots' seats, when this browser first saw the match.
 * @property {boolean} [counted] Whether the table has said that the value counts.
 */

const TABLES_KEPT = 200;

/** @type {Map<string, Witness>} For a browser that has no storage. */
const witnessed = new Map();
let sent = false;

/**
 * @param {string} tableId
 * @returns {Witness | undefined}
 */
export function witnessOf(tableId) {
  return recallFor("seals", tableId) ?? witnessed.get(tableId);
}

/**
 * Call this with every description of the table.
 * @param {Table} table
 * @param {TableApi} api
 */
export function pledge({ id, seal, seats, status, you }, api) {
  if (!seal || (status !== "open" && status !== "playing")) return;
  const witness = witnessOf(id) ?? { hash: seal.hash };
  if (status === "playing") witness.bots ??= seats.filter(({ bot }) => bot).map(({ seat }) => seat);
  if (witness.value && seal.values.includes(witness.value)) witness.counted = true;
  if (you !== null && !seal.values[you] && !sent) {
    sent = true;
    const random = crypto.getRandomValues(new BigUint64Array(2));
    witness.value ??= Array.from(random, (part) => part.toString(16).padStart(16, "0")).join("");
    api.post("seal", { hash: witness.hash, value: witness.value }).catch(() => {
      sent = false;
    });
  }
  witnessed.set(id, witness);
  rememberFor("seals", id, witness, TABLES_KEPT);
}
