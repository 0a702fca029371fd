/** Draws the offer to save a match to a club, and how the saving goes. */

import { button, element } from "../lib/dom.js";
import { formatList, gettext } from "../lib/i18n.js";
import { scoreMatch } from "./scoring.js";
import { keyOf } from "./setup.js";

/** @import {Destination, Letter, Outbox} from "./outbox.js" */
/** @import {Pad} from "./store.js" */

/** @typedef {{id: string, name: string, members: {member: number, name: string}[]}} Club */

/**
 * @param {Pad} pad
 * @param {Club[]} clubs
 * @param {Outbox} outbox
 */
export function buildSaving({ match, outbox: letters }, clubs, outbox) {
  const waiting = Object.values(letters).map((letter) => buildLetter(letter, outbox));
  const sheet = match && scoreMatch(match);
  if (!(match && sheet?.finished)) return waiting;
  /** @type {(text: string, to: Destination) => HTMLElement} */
  const offer = (text, to) =>
    button(text, () => outbox.add(to, sheet.lines.length), { class: "button primary large" });
  const { savedTo, savedRounds } = match;
  if (savedTo && savedRounds === JSON.stringify(match.rounds)) {
    const text = gettext("Saved to %(club)s", { club: savedTo.name });
    const saved = element("a", { class: "button large", href: savedTo.url }, text);
    return match.key in letters ? waiting : [...waiting, saved];
  }
  if (savedTo && !savedTo.members) {
    return [...waiting, offer(gettext("Save to %(club)s", { club: savedTo.name }), savedTo)];
  }
  if (savedTo && savedRounds !== "") {
    const text = gettext("Save the correction to %(club)s", { club: savedTo.name });
    return [...waiting, offer(text, savedTo)];
  }
  const offers = clubs.flatMap(({ id, name: club, members: all }) => {
    const ids = new Map(all.map(({ name, member }) => [keyOf(name), member]));
    const members = match.names.map((name) => ids.get(keyOf(name)) ?? null);
    const names = formatList(match.names.filter((_, seat) => members[seat] === null));
    if (members.filter(Boolean).length < 2) return [];
    const note = gettext("Not in %(club)s, and so not counted: %(names)s", { club, names });
    return [
      offer(gettext("Save to %(club)s", { club }), {
        name: club,
        url: `/clubs/${id}/`,
        route: `/api/v1/clubs/${id}/results/`,
        members,
      }),
      names && element("p", { class: "help" }, note),
    ];
  });
  const none = gettext("To save a match to a club, at least two players need a member's name.");
  const advice = clubs.length > 0 && offers.length === 0 && element("p", { class: "help" }, none);
  return [...waiting, ...offers, advice];
}

/**
 * @param {Letter} letter
 * @param {Outbox} outbox
 */
function buildLetter({ match, refusal }, outbox) {
  const values = { title: match.title, club: match.savedTo?.name ?? "" };
  if (!refusal) {
    const text = gettext(
      "%(title)s is on its way to %(club)s. With no network, it goes when you next have the pad open with one.",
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
