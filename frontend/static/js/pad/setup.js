/** The form that chooses the game, the players and the options. */

import { button, element, rebuildIfChanged, setAttributes } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { randomKey } from "./store.js";

/** @import {Options} from "./scoring.js" */
/** @import {Pad, Store} from "./store.js" */

const NAMES_KEPT = 24;

/** @param {string} name */
export const keyOf = (name) => name.toLowerCase().replaceAll("’", "'");

export class Setup {
  #form;
  #store;
  #members;

  /**
   * @param {HTMLFormElement} form
   * @param {Store} store
   * @param {() => string[]} members Gives the names in the user's clubs.
   */
  constructor(form, store, members) {
    this.#members = members;
    this.#form = form;
    this.#store = store;
    form.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
      if (target.name === "game") this.chooseGame(target.value);
      else if (target.dataset.option) this.#storeOptions();
    });
    this.#input.addEventListener("input", () => this.draw());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const starts = event.submitter?.getAttribute("name") === "start";
      // A name that is typed but not added is surely meant to play.
      if (this.#addTyped() && starts) this.#start();
      else this.#input.focus();
    });
  }

  /** @param {string} game */
  chooseGame(game) {
    this.#showError("");
    this.#change({ game });
  }

  draw() {
    const { setup, known } = this.#store.pad;
    this.#chosen.checked = true;
    for (const group of this.#form.querySelectorAll("[data-options]")) {
      setAttributes(group, { hidden: group.getAttribute("data-options") !== this.#chosen.value });
    }
    const stored = new Map(Object.entries(setup.options[this.#chosen.value] ?? {}));
    for (const control of this.#controls) {
      const value = stored.get(/** @type {string} */ (control.dataset.option));
      if (control instanceof HTMLInputElement) control.checked = value === true;
      else if (value) control.value = String(value);
    }
    rebuildIfChanged(this.#find("#seated"), setup.names, () =>
      setup.names.map((name) => element("li", {}, this.#removeButton(name))),
    );
    // A member's own spelling goes before one that was typed.
    const offered = new Map([...known, ...this.#members()].map((name) => [keyOf(name), name]));
    for (const name of setup.names) offered.delete(keyOf(name));
    const typed = keyOf(this.#input.value.trim());
    const free = [...offered].flatMap(([key, name]) => (key.includes(typed) ? [name] : []));
    free.splice(NAMES_KEPT);
    rebuildIfChanged(this.#find("#known"), free, () =>
      free.map((name) => button([icon("plus"), element("bdi", {}, name)], () => this.#add(name))),
    );
  }

  /** @param {string} name */
  #removeButton(name) {
    const remove = () => {
      this.#showError("");
      this.#change({ names: this.#store.pad.setup.names.filter((other) => other !== name) });
    };
    const label = gettext("Remove %(name)s", { name });
    return button([element("bdi", {}, name), icon("close")], remove, { "aria-label": label });
  }

  /** Returns false if the name was refused. It then stays in its field. */
  #addTyped() {
    const name = this.#input.value.normalize().replace(/\s+/g, " ").trim();
    return !name || this.#add(name);
  }

  /** @param {string} name */
  #add(name) {
    const { names } = this.#store.pad.setup;
    if (names.map(keyOf).includes(keyOf(name))) {
      return this.#showError(gettext("%(name)s is playing already.", { name }));
    }
    if (names.length >= Number(this.#chosen.dataset.most)) return this.#showRange();
    this.#input.value = "";
    this.#change({ names: [...names, name] });
    return this.#showError("");
  }

  #start() {
    const { setup, known, match } = this.#store.pad;
    const { names } = setup;
    const { fewest, most, title = "" } = this.#chosen.dataset;
    if (names.length < Number(fewest) || names.length > Number(most)) {
      this.#showRange();
      this.#input.focus();
    } else if (!match) {
      const earlier = known.filter((name) => !names.map(keyOf).includes(keyOf(name)));
      const [key, game] = [randomKey(), this.#chosen.value];
      this.#store.update({
        match: { key, game, title, names, options: this.#options, rounds: [] },
        known: [...names, ...earlier].slice(0, NAMES_KEPT),
      });
      window.scrollTo(0, 0);
    }
  }

  #showRange() {
    const { title = "", fewest = "", most = "" } = this.#chosen.dataset;
    const values = { title, fewest, most };
    return this.#showError(gettext("%(title)s is for %(fewest)s–%(most)s players.", values));
  }

  /**
   * Returns whether all is well.
   * @param {string} text
   */
  #showError(text) {
    const error = this.#find("#name-error");
    error.textContent = text;
    setAttributes(error, { hidden: !text });
    setAttributes(this.#input, { "aria-invalid": Boolean(text) });
    return !text;
  }

  #storeOptions() {
    const { options } = this.#store.pad.setup;
    this.#change({ options: { ...options, [this.#chosen.value]: this.#options } });
  }

  /** @param {Partial<Pad["setup"]>} change */
  #change(change) {
    this.#store.update({ setup: { ...this.#store.pad.setup, ...change } });
  }

  /** @returns {Options} */
  get #options() {
    return Object.fromEntries(
      this.#controls.map((control) => [
        control.dataset.option,
        control instanceof HTMLInputElement ? control.checked : Number(control.value),
      ]),
    );
  }

  get #controls() {
    const found = this.#form.querySelectorAll(
      `[data-options="${this.#chosen.value}"] [data-option]`,
    );
    return /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...found]);
  }

  /** The chosen game's radio button. The stored game may no longer be offered. */
  get #chosen() {
    const games = [...this.#form.querySelectorAll("input[name=game]")];
    const stored = games.find((one) => one.getAttribute("value") === this.#store.pad.setup.game);
    return /** @type {HTMLInputElement} */ (stored ?? games[0]);
  }

  get #input() {
    return /** @type {HTMLInputElement} */ (this.#find("#name"));
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement} */ (this.#form.querySelector(selector));
  }
}
