/** Waits for a suspension or a ban to end. Its sockets are refused, so the page has to ask. */

const FIRST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 30_000;

/** @type {Promise<void> | null} One for all of the page's sockets. */
let waiting = null;

/** Resolves when the user is no longer shut out. It asks ever more seldom, and never if hidden. */
export function readmission() {
  waiting ??= poll().finally(() => {
    waiting = null;
  });
  return waiting;
}

async function poll() {
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(1.5 * wait, LONGEST_WAIT_MS)) {
    await pause(wait);
    if (!document.hidden && (await isLetIn())) return;
  }
}

/**
 * Resolves after a time, or when the page is hidden or shown.
 * @param {number} ms
 */
function pause(ms) {
  return new Promise((resolve) => {
    const end = () => {
      document.removeEventListener("visibilitychange", end);
      clearTimeout(timer);
      resolve(null);
    };
    const timer = setTimeout(end, ms);
    document.addEventListener("visibilitychange", end);
  });
}

async function isLetIn() {
  const request = { signal: AbortSignal.timeout(LONGEST_WAIT_MS) };
  const response = await fetch("/api/v1/account/", request).catch(() => null);
  const account = await response?.json().catch(() => null);
  // Someone who has logged out is a visitor like any other.
  return response?.status === 401 || account?.shut_out === false;
}
