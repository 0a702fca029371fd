/** Draws the offer to save a match to a club, and how the saving goes. */

import { button, element } from "../lib/dom.js";
import { formatList, gettext } from "../lib/i18n.js";
import { buildChoices, membersAt, routeOf } from "./members.js";
import { scoreMatch } from "./scoring.js";
import { isUnsaved } from "./sheet.js";

/** @import {Club} from "./members.js" */
/** @import {Destination, Letter, Outbox} from "./outbox.js" */
/** @import {Match} from "./scoring.js" */
/** @import {Store} from "./store.js" */

/** @typedef {(text: string, to: Destination) => HTMLElement} Offer */

/**
 * @param {Store} store
 * @param {Club[]} clubs
 * @param {Outbox} outbox
 */
export function buildSaving(store, clubs, outbox) {
  const { match, outbox: letters } = store.pad;
  const waiting = Object.values(letters).map((letter) => buildLetter(letter, outbox));
  const sheet = match && scoreMatch(match);
  if (!(match && sheet?.finished)) return waiting;
  /** @type {Offer} */
  const offer = (text, to) =>
    button(text, () => outbox.add(to, sheet.lines.length), { class: "button primary large" });
  const { savedTo, savedRounds } = match;
  const own = clubs.find((club) => routeOf(club) === savedTo?.route);
  const ownChoices = own && buildChoices(match, own, store);
  if (savedTo && !isUnsaved(match)) {
    const text = gettext("Saved to %(club)s", { club: savedTo.name });
    const saved = element("a", { class: "button large", href: savedTo.url }, text);
    return [...waiting, !(match.key in letters) && saved, ownChoices];
  }
  if (savedTo && !savedTo.members) {
    return [...waiting, offer(gettext("Save to %(club)s", { club: savedTo.name }), savedTo)];
  }
  if (savedTo && savedRounds !== "") {
    const text = gettext("Save the correction to %(club)s", { club: savedTo.name });
    const offered = own ? buildOffer(match, own, text, offer) : [offer(text, savedTo)];
    return [...waiting, ...offered, ownChoices];
  }
  const likely = clubs.filter(
    (club) => membersAt(match, club).filter((member) => member !== null).length >= 2,
  );
  const offers = (likely.length > 0 ? likely : clubs).flatMap((club) => [
    ...buildOffer(match, club, gettext("Save to %(club)s", { club: club.name }), offer),
    buildChoices(match, club, store),
  ]);
  return [...waiting, ...offers];
}

/**
 * Returns the button that saves to a club, or what is missing for that.
 * @param {Match} match
 * @param {Club} club
 * @param {string} text
 * @param {Offer} offer
 */
function buildOffer(match, club, text, offer) {
  const seated = membersAt(match, club);
  /** @param {null | undefined} kind */
  const named = (kind) => ({
    club: club.name,
    names: formatList(match.names.filter((_, seat) => seated[seat] === kind)),
  });
  /** @param {string} note */
  const help = (note) => element("p", { class: "help" }, note);
  if (seated.includes(undefined)) {
    const values = named(undefined);
    return [help(gettext("Several in %(club)s are called %(names)s. Choose who played.", values))];
  }
  const members = seated.map((member) => member ?? null);
  if (members.filter(Boolean).length < 2) {
    const values = named(null);
    return [help(gettext("To count in %(club)s, at least two players must be members.", values))];
  }
  const note = gettext("Not in %(club)s, and so not counted: %(names)s", named(null));
  const to = { name: club.name, url: `/clubs/${club.id}/`, route: routeOf(club), members };
  return [offer(text, to), members.includes(null) && help(note)];
}

/**
 * @param {Letter} letter
 * @param {Outbox} outbox
 */
function buildLetter({ match, refusal }, outbox) {
  const values = { title: match.title, club: match.savedTo?.name ?? "" };
  if (!refusal) {
    const text = gettext(
      "%(title)s is on its way to %(club)s. If there is no network, it is sent when the network is back and the pad is open.",
      values,
    );
    return element("p", { class: "panel" }, text);
  }
  return element(
    "div",
    { class: "panel" },
    element("p", {}, gettext("%(title)s could not be saved to %(club)s.", values)),
    element("p", { class: "error" }, refusal),
    element(
      "div",
      { class: "button-row" },
      button(gettext("Try again"), () => outbox.retry(match)),
      button(gettext("Do not save it"), () => outbox.giveUp(match.key)),
    ),
  );
}
