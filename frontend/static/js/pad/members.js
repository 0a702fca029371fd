/** Works out which of a club's members sat where, and lets that and the day be changed. */

import { siteDay } from "../lib/dates.js";
import { element } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { keyOf } from "./setup.js";

/** @import {Match} from "./scoring.js" */
/** @import {Store} from "./store.js" */

/**
 * @typedef {{id: string, name: string, members: {member: number, name: string}[]}} Club
 * @typedef {number | null | undefined} Seated A member, a visitor, or one of several namesakes.
 */

/** The clubs whose choices are unfolded. It outlasts their being drawn again. */
const unfolded = new Set();

/** @param {Club} club */
export const routeOf = ({ id }) => `/api/v1/clubs/${id}/results/`;

/**
 * Returns the members by seat: as chosen, or as saved, or else by name.
 * @param {Match} match
 * @param {Club} club
 * @returns {Seated[]}
 */
export function membersAt({ names, picks, savedTo }, club) {
  const saved = savedTo?.route === routeOf(club) ? savedTo.members : undefined;
  const chosen = { ...saved, ...picks?.[club.id] };
  return names.map((name, seat) => (seat in chosen ? chosen[seat] : memberNamed(name, club)));
}

/**
 * @param {string} typed
 * @param {Club} club In it, a second Bo is "Bo (2)".
 */
function memberNamed(typed, { members }) {
  const alike = members.filter(({ name }) =>
    [name, name.replace(/ \(\d+\)$/, "")].map(keyOf).includes(keyOf(typed)),
  );
  return alike.length > 1 ? undefined : (alike[0]?.member ?? null);
}

/**
 * @param {Match} match
 * @param {Club} club
 * @param {Store} store
 */
export function buildChoices(match, club, store) {
  const seated = membersAt(match, club);
  const fields = match.names.map((name, seat) => {
    const select = buildSelect(club, name, seated[seat], `member-${club.id}-${seat}`);
    select.addEventListener("change", () => {
      unfolded.add(club.id);
      const member = Number(select.value) || null;
      store.update({ match: withMember(store.pad.match ?? match, club, seat, member) });
    });
    return buildField(element("bdi", {}, name), select);
  });
  const id = `day-${club.id}`;
  const day = element("input", { type: "date", id, name: id, max: siteDay() });
  day.value = match.playedOn ?? siteDay();
  day.addEventListener("change", () => {
    if (day.value) store.update({ match: { ...match, playedOn: day.value, isEdited: true } });
  });
  const open = unfolded.has(club.id) || seated.includes(undefined);
  const details = element(
    "details",
    { class: "panel" },
    element("summary", {}, gettext("Who played in %(club)s, and when", { club: club.name })),
    ...fields,
    buildField(gettext("Day of the match"), day),
  );
  details.open = open;
  details.addEventListener("toggle", () => unfolded[details.open ? "add" : "delete"](club.id));
  return details;
}

/**
 * @param {Club} club
 * @param {string} name
 * @param {Seated} chosen
 * @param {string} id
 */
function buildSelect({ members }, name, chosen, id) {
  const hasLeft = chosen && !members.some(({ member }) => member === chosen);
  const select = element(
    "select",
    { id, name: id },
    chosen === undefined && new Option(gettext("Choose a member"), ""),
    hasLeft ? new Option(name, String(chosen)) : null,
    ...members.map((one) => new Option(one.name, String(one.member))),
    new Option(gettext("Not a member"), "0"),
  );
  select.value = chosen === undefined ? "" : String(chosen ?? 0);
  return select;
}

/**
 * @param {Node | string} label
 * @param {HTMLElement} control
 */
function buildField(label, control) {
  return element("div", { class: "field" }, element("label", { for: control.id }, label), control);
}

/**
 * Returns the match with a member at a seat. One who has another seat changes places.
 * @param {Match} match
 * @param {Club} club
 * @param {number} seat
 * @param {number | null} member
 * @returns {Match}
 */
function withMember(match, club, seat, member) {
  const [seated, names] = [membersAt(match, club), [...match.names]];
  const picked = { ...match.picks?.[club.id], [seat]: member };
  const [other, name = ""] = [member ? seated.indexOf(member) : -1, names[seat]];
  if (other >= 0) {
    picked[other] = seated[seat] ?? null;
    names[other] = name;
  }
  names[seat] = club.members.find((one) => one.member === member)?.name ?? name;
  return { ...match, names, picks: { ...match.picks, [club.id]: picked }, isEdited: true };
}
