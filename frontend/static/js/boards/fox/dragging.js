/** Lets a player throw in by dragging or flicking a card towards the discard pile. */

import { dragCard } from "../../table/board-kit/motion.js";
import { DISCARD } from "./view.js";

/** @import {Move} from "../../lib/protocol.js" */
/** @import {FoxFelt} from "./felt.js" */

/** A finger that moves less than this is tapping. */
const DRAG_THRESHOLD_PX = 16;
/** The share of the distance to the pile that may remain when the card is dropped. */
const DROP_TOLERANCE = 0.4;

/**
 * @param {FoxFelt} felt
 * @param {(key: string) => Move | undefined} throwAt The throw of the card at a place, if allowed.
 * @param {(move: Move) => void} play
 */
export function enableDragging(felt, throwAt, play) {
  felt.addEventListener("pointerdown", (down) => {
    const spot = down.target instanceof Element && down.target.closest("[data-spot]");
    if (!(spot instanceof HTMLElement) || down.button !== 0 || !down.isPrimary) return;
    const key = spot.dataset.spot ?? "";
    const aimed = throwAt(key);
    const pile = felt.spot(DISCARD);
    if (!aimed || !pile) return;

    const home = spot.getBoundingClientRect();
    const goal = pile.bounds();
    const dragged = /** @type {HTMLElement} */ (spot.querySelector(".card")?.cloneNode(true));
    const listening = new AbortController();
    /** @type {(event: PointerEvent) => DOMRect} */
    const placeAt = ({ clientX, clientY }) => {
      const [x, y] = [home.x + clientX - down.clientX, home.y + clientY - down.clientY];
      return new DOMRect(x, y, home.width, home.height);
    };
    /** @type {(event: PointerEvent) => boolean} */
    const reaches = (event) =>
      distance(placeAt(event), goal) < DROP_TOLERANCE * distance(home, goal);

    /** @param {PointerEvent} event */
    const onMove = (event) => {
      if (event.pointerId !== down.pointerId) return;
      if (!dragged.isConnected && distance(placeAt(event), home) < DRAG_THRESHOLD_PX) return;
      dragCard(dragged, placeAt(event));
      spot.classList.add("lifted");
      pile.node.classList.toggle("aimed-at", reaches(event));
    };
    /** @param {PointerEvent} event */
    const onRelease = (event) => {
      if (event.pointerId !== down.pointerId) return;
      listening.abort();
      if (!dragged.isConnected) return;
      dragged.remove();
      spot.classList.remove("lifted");
      pile.node.classList.remove("aimed-at");
      swallowClick();
      // Drop the throw if the target has changed since the card was picked up.
      const sameTarget = throwAt(key)?.target === aimed.target;
      if (event.type === "pointerup" && reaches(event) && sameTarget) play(aimed);
    };
    window.addEventListener("pointermove", onMove, { signal: listening.signal });
    window.addEventListener("pointerup", onRelease, { signal: listening.signal });
    window.addEventListener("pointercancel", onRelease, { signal: listening.signal });
  });
}

/** Stops the click that follows a drag, so that a card that is put back is not also tapped. */
function swallowClick() {
  const stop = (/** @type {Event} */ event) => event.stopPropagation();
  window.addEventListener("click", stop, true);
  setTimeout(() => window.removeEventListener("click", stop, true));
}

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
function distance(one, other) {
  return Math.hypot(
    one.x + one.width / 2 - other.x - other.width / 2,
    one.y + one.height / 2 - other.y - other.height / 2,
  );
}
