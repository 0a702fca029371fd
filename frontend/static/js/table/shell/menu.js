/** The table's menu: the rules and settings, your seat, and what the host can do. */

import { openDialog } from "../../lib/dialogs.js";
import { button, element, rebuildIfChanged, setAttributes } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { reportSection } from "../../moderation/reporting.js";
import { alertsTurns, awaitedPerson, hostIsGone, seatAt } from "../state/selectors.js";
import {
  confirmEnding,
  confirmLeaving,
  confirmRemoving,
  confirmResigning,
  showSeatLink,
} from "./menu-dialogs.js";
import { paceNames } from "./paces.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Seat, Table} from "../../lib/protocol.js" */
/** @import {Model} from "../contracts.js" */
/** @import {Links, TableActions} from "./actions.js" */

export class Menu {
  #links;
  #actions;
  #language;
  #seating = element("div", { class: "menu-seating" });
  #scored = false;
  /** @type {Table | null} */
  #table = null;
  /** @type {HTMLDialogElement | null} */
  #dialog = null;

  /**
   * @param {Links} links
   * @param {TableActions | null} actions
   * @param {Node} language The site's language switch.
   */
  constructor(links, actions, language) {
    this.#links = links;
    this.#actions = actions;
    this.#language = language;
  }

  /**
   * @param {[string, string][]} keys
   * @param {Node[]} settings
   */
  open(keys, settings) {
    if (this.#dialog?.open) return;
    const { rules, home, extra } = this.#links;
    const shortcuts = keys.flatMap(([key, effect]) => [
      element("dt", {}, element("kbd", {}, key)),
      element("dd", {}, effect),
    ]);
    const sealHash = !this.#table?.preset && this.#table?.seal?.hash;
    this.#dialog = openDialog(
      gettext("Menu"),
      element(
        "div",
        { class: "button-row" },
        element("a", { class: "button", href: rules, target: "_blank" }, gettext("Rules")),
        element("a", { class: "button", href: home }, gettext("Home")),
        ...extra,
      ),
      settings.length > 0 && this.#table?.you !== null && section(gettext("Settings"), ...settings),
      this.#seating,
      section(gettext("Language"), this.#language),
      reportSection(this.#table),
      element(
        "details",
        {},
        element("summary", {}, gettext("Keyboard")),
        element("dl", { class: "shortcuts" }, ...shortcuts),
      ),
      sealHash && sealNote(sealHash),
    );
  }

  /** @param {Model} model */
  draw({ table, latest }) {
    const { you, host, paused, status, seats, pace } = table;
    this.#table = table;
    this.#scored = latest.view.scores.length > 0;
    const awaited = alertsTurns(table) && !paused ? awaitedPerson({ table, latest }) : undefined;
    const absent = awaited?.present === false ? awaited.name : null;
    rebuildIfChanged(this.#seating, [you, host, paused, status, seats, pace, absent], () => {
      const own = seatAt(table, you);
      const actions = this.#actions;
      if (!actions || !own || table.preset || status !== "playing") return [];
      const hosts = isFriendlyTable(table) && you === host;
      return [
        this.#ownSeatSection(actions, table, own, absent),
        hosts && pace !== "days" && this.#paceSection(actions, table),
        hosts && this.#hostSection(actions, table),
      ];
    });
  }

  /**
   * @param {TableActions} actions
   * @param {Table} table
   * @param {Seat} own
   * @param {string | null} absent The name of one who is to move, and is not here.
   */
  #ownSeatSection(actions, table, own, absent) {
    return section(
      gettext("Your seat"),
      absent !== null &&
        !own.nudged &&
        this.#item("nudge", gettext("Nudge %(name)s", { name: absent }), () =>
          actions.nudge(absent),
        ),
      own.stand_in
        ? this.#item("return", gettext("Take my seat back"), () => actions.post("return"))
        : this.#item("leave", gettext("Leave the table"), () => confirmLeaving(actions)),
      this.#item("resign", gettext("Resign"), () =>
        confirmResigning(actions, Boolean(table.tournament)),
      ),
      isFriendlyTable(table) &&
        this.#item("move", gettext("Move to another device"), () => showSeatLink(actions, own)),
      isFriendlyTable(table) &&
        hostIsGone(table) &&
        this.#item("host", gettext("Take over as host"), () => actions.post("host")),
    );
  }

  /**
   * @param {TableActions} actions
   * @param {Table} table
   */
  #hostSection(actions, table) {
    const guests = table.seats.filter((seat) => !seat.bot && seat.seat !== table.you);
    return section(
      gettext("As the host"),
      table.paused
        ? this.#item("pause", gettext("Resume"), () => actions.post("resume"))
        : this.#item("pause", gettext("Pause"), () => actions.post("pause")),
      this.#item("end", gettext("End the match"), () => confirmEnding(actions, this.#scored)),
      ...guests.map((seat) =>
        element(
          "div",
          { class: "menu-guest", role: "group", "aria-label": seat.name },
          element("span", {}, seat.name),
          this.#item(`link-${seat.seat}`, gettext("Seat link"), () => showSeatLink(actions, seat)),
          this.#item(`remove-${seat.seat}`, gettext("Remove"), () =>
            confirmRemoving(actions, seat),
          ),
        ),
      ),
    );
  }

  /**
   * @param {TableActions} actions
   * @param {Table} table
   */
  #paceSection(actions, table) {
    const items = [...paceNames()].map(([pace, name]) => {
      const item = this.#item(`pace-${pace}`, name, () => actions.post("pace", { pace }));
      setAttributes(item, { "aria-pressed": pace === table.pace });
      return item;
    });
    return section(gettext("Pace"), ...items);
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
function isFriendlyTable(table) {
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
