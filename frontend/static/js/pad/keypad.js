/** The dialog in which a round is entered or corrected, on big keys. */

import { siteDay } from "../lib/dates.js";
import { closeButton, confirmFirst } from "../lib/dialogs.js";
import { button, disableBriefly, element, rebuildIfChanged } from "../lib/dom.js";
import { formatNumber, gettext } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { findFault, rulesOf } from "./scoring.js";

/** @import {Fault, Match} from "./scoring.js" */
/** @import {Draft, Store} from "./store.js" */

const LONGEST = 3; // digits

/** @param {string} typed */
const countOf = (typed) => (/\d/.test(typed) ? Number(typed) + 0 : null);

export class Keypad {
  #dialog;
  #store;
  #head = element("div", { class: "keypad-head" });
  #seats = element("div", { class: "keypad-seats" });
  #error = element("p", { class: "error", role: "alert", hidden: true });
  #keys = element("div", { class: "keypad-keys" });

  /**
   * @param {HTMLDialogElement} dialog
   * @param {Store} store
   */
  constructor(dialog, store) {
    this.#dialog = dialog;
    this.#store = store;
    dialog.append(this.#head, this.#seats, this.#error, this.#keys);
    dialog.addEventListener("cancel", () => this.#close());
    dialog.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {number} index A round that has been entered, or the next. */
  open(index) {
    const { match, draft } = this.#store.pad;
    if (!match) return;
    const counts = match.rounds[index]?.counts;
    const typed = counts?.map(String) ?? match.names.map(() => "");
    const begun = draft?.index === index ? draft : { index, typed, seat: 0, replaces: true };
    this.#store.update({ draft: { ...begun, isOpen: true } });
  }

  draw() {
    const { match, draft } = this.#store.pad;
    if (!(match && draft?.isOpen)) {
      this.#dialog.close();
      return;
    }
    this.#showFault(match, null);
    rebuildIfChanged(this.#head, [match.title, draft.index, match.rounds.length], () =>
      this.#buildHead(match, draft),
    );
    rebuildIfChanged(this.#seats, [match.names, draft], () =>
      match.names.map((name, seat) => this.#seatButton(name, seat, draft)),
    );
    const isLast = this.#nextEmpty(draft) === null && !rulesOf(match).hasCaller;
    rebuildIfChanged(this.#keys, [match.names, draft.index, draft.seat === null, isLast], () =>
      draft.seat === null ? this.#callerKeys(match, draft) : this.#numberKeys(match, isLast),
    );
    if (!this.#dialog.open) this.#dialog.showModal();
    if (!this.#dialog.contains(document.activeElement)) this.#keys.querySelector("button")?.focus();
  }

  /**
   * @param {Match} match
   * @param {Draft} draft
   */
  #buildHead(match, draft) {
    const round = draft.index + 1;
    const what = rulesOf(match).hasCaller
      ? gettext("Round %(round)s: the sum of the cards", { round })
      : gettext("Round %(round)s: cards left", { round });
    const remove = () => {
      const rounds = match.rounds.filter((_, index) => index !== draft.index);
      this.#store.update({ match: { ...match, rounds }, draft: null });
    };
    const question = {
      title: gettext("Remove round %(round)s?", { round }),
      text: gettext("The other rounds are counted again without it."),
      yes: gettext("Remove"),
    };
    return [
      element("h2", { id: "keypad-title" }, what),
      draft.index < match.rounds.length &&
        button(gettext("Remove"), () => confirmFirst(question, remove), { class: "button quiet" }),
      closeButton(() => this.#close()),
    ];
  }

  /**
   * @param {string} name
   * @param {number} seat
   * @param {Draft} draft
   */
  #seatButton(name, seat, draft) {
    const typed = (draft.typed[seat] ?? "").replace("-", "−");
    const attributes = {
      name: `seat-${seat}`,
      "aria-pressed": seat === draft.seat,
      autofocus: seat === draft.seat,
    };
    const choose = () => this.#change({ seat, replaces: true });
    return button([element("bdi", {}, name), " ", element("b", {}, typed)], choose, attributes);
  }

  /**
   * @param {Match} match
   * @param {boolean} isLast
   */
  #numberKeys(match, isLast) {
    /** @type {(key: string, shown?: string | Node, label?: string | null) => HTMLElement} */
    const key = (key, shown = key, label = null) =>
      button(shown, () => this.#type(key), { name: `key-${key}`, "aria-label": label });
    const [least] = rulesOf(match).range(match.names.length);
    const text = isLast ? gettext("Save the round") : gettext("Next");
    return [
      ...[..."123456789"].map((digit) => key(digit)),
      least < 0 ? key("-", "−", gettext("Minus")) : element("span"),
      key("0"),
      key("Backspace", icon("erase"), gettext("Erase")),
      button(text, () => this.#goOn(), { name: "next", class: "button primary wide" }),
    ];
  }

  /**
   * @param {Match} match
   * @param {Draft} draft
   */
  #callerKeys(match, draft) {
    const before = match.rounds[draft.index]?.caller;
    const keys = [...match.names.keys(), null].map((caller) => {
      const name = caller === null ? gettext("Nobody") : (match.names[caller] ?? "");
      const attributes = { class: "button name", "aria-current": caller === before };
      return button(element("bdi", {}, name), () => this.#save(caller), attributes);
    });
    // They appear under the thumb that has just tapped Next.
    keys.forEach(disableBriefly);
    return [element("h3", { class: "wide" }, gettext("Who called FOX!?")), ...keys];
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { draft } = this.#store.pad;
    if (!draft || draft.seat === null || event.ctrlKey || event.metaKey || event.altKey) return;
    const isOnSeat = this.#seats.querySelector("[aria-pressed=true]") === event.target;
    if (/^(\d|-|Backspace)$/.test(event.key)) {
      this.#type(event.key);
      // So that Enter goes on, and does not press the key that has the focus.
      /** @type {HTMLElement} */ (this.#keys.querySelector("[name=next]")).focus();
    } else if (event.key === "Enter" && isOnSeat) this.#goOn();
    else return;
    event.preventDefault();
  }

  /** @param {string} key */
  #type(key) {
    const { draft } = this.#store.pad;
    if (!draft || draft.seat === null) return;
    const before = draft.replaces && key !== "Backspace" ? "" : (draft.typed[draft.seat] ?? "");
    const [sign, digits] = before.startsWith("-") ? ["-", before.slice(1)] : ["", before];
    let after = sign + (digits.replace(/^0/, "") + key).slice(0, LONGEST);
    if (key === "-") after = sign ? digits : `-${digits}`;
    if (key === "Backspace") after = before.slice(0, -1);
    const typed = draft.typed.map((one, seat) => (seat === draft.seat ? after : one));
    this.#change({ typed, replaces: false });
  }

  #goOn() {
    const { match, draft } = this.#store.pad;
    if (!match || !draft || draft.seat === null) return;
    const counts = draft.typed.map(countOf);
    const fault = findFault(match, counts);
    const next = fault?.seat ?? (counts[draft.seat] === null ? draft.seat : this.#nextEmpty(draft));
    if (fault || next !== null) {
      this.#change({ seat: next ?? draft.seat, replaces: true });
      this.#showFault(match, fault ?? (next === draft.seat ? "empty" : null));
    } else if (rulesOf(match).hasCaller) this.#change({ seat: null });
    else this.#save(null);
  }

  /**
   * Returns the next seat after the chosen one that has no number, or null.
   * @param {Draft} draft
   */
  #nextEmpty({ typed, seat }) {
    const others = typed.map((_, step) => ((seat ?? 0) + step) % typed.length).slice(1);
    return others.find((other) => countOf(typed[other] ?? "") === null) ?? null;
  }

  /** @param {number | null} caller */
  #save(caller) {
    const { match, draft } = this.#store.pad;
    if (!match || !draft) return;
    const rounds = [...match.rounds];
    rounds[draft.index] = { counts: draft.typed.map((typed) => countOf(typed) ?? 0), caller };
    // A correction that comes later does not move the match.
    const isNew = draft.index === match.rounds.length && !match.versions;
    const playedOn = isNew ? siteDay() : match.playedOn;
    this.#store.update({ match: { ...match, rounds, playedOn }, draft: null });
  }

  /** A new round's numbers wait for the next time. A correction is given up. */
  #close() {
    const { match, draft } = this.#store.pad;
    const isNew = match && draft?.index === match.rounds.length;
    this.#store.update({ draft: draft && isNew ? { ...draft, isOpen: false } : null });
  }

  /** @param {Partial<Draft>} change */
  #change(change) {
    const { draft } = this.#store.pad;
    this.#store.update({ draft: draft && { ...draft, ...change } });
  }

  /**
   * @param {Match} match
   * @param {Fault | "empty" | null} fault
   */
  #showFault(match, fault) {
    this.#error.hidden = !fault;
    const [least, most] = rulesOf(match).range(match.names.length).map(formatNumber);
    const name = match.names[this.#store.pad.draft?.seat ?? 0] ?? "";
    const values = { name, least: least ?? "", most: most ?? "" };
    const texts = {
      empty: gettext("Enter a number for %(name)s.", values),
      out_of_range: gettext("%(name)s can have from %(least)s to %(most)s.", values),
      beyond_deck: gettext("The deck does not have the cards for all of that. Count again."),
      nobody_out: gettext("The match ends when somebody has 0 cards left."),
    };
    this.#error.textContent = fault ? texts[fault === "empty" ? fault : fault.code] : "";
  }
}
