/** Describes the moves and scores of FOX!. The log names no face but a discarded one. */

import { element } from "../../lib/dom.js";
import { formatNumber, gettext } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { cardNoun, createCard } from "../../table/board-kit/cards.js";
import { subjectAt } from "../../table/state/selectors.js";
import { artOf, slotName, topFaceOf, viewOf } from "./view.js";

/** @import {State, Table, TableEvent} from "../../lib/protocol.js" */
/** @import {Step} from "../../table/contracts.js" */

/**
 * @param {Step} step
 * @param {Table} table
 */
export function describeMove(step, table) {
  const { move, events } = step;
  const values = { name: subjectAt(table, move.seat) };
  if (move.type === "keep") return [gettext("%(name)s gave no card away.", values)];
  if (move.type === "skip") return [gettext("%(name)s skipped the power.", values)];
  const exchange = describeExchange(step, table);
  const described = move.type === "swap" ? events.filter((_, index) => index !== 1) : events;
  return exchange
    ? [exchange]
    : described.flatMap((event) => describeEvent(event, step, table) ?? []);
}

/**
 * Returns a replay's lines for a move that the live log leaves out, or tells without its card.
 * @param {Step} step
 * @param {Table} table
 */
export function describeInReplay({ move, events, state }, table) {
  const { drawn } = viewOf(state);
  const name = subjectAt(table, move.seat);
  if (move.type === "ready") return [gettext("%(name)s is ready.", { name })];
  return move.type === "draw" && events.length === 1 && typeof drawn === "number"
    ? [gettext("%(name)s drew %(card)s.", { name, card: cardNoun(drawn) })]
    : null;
}

/**
 * Returns one sentence for a move that only put a new card in a slot and discarded the old one.
 * @param {Step} step
 * @param {Table} table
 */
function describeExchange(step, table) {
  const arrival = step.events.find(({ kind }) => kind === "place" || kind === "take");
  const face = discardedFace(step);
  const isPlain = step.events.length === 2 && step.events.some(({ kind }) => kind === "discard");
  if (!arrival || !isPlain || face === null) return null;
  const { kind, seat, to } = arrival;
  const values = {
    name: subjectAt(table, seat),
    slot: slotName(table, to, seat),
    card: cardNoun(face),
  };
  return kind === "place"
    ? gettext("%(name)s replaced %(slot)s and discarded %(card)s.", values)
    : gettext("%(name)s took the top discard as %(slot)s and discarded %(card)s.", values);
}

/**
 * Says whether the call held, and whose total was halved.
 * @param {State} state
 * @param {Table} table
 */
export function describeReckoning(state, table) {
  const { reckoning, totals } = viewOf(state);
  if (!reckoning) return [];
  const verdict = reckoning.bonus < 0 ? gettext("The call held.") : gettext("The call failed.");
  const halvings = halvedSeats(state).map((seat) =>
    gettext("%(name)s landed on %(total)s, which is halved!", {
      name: subjectAt(table, seat),
      total: (totals[seat] ?? 0) * 2,
    }),
  );
  return reckoning.caller === null ? halvings : [verdict, ...halvings];
}

/**
 * Returns the seats whose totals the latest round halved.
 * @param {State} state
 */
export function halvedSeats(state) {
  const { halved, scores } = viewOf(state);
  return halved.flatMap(([round, seat]) => (round === scores.length - 1 ? [seat] : []));
}

/**
 * Returns the face that a move discards, or null if it is unknown, as when a later one covers it.
 * @param {Step} step
 */
export function discardedFace({ discardTop, later, state }) {
  const covered = later.some(({ kind }) => kind === "discard" || kind === "deal");
  return discardTop ?? (covered ? null : topFaceOf(viewOf(state)));
}

/**
 * Returns what a move did to you, or "". It is shown as a toast, since a phone hides the log.
 * @param {Step} step
 * @param {Table} table
 */
