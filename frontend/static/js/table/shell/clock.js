/** The running clock: the time left, inside a ring that empties. */

import { element, setAttributes, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";

const URGENT_SECONDS = 5;
/** The last five minutes are counted down by the second. */
const COUNTED_SECONDS = 300;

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
    const [short, spoken] = timeLeft(seconds);
    setText(this.node, short);
    setAttributes(this.node, {
      "data-urgent": urgent,
      "data-long": seconds > 99,
      "aria-label": spoken,
    });
    if (urgent && seconds > 0 && seconds !== this.#seconds) this.#onUrgent(seconds);
    this.#seconds = seconds;
    if (left === 0) clearInterval(this.#timer);
  }
}

/**
 * Returns the time left as the ring shows it, and as it is spoken.
 * @param {number} seconds
 * @returns {[string, string]}
 */
function timeLeft(seconds) {
  const [minutes, hours] = [Math.round(seconds / 60), Math.round(seconds / 3600)];
  if (minutes > 99) {
    return [
      gettext("%(count)s h", { count: hours }),
      ngettext("%(count)s hour left", "%(count)s hours left", hours),
    ];
  }
  if (seconds > COUNTED_SECONDS) {
    return [
      gettext("%(count)s m", { count: minutes }),
      ngettext("%(count)s minute left", "%(count)s minutes left", minutes),
    ];
  }
  return [String(seconds), ngettext("%(count)s second left", "%(count)s seconds left", seconds)];
}
