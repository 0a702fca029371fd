/** Keeps the screen on during a match, where the browser allows it. Plain HTTP does not. */

export class WakeLock {
  #wanted = false;
  /** @type {Promise<WakeLockSentinel | null> | null} */
  #lock = null;

  constructor() {
    // The browser takes the lock away from a hidden tab.
    document.addEventListener("visibilitychange", () => this.#renew());
  }

  /** @param {boolean} wanted */
  hold(wanted) {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#renew();
  }

  #renew() {
    this.#lock?.then((lock) => lock?.release());
    const asks = this.#wanted && !document.hidden && "wakeLock" in navigator;
    // A phone that is saving its battery refuses.
    this.#lock = asks ? navigator.wakeLock.request("screen").catch(() => null) : null;
  }
}
