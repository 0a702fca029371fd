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
 * @param {string} tableId
 * @returns {number | null} The last move that this browser showed at the table.
 */
export function recallSeq(tableId) {
  const seq = recall("seen")?.[tableId];
  return Number.isInteger(seq) && seq >= 0 ? seq : null;
}

/**
 * @param {string} tableId
 * @param {number} seq
 */
export function rememberSeq(tableId, seq) {
  const others = Object.entries(recall("seen") ?? {}).filter(([id]) => id !== tableId);
  remember("seen", Object.fromEntries([...others, [tableId, seq]].slice(-TABLES_KEPT)));
}
