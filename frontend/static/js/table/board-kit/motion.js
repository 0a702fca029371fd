/** Moves a card across the table. Timers set the pace, since a hidden tab runs no animation. */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The frames of a card that turns over. */
export const FLIP = [{ transform: "scaleX(0)" }, { transform: "scaleX(1)" }];

/** @param {number} ms */
export async function pause(ms) {
  if (ms > 0 && !document.hidden) await new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * @param {Element} node
 * @param {Keyframe[]} frames
 * @param {number} ms
 */
export function animateNode(node, frames, ms) {
  if (!reducedMotion.matches) node.animate(frames, { duration: ms, easing: "ease-out" });
}

/**
 * Flies a card between two places. With reduced motion it only waits for as long.
 * @param {HTMLElement} card
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {number} ms
 */
export async function flyCard(card, from, to, ms) {
  if (ms > 0 && !reducedMotion.matches && from.width > 0 && to.width > 0) {
    const width = Math.max(from.width, to.width);
    const [start, end] = [poseAt(from, width), poseAt(to, width)];
    // The path bows to one side, so that two cards that change places pass each other.
    const middle = {
      x: (start.x + end.x) / 2 + (end.y - start.y) * 0.1,
      y: (start.y + end.y) / 2 - (end.x - start.x) * 0.1,
      scale: (start.scale + end.scale) * 0.6,
      angle: end.x > start.x ? 7 : -7,
    };
    addFloatingCard(card, width);
    const frames = [start, middle, end].map((pose) => ({ transform: transformOf(pose) }));
    card.animate(frames, { duration: ms, easing: "cubic-bezier(.4,0,.2,1)", fill: "both" });
  }
  await pause(ms);
  card.remove();
}

/**
 * Shows a card that is being dragged, over a place.
 * @param {HTMLElement} card
 * @param {DOMRect} place
 */
export function dragCard(card, place) {
  if (!card.isConnected) addFloatingCard(card, place.width);
  card.style.transform = transformOf({ ...poseAt(place, place.width), scale: 1.1, angle: -4 });
}

/**
 * @param {HTMLElement} card
 * @param {number} width
 */
function addFloatingCard(card, width) {
  card.classList.add("loose");
  card.style.setProperty("--card-w", `${width}px`);
  document.body.append(card);
}

/**
 * @param {DOMRect} place
 * @param {number} width
 */
function poseAt(place, width) {
  const [x, y] = [place.x + place.width / 2, place.y + place.height / 2];
  return { x, y, scale: place.width / width, angle: 0 };
}

/** @param {ReturnType<typeof poseAt>} pose */
function transformOf({ x, y, scale, angle }) {
  return `translate(${x}px, ${y}px) translate(-50%, -50%) rotate(${angle}deg) scale(${scale})`;
}
