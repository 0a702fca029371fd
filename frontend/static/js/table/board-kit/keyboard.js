/** Lets a board be played by keyboard: shortcuts, arrows between lit things, and the focus. */

const ARROWS = new Map([
  ["ArrowLeft", -1],
  ["ArrowUp", -1],
  ["ArrowRight", 1],
  ["ArrowDown", 1],
]);

/**
 * Whether the key is meant for the table, and not for the browser or a dialog.
 * @param {KeyboardEvent} event
 */
export function isTableShortcut({ ctrlKey, metaKey, altKey }) {
  return !(ctrlKey || metaKey || altKey || document.querySelector("dialog[open]"));
}

export class Keyboard {
  #inUse = false;
  #felt;
  #controls;

  /**
   * @param {HTMLElement} felt
   * @param {HTMLElement} controls
   * @param {(key: string) => (() => void) | undefined} shortcut Gets the key in lower case.
   */
  constructor(felt, controls, shortcut) {
    this.#felt = felt;
    this.#controls = controls;
    document.addEventListener("pointerdown", () => {
      this.#inUse = false;
    });
    document.addEventListener("keydown", (event) => {
      this.#inUse = true;
      if (!isTableShortcut(event)) return;
      const step = this.#hasFocus() ? ARROWS.get(event.key) : undefined;
      const action = step ? () => this.#moveFocus(step) : shortcut(event.key.toLowerCase());
      // A key that is held down must not go on to play whatever is offered next.
      const repeated = event.repeat && !step;
      if (action || (repeated && event.key === "Enter")) event.preventDefault();
      if (!repeated) action?.();
    });
  }

  /**
   * Moves the focus to `wanted` if it rests on something that can no longer be used.
   * @param {HTMLElement | null | undefined} wanted
   */
  restoreFocus(wanted) {
    const active = document.activeElement;
    const usable = active?.matches('[aria-disabled="false"]:not([hidden], [data-lit="hide"])');
    if (this.#inUse && this.#hasFocus() && !usable) wanted?.focus();
  }

  /**
   * Gives the focus to `node` if nothing has it, even before a key has been pressed.
   * @param {HTMLElement} node
   */
  startAt(node) {
    if (document.activeElement === document.body) node.focus({ preventScroll: true });
  }

  #hasFocus() {
    const active = document.activeElement;
    return (
      active === document.body || this.#felt.contains(active) || this.#controls.contains(active)
    );
  }

  /** @param {number} step */
  #moveFocus(step) {
    const lit = [...this.#felt.querySelectorAll("[data-lit]")];
    const index = document.activeElement ? lit.indexOf(document.activeElement) : -1;
    const next = lit.at(index < 0 ? Math.min(step, 0) : (index + step) % lit.length);
    if (next instanceof HTMLElement) next.focus();
  }
}
