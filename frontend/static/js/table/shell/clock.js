/** The running clock: the seconds left, inside a ring that empties. */

import { element, setAttributes, setText } from "../../lib/dom.js";
import { ngettext } from "../../lib/i18n.js";

const URGENT_SECONDS = 5;

export class Clock {
  node = element("span", { class: "clock", role: "timer", hidden: true });
  /** How far the server's time is ahead of this device's. */
  #skew = 0;
  #endsAt = 0;
  #length = 0;
  #timer = 0;
  #seconds = 0;
  #onUrgent;

  /** @param {(seconds: number) => void} onUrgent Called once for each of the last seconds. */
  constructor(onUrgent) {
    this.#onUrgent = onUrgent;
  }

  /** @param {string} serverTime */
  synchronize(serverTime) {
    this.#skew = Date.parse(serverTime) - Date.now();
  }

  /** @param {{deadline: string | null, clock_seconds: number | null}} clock */
  set({ deadline, clock_seconds }) {
    this.#endsAt = deadline ? Date.parse(deadline) : 0;
    this.#length = (clock_seconds ?? 0) * 1000;
    clearInterval(this.#timer);
    this.node.hidden = !deadline;
    if (!deadline) return;
    this.#timer = window.setInterval(() => this.#tick(), 200);
    this.#tick();
  }

  #tick() {
    const left = Math.max(0, this.#endsAt - this.#skew - Date.now());
    const seconds = Math.ceil(Math.min(left, this.#length || left) / 1000);
    const urgent = seconds <= URGENT_SECONDS;
    this.node.style.setProperty("--left", String(this.#length ? left / this.#length : 0));
    setText(this.node, String(seconds));
    setAttributes(this.node, {
      "data-urgent": urgent,
      "aria-label": ngettext("%(count)s second left", "%(count)s seconds left", seconds),
    });
    if (urgent && seconds > 0 && seconds !== this.#seconds) this.#onUrgent(seconds);
    this.#seconds = seconds;
    if (left === 0) clearInterval(this.#timer);
  }
}
