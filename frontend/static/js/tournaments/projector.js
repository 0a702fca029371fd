/** Pages through each list that is too long for a projector, where nobody can scroll. */

/** @import {LivePart} from "./live-part.js" */

const TURN_MS = 8000;
/** How much of a screenful one turn scrolls. */
const STEP = 0.85;

/**
 * Scrolls each panel a screenful at a time, and at its end asks for its next page.
 * @param {LivePart} live
 */
export function turnPages(live) {
  /** @type {Map<string, number>} The turns that each panel has scrolled, by its classes. */
  const turns = new Map();
  const panels = () => document.querySelectorAll(".boards > .panel");
  const scroll = () => {
    for (const panel of panels()) {
      panel.scrollTop = (turns.get(panel.className) ?? 0) * STEP * panel.clientHeight;
    }
  };
  setInterval(() => {
    const pages = [...panels()].flatMap((panel) => {
      const isAtEnd = panel.scrollTop + panel.clientHeight >= panel.scrollHeight - 1;
      turns.set(panel.className, isAtEnd ? 0 : (turns.get(panel.className) ?? 0) + 1);
      return isAtEnd ? nextPages(panel) : [];
    });
    if (pages.length) live.showPages(pages);
    else scroll();
  }, TURN_MS);
  document.addEventListener("htmx:afterSwap", scroll);
}

/**
 * @param {Element} panel
 * @returns {[list: string, page: string][]}
 */
function nextPages(panel) {
  return [...panel.querySelectorAll("[data-next]")].map((pager) => [
    pager.getAttribute("data-list") ?? "",
    pager.getAttribute("data-next") ?? "",
  ]);
}
