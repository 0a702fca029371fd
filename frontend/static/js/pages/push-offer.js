/** Runs `accounts/push_offer.html`: shows the parts that fit this browser's state of pushes. */

import { pushState, turnOff, turnOn } from "../lib/push.js";

class PushOffer extends HTMLElement {
  #isBusy = false;

  constructor() {
    super();
    this.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement)
        this.#change(target.name === "on" ? turnOn : turnOff);
    });
  }

  async connectedCallback() {
    const state = await pushState();
    this.#show(state);
    this.hidden = !(this.hasAttribute("data-always") || ["off", "uninstalled"].includes(state));
  }

  /** @param {() => Promise<string>} change */
  async #change(change) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#show(await change());
    this.#isBusy = false;
    const next = this.querySelector("[data-when]:not([hidden]):is(button, a)");
    if (next instanceof HTMLElement) next.focus();
  }

  /** @param {string} state */
  #show(state) {
    for (const part of this.querySelectorAll("[data-when]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-when")?.split(" ").includes(state));
    }
  }
}

customElements.define("push-offer", PushOffer);
