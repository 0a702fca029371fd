/** The bar above the table: the game, the round, the spectators and four buttons. */

import { element, rebuildIfChanged, setAttributes, setText, svgElement } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { icon, iconButton } from "../../lib/icons.js";

/** @import {Model} from "../contracts.js" */

export class TopBar {
  #round = element("span");
  #spectators = element("span", { class: "spectators" });
  #sound;

  /**
   * @param {{title: string, home: string, sprite: string}} page
   * @param {Record<"log" | "sheet" | "sound" | "menu", () => void>} actions
   */
  constructor({ title, home, sprite }, actions) {
    const fox = svgElement("use", { href: `${sprite}#fox-head` });
    this.#sound = iconButton("sound", gettext("Sound"), actions.sound);
    this.node = element(
      "div",
      { class: "top-bar" },
      element(
        "a",
        { class: "icon-button", href: home, "aria-label": gettext("Home") },
        svgElement("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, fox),
      ),
      element(
        "div",
        { class: "top-title" },
        element("h1", {}, title),
        element("p", {}, this.#round, this.#spectators),
      ),
      iconButton("log", gettext("Log"), actions.log),
      iconButton("sheet", gettext("Score sheet"), actions.sheet),
      this.#sound,
      iconButton("menu", gettext("Menu"), actions.menu),
    );
  }

  /**
   * @param {Model} model
   * @param {boolean} soundIsOn
   */
  draw({ table, shown, scoring }, soundIsOn) {
    const round = scoring.rounds && !table.preset && shown.view.round;
    const count = table.spectators;
    const parts = [round && gettext("Round %(round)s", { round }), table.rated && gettext("Rated")];
    setText(this.#round, parts.filter(Boolean).join(" · "));
    rebuildIfChanged(this.#spectators, count, () => {
      const label = ngettext("%(count)s spectator", "%(count)s spectators", count);
      const badge = { role: "img", "aria-label": label, title: label };
      return [count > 0 && element("span", badge, icon("eye"), String(count))];
    });
    setAttributes(this.#sound, { "aria-pressed": soundIsOn });
    rebuildIfChanged(this.#sound, soundIsOn, () => [icon(soundIsOn ? "sound" : "muted")]);
  }
}
