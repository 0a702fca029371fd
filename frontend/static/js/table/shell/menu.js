/** The table's menu: the rules and settings, your seat, and what the host can do. */

import { openDialog } from "../../lib/dialogs.js";
import { button, element, fill } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { reportSection } from "../../moderation/reporting.js";
import { hostIsGone, seatAt } from "../state/selectors.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Seat, Table} from "../../lib/protocol.js" */
/** @import {Model} from "../contracts.js" */
/** @import {Errands, Links} from "./actions.js" */

export class Menu {
  #links;
  #errands;
  #language;
  #seating = element("div", { class: "menu-seating" });
  #sealHash = "";
  #scored = false;
  /** @type {Table | null} */
  #table = null;
  /** @type {HTMLDialogElement | null} */
  #dialog = null;

  /**
   * @param {Links} links
   * @param {Errands | null} errands
   * @param {Node} language The site's language switch.
   */
  constructor(links, errands, language) {
    this.#links = links;
    this.#errands = errands;
    this.#language = language;
  }

  /** @param {[string, string][]} keys */
  open(keys) {
    const { rules, home, ways } = this.#links;
    const shortcuts = keys.flatMap(([key, effect]) => [
      element("dt", {}, element("kbd", {}, key)),
      element("dd", {}, effect),
    ]);
    this.#dialog = openDialog(
      gettext("Menu"),
      element(
        "div",
        { class: "button-row" },
        element("a", { class: "button", href: rules, target: "_blank" }, gettext("Rules")),
        element("a", { class: "button", href: home }, gettext("Home")),
        ...ways,
      ),
      this.#seating,
      section(gettext("Language"), this.#language),
      reportSection(this.#table),
      element(
        "details",
        {},
        element("summary", {}, gettext("Keyboard")),
        element("dl", { class: "shortcuts" }, ...shortcuts),
      ),
      this.#sealHash !== "" && sealNote(this.#sealHash),
    );
  }

  /** @param {Model} model */
  draw({ table, latest }) {
    const { you, host, paused, status, seats } = table;
    this.#table = table;
    this.#sealHash = table.seal?.hash ?? "";
    this.#scored = latest.view.scores.length > 0;
    fill(this.#seating, [you, host, paused, status, seats], () => {
      const own = seatAt(table, you);
      const errands = this.#errands;
      if (!errands || !own || status !== "playing") return [];
      const hosts = amongFriends(table) && you === host;
      return [this.#ownSeat(errands, table, own), hosts && this.#hosting(errands, table)];
    });
  }

  /**
   * @param {Errands} errands
   * @param {Table} table
   * @param {Seat} own
   */
  #ownSeat(errands, table, own) {
    return section(
      gettext("Your seat"),
      own.stand_in
        ? this.#item("return", gettext("Take my seat back"), () => errands.post("return"))
        : this.#item("leave", gettext("Leave the table"), () => errands.leave()),
      this.#item("resign", gettext("Resign"), () => errands.resign(Boolean(table.tournament))),
      amongFriends(table) &&
        this.#item("move", gettext("Move to another device"), () => errands.showSeatLink(own)),
      amongFriends(table) &&
        hostIsGone(table) &&
        this.#item("host", gettext("Take over as host"), () => errands.post("host")),
    );
  }

  /**
   * @param {Errands} errands
   * @param {Table} table
   */
  #hosting(errands, table) {
    const guests = table.seats.filter((seat) => !seat.bot && seat.seat !== table.you);
    return section(
      gettext("As the host"),
      table.paused
        ? this.#item("pause", gettext("Resume"), () => errands.post("resume"))
        : this.#item("pause", gettext("Pause"), () => errands.post("pause")),
      this.#item("end", gettext("End the match"), () => errands.end(this.#scored)),
      ...guests.map((seat) =>
        element(
          "div",
          { class: "menu-guest", role: "group", "aria-label": seat.name },
          element("span", {}, seat.name),
          this.#item(`link-${seat.seat}`, gettext("Seat link"), () => errands.showSeatLink(seat)),
          this.#item(`remove-${seat.seat}`, gettext("Remove"), () => errands.remove(seat)),
        ),
      ),
    );
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {() => unknown} action
   */
  #item(name, label, action) {
    const choose = () => {
      this.#dialog?.close();
      action();
    };
    return button(label, choose, { name });
  }
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
function section(title, ...content) {
  const row = element("div", { class: "button-row" }, ...content);
  return element("section", {}, element("h3", {}, title), row);
}

/** @param {Table} table */
function amongFriends(table) {
  return table.private && !table.rated && !table.tournament;
}

/** @param {string} hash */
function sealNote(hash) {
  const text = gettext(
    "This is the fingerprint of the table's secret. Your browser adds a random value of its own, and after the match it checks that every card followed from the two.",
  );
  const title = element("summary", {}, gettext("The shuffle is sealed"));
  return element("details", {}, title, element("p", {}, text), element("code", {}, hash));
}
