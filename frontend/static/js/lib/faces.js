/** Draws a player's face. It is hidden from screen readers: the name beside it tells. */

import { svgElement } from "./dom.js";

const SPRITE = new URL("../../art/faces.svg", import.meta.url).pathname;

/**
 * Returns an element of the class `face`, as large as the CSS variable `--face` says.
 * @param {{face?: string | null, colour?: string | null}} [look] Such as a seat. What it lacks
 *   is neutral.
 */
export function createFace({ face, colour } = {}) {
  const key = face || "neutral";
  return svgElement(
    "svg",
    { class: "face", "data-animal": key, "data-colour": colour || "grey", "aria-hidden": true },
    svgElement("use", { href: `${SPRITE}#face-${key}` }),
  );
}
