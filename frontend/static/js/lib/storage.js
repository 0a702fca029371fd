/** What the browser remembers between visits. A browser that refuses just forgets. */

const TABLES_KEPT = 20;

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`ravspel.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`ravspel.${key}`, JSON.stringify(value));
  } catch {
    // Storage is full or turned off, and play goes on without it.
  }
}

/**
 * @param {string} key
 * @param {string} tableId
 */
export function recallFor(key, tableId) {
  return recall(key)?.[tableId];
}

/**
 * @param {string} key
 * @param {string} tableId
 * @param {unknown} value
 * @param {number} kept For how many tables, the latest first.
 */
export function rememberFor(key, tableId, value, kept) {
  const others = Object.entries(recall(key) ?? {}).filter(([id]) => id !== tableId);
  remember(key, Object.fromEntries([...others, [tableId, value]].slice(-kept)));
}

/**
 * @param {string} tableId
 * @returns {number | null} The last move that this browser showed at the table.
 */
export function recallSeq(tableId) {
  const seq = recallFor("seen", tableId);
  return Number.isInteger(seq) && seq >= 0 ? seq : null;
}

/**
 * @param {string} tableId
 * @param {number} seq
 */
export function rememberSeq(tableId, seq) {
  rememberFor("seen", tableId, seq, TABLES_KEPT);
}
