/** Runs `accounts/push_offer.html`: shows the parts that fit this browser's state of pushes. */

import { pushState, turnOff, turnOn } from "../lib/push.js";
import { load, save } from "../lib/storage.js";

const PUT_OFF_MS = 7 * 24 * 3600 * 1000;

class PushOffer extends HTMLElement {
  #isBusy = false;

  constructor() {
    super();
    this.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      if (target.name === "later") save("pushOfferAt", Date.now() + PUT_OFF_MS);
      if (target.name === "on") this.#change(turnOn);
      else if (target.name === "off") this.#change(turnOff);
      else this.hidden = true;
    });
  }

  async connectedCallback() {
    const state = await pushState();
    this.#show(state);
    const isDue = ["off", "uninstalled"].includes(state) && Date.now() > load("pushOfferAt");
    this.hidden = !(this.hasAttribute("data-always") || isDue);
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
