/** Makes the notices' cards from their templates, and keeps each for as long as it is shown. */

import { setText } from "../lib/dom.js";
import { enableNotifyButtons } from "../lib/start-alert.js";

/** @typedef {Record<string, any>} Fields */

/**
 * Returns a copy of the element in one of the root's templates.
 * @param {ParentNode} root
 * @param {string} kind
 */
export function fromTemplate(root, kind) {
  const { content } = /** @type {HTMLTemplateElement} */ (
    root.querySelector(`[data-kind=${kind}]`)
  );
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}

export class Cards {
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  #root;
  #onButton;

  /**
   * @param {ParentNode} root Has the templates.
   * @param {(name: string | null, id: string) => unknown} onButton
   */
  constructor(root, onButton) {
    this.#root = root;
    this.#onButton = onButton;
  }

  /**
   * @param {string} kind
   * @param {string} id
   */
  find(kind, id) {
    return this.#cards.get(`${kind} ${id}`);
  }

  /**
   * Returns the card of this kind and id, filled in.
   * @param {string} kind
   * @param {string} id
   * @param {Fields} fields
   */
  fill(kind, id, fields) {
    const card = this.find(kind, id) ?? this.#create(kind, id);
    for (const node of card.querySelectorAll("[data-fill], [data-if], [data-unless]")) {
      const { fill, if: when, unless } = /** @type {HTMLElement} */ (node).dataset;
      if (fill) setText(node, fields[fill] ?? "");
      else node.toggleAttribute("hidden", when ? !fields[when] : Boolean(fields[unless ?? ""]));
    }
    return card;
  }

  /**
   * Puts each list of cards into its place, and removes all other cards.
   * @param {[Element, HTMLElement[]][]} places
   */
  show(...places) {
    for (const [key, card] of this.#cards) {
      if (places.some(([, cards]) => cards.includes(card))) continue;
      card.remove();
      this.#cards.delete(key);
    }
    // Moving a card that is in its place would drop its focus, and have it spoken again.
    for (const [place, cards] of places) {
      place.append(...cards.filter((card) => card.parentNode !== place));
    }
  }

  /**
   * @param {string} kind
   * @param {string} id
   */
  #create(kind, id) {
    const card = fromTemplate(this.#root, kind);
    for (const button of card.querySelectorAll("button[name]")) {
      button.addEventListener("click", () => {
        if (!button.hasAttribute("aria-disabled")) this.#onButton(button.getAttribute("name"), id);
      });
    }
    enableNotifyButtons(card);
    this.#cards.set(`${kind} ${id}`, card);
    return card;
  }
}
