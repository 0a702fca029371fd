/** The match in words: a list to read, and a live region that speaks. */

import { element } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

const LINES_KEPT = 300;
const SPOKEN_MS = 5000;

export class Log {
  /** Newest first, so that the latest line is in view without scrolling. */
  list = element("ol", {
    class: "log",
    tabindex: 0,
    "aria-label": gettext("Log"),
    "data-empty": gettext("The moves will be told here."),
  });
  voice = element("div", { class: "visually-hidden voice", "aria-live": "polite" });

  get newest() {
    return this.list.firstElementChild?.textContent ?? "";
  }

  /**
   * @param {string[]} lines
   * @param {{missed?: boolean, spoken?: boolean}} [manner]
   */
  write(lines, { missed = false, spoken = true } = {}) {
    if (lines.length === 0) return;
    const text = lines.join(" ");
    const tag = missed && element("small", {}, gettext("While you were away"));
    this.list.prepend(element("li", {}, tag, text));
    this.list.children[LINES_KEPT]?.remove();
    if (spoken) this.say(text);
  }

  /**
   * Speaks a text and then forgets it, as it may name a card that is hidden again.
   * @param {string} text
   */
  say(text) {
    const line = element("p", {}, text);
    this.voice.append(line);
    setTimeout(() => line.remove(), SPOKEN_MS);
  }
}
