/** Showers the screen with confetti, for a win or a halving. */

import { element } from "./dom.js";

const FALL_MS = 2200;
const STAGGER_MS = 900;

/**
 * @param {number} count
 * @param {string} [colour] A player's, which a third of the pieces get.
 */
export function throwConfetti(count, colour) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden) return;
  const pieces = Array.from({ length: count }, () => element("i"));
  const attributes = { class: "confetti", "aria-hidden": true, "data-colour": colour ?? null };
  const shower = document.body.appendChild(element("div", attributes, ...pieces));
  for (const piece of pieces) {
    const [x, drift, turns] = [Math.random() * 100, Math.random() * 30 - 15, Math.random() * 4];
    const frames = [
      { transform: `translate(${x}vw, 0)` },
      { transform: `translate(${x + drift}vw, 110vh) rotate3d(1, 1, 1, ${turns + 1}turn)` },
    ];
    const delay = Math.random() * STAGGER_MS;
    piece.animate(frames, { duration: FALL_MS, delay, easing: "ease-in", fill: "both" });
  }
  setTimeout(() => shower.remove(), FALL_MS + STAGGER_MS);
}