export function toastText({ events }, table) {
  const notices = events.flatMap(({ kind, seat, from }) => {
    if (seat === table.you) {
      if (kind === "miss") return gettext("A miss!");
      if (kind === "sheep") return gettext("The black sheep!");
      if (kind === "penalty") return gettext("You get a penalty card.");
    } else if (from?.seat === table.you) {
      const values = { name: subjectAt(table, seat), number: (from.slot ?? 0) + 1 };
      if (kind === "hit") return gettext("%(name)s threw in your card %(number)s.", values);
      if (kind === "swap") return gettext("%(name)s swapped your card %(number)s.", values);
    }
    return [];
  });
  return notices.join(" ");
}

/**
 * @param {TableEvent} event
 * @param {Step} step
 * @param {Table} table
 */
function describeEvent({ kind, seat, from, to }, step, table) {
  const face = discardedFace(step);
  const values = {
    name: subjectAt(table, seat),
    from: slotName(table, from, seat),
    to: slotName(table, to, seat),
    card: cardNoun(face ?? 0),
  };
  switch (kind) {
    case "draw":
      return gettext("%(name)s drew a card.", values);
    case "discard":
      return face === null
        ? gettext("%(name)s discarded a card.", values)
        : gettext("%(name)s discarded %(card)s.", values);
    case "place":
      return gettext("%(name)s kept the drawn card as %(to)s.", values);
    case "take":
      return gettext("%(name)s took the top discard as %(to)s.", values);
    case "peek":
      return gettext("%(name)s looked at %(from)s.", values);
    case "swap":
      return gettext("%(name)s swapped %(from)s and %(to)s.", values);
    case "hit":
      return gettext("%(name)s threw in %(from)s. A hit! The pile is sour.", values);
    case "miss":
      return gettext("%(name)s threw in %(from)s and missed.", values);
    case "sheep":
      return gettext("%(name)s turned up the black sheep, which stays.", values);
    case "penalty":
      return gettext("%(name)s took a penalty card.", values);
    case "give":
      return gettext("%(name)s gave away %(from)s, which is now %(to)s.", values);
    case "call":
      return gettext("%(name)s called FOX!", values);
    case "refill":
      return gettext("The discards were shuffled into a new stock.");
    case "waived":
      return gettext("There was no card left for a penalty.");
    case "lapse":
      return gettext("The power had nothing to act on.");
    case "stalled":
      return gettext("Nobody called in time, so the round is scored as it lies.");
    default:
      return null;
  }
}

/**
 * @param {State} state
 * @param {number} seat
 * @param {string} sprite
 */
export function explainScore(state, seat, sprite) {
  const { hands, reckoning, totals } = viewOf(state);
  if (!reckoning) return [];
  const faces = (hands[seat] ?? []).filter((card) => typeof card === "number");
  const label = faces.map(formatNumber).join(" + ") || gettext("No cards");
  const cards = element(
    "span",
    { class: "reckoned-cards", role: "img", "aria-label": label },
    ...faces.map((face) => createCard(artOf(sprite, face))),
  );
  /** @type {(tone: string, ...content: (Node | string)[]) => Node} */
  const note = (tone, ...content) =>
    element("span", { class: "result-note", "data-tone": tone }, ...content);
  const notes = [];
  if (reckoning.caller === seat) {
    const beaten = Math.min(...reckoning.sums) < (reckoning.sums[seat] ?? 0);
    if (reckoning.bonus < 0) notes.push(note("good", gettext("Called FOX! and was lowest: −5")));
    else if (beaten) notes.push(note("bad", gettext("Called FOX! but someone had less: +15")));
    else notes.push(note("bad", gettext("Called FOX! but only tied for lowest: +15")));
  }
  if (halvedSeats(state).includes(seat)) {
    const half = totals[seat] ?? 0;
    const values = { total: half * 2, half };
    const text = gettext("Landed on exactly %(total)s: halved to %(half)s", values);
    notes.push(note("triumph", icon("star"), text));
  }
  const sum = `= ${formatNumber(reckoning.sums[seat] ?? 0)}`;
  return [element("span", { class: "reckoned" }, cards, sum), ...notes];
}

/**
 * @param {State} state
 * @param {number} round
 * @param {number} seat
 */
export function scoreSheetRemark(state, round, seat) {
  const halved = viewOf(state).halved.some(([when, who]) => when === round && who === seat);
  return halved ? gettext("halved") : "";
}
