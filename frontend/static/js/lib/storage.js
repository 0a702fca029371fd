/** Keeps values in `localStorage`, as JSON. If storage is blocked, nothing is kept. */

/** @param {string} key */
export function load(key) {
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
export function save(key, value) {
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
export function loadForTable(key, tableId) {
  return load(key)?.[tableId];
}

/**
 * @param {string} key
 * @param {string} tableId
 * @param {unknown} value
 * @param {number} kept How many tables to keep a value for. The oldest are dropped.
 */
export function saveForTable(key, tableId, value, kept) {
  const others = Object.entries(load(key) ?? {}).filter(([id]) => id !== tableId);
  save(key, Object.fromEntries([...others, [tableId, value]].slice(-kept)));
}
