/** The panel that explains a round's scores, and at the end gives the places. */

import { button, element, rebuildIfChanged, setAttributes } from "../../lib/dom.js";
import { createFace } from "../../lib/faces.js";
import { formatList, formatNumber, formatSigned, gettext } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { isOver, isScored, nameAt } from "../state/selectors.js";

/** @import {Seat} from "../../lib/protocol.js" */
/** @import {Board, Model} from "../contracts.js" */

export class Results {
  #body = element("div", { class: "results-body", tabindex: 0 });
  #toggle = button("", () => this.#putAside(!this.#isAside), { name: "aside" });
  #share = button(gettext("Share"), () => this.#onShare?.(this.#story), { name: "share" });
  #review = element("a", { class: "button", name: "review" }, gettext("Review"));
  node = element(
    "section",
    { class: "results", hidden: true, "aria-labelledby": "results-title" },
    this.#body,
    element("div", { class: "button-row" }, this.#toggle, this.#share, this.#review),
  );
  #isAside = false;
  #story = "";
  #redraw;
  #onShare;

  /**
   * @param {() => void} redraw
   * @param {((story: string) => void) | null} onShare Null where there is nothing to share.
   */
  constructor(redraw, onShare) {
    this.#redraw = redraw;
    this.#onShare = onShare;
  }

  /** Whether the panel shows, and has not been put aside. */
  get isOpen() {
    return !this.node.hidden && !this.#isAside;
  }

  /**
   * @param {Model} model
   * @param {Board} board
   */
  draw(model, board) {
    const { table, shown, coming, aftermath, scoring } = model;
    const over = isOver(model);
    this.node.hidden = !over && !(isScored(shown.view) && coming.length === 0);
    if (this.node.hidden) {
      this.#isAside = false;
      return;
    }
    const places = over ? placesOf(model) : null;
    const title = over
      ? winnerText(model)
      : gettext("Round %(round)s is over", { round: shown.view.round });
    const seats = [...table.seats];
    if (places) seats.sort((a, b) => (places[a.seat] ?? 0) - (places[b.seat] ?? 0));
    const looks = seats.map(({ name, face, colour }) => [name, face, colour]);
    const inputs = [title, shown.seq, table.you, table.result, Boolean(aftermath), looks];
    rebuildIfChanged(this.#body, inputs, () => [
      element("h2", { id: "results-title" }, ...(over ? winnersOf(model) : []).map(crowned), title),
      dealScoreNote(model),
      over && table.result && element("p", {}, endReasonText(table.result, table)),
      element("ol", {}, ...seats.map((seat) => resultRow(model, board, seat, places?.[seat.seat]))),
      scoring.rounds &&
        !table.preset &&
        (!over || places) &&
        element("p", { class: "result-goal" }, scoring.goal(shown)),
      ...(over && aftermath ? aftermath.notes : []),
    ]);
    this.#body.hidden = this.#isAside;
    setAttributes(this.node, { "data-aside": this.#isAside });
    rebuildIfChanged(this.#toggle, this.#isAside, () =>
      this.#isAside
        ? [icon("sheet"), gettext("Show the result")]
        : [icon("eye"), gettext("See the cards")],
    );
    this.#share.hidden = !(this.#onShare && places && !table.preset) || this.#isAside;
    this.#review.hidden = !(this.#onShare && places) || table.you === null || this.#isAside;
    // They lead to the stored match, which exists once the table is closed.
    const waits = table.status !== "closed";
    setAttributes(this.#share, { "aria-disabled": waits });
    const href = waits ? null : `/matches/${table.id}/review/`;
    setAttributes(this.#review, { "aria-disabled": waits, href });
    this.#story = storyOf(model);
  }

  /** @param {boolean} aside */
  #putAside(aside) {
    this.#isAside = aside;
    this.#redraw();
  }
}

/**
 * Returns the result in words for someone who was not there.
 * @param {Model} model
 */
function storyOf(model) {
  const { table, scoring, shown } = model;
  const winner = winnerText({ ...model, table: { ...table, you: null } });
  const [places, totals] = [placesOf(model) ?? [], scoring.totals(shown)];
  const standings = [...table.seats]
    .sort((a, b) => (places[a.seat] ?? 0) - (places[b.seat] ?? 0))
    .map(({ seat, name }) => `${name} ${formatNumber(totals[seat] ?? 0)}`);
  return `${winner} ${scoring.label}: ${formatList(standings)}.`;
}

/**
 * Returns what a challenge's finished deal scores: the mean of the bots' totals less yours.
 * @param {Model} model
 */
function dealScoreNote({ table, shown }) {
  const { totals, finished } = shown.view;
  if (!(table.preset && finished) || table.you === null) return null;
  const own = totals[table.you] ?? 0;
  const mean = (totals.reduce((sum, total) => sum + total) - own) / (totals.length - 1);
  /** @type {(value: number, signDisplay?: "exceptZero") => string} */
  const write = (value, signDisplay) =>
    value
      .toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1, signDisplay })
      .replace("-", "−");
  const score = write(mean - own, "exceptZero");
  const values = { mean: write(mean), own: write(own) };
  return element(
    "p",
    { class: "deal-score" },
    element("strong", {}, gettext("This deal scores %(score)s", { score })),
    gettext("The bots’ average is %(mean)s, and you have %(own)s.", values),
  );
}

/** @param {Seat} seat */
function crowned(seat) {
  return element("span", { class: "crowned" }, icon("crown"), createFace(seat));
}

/**
 * Returns a sentence that says who won.
 * @param {Model} model
 */
export function winnerText(model) {
  if (!placesOf(model)) return gettext("The match was called off");
  const winners = winnersOf(model);
  if (winners.length === 0) return gettext("Nobody won");
  const names = formatList(winners.map(({ name }) => name));
  if (winners.length > 1) return gettext("%(names)s share the win!", { names });
  return winners[0]?.seat === model.table.you
    ? gettext("You win!")
    : gettext("%(name)s wins!", { name: names });
}

/** @param {Model} model */
export function winnersOf(model) {
  const { table } = model;
  const places = placesOf(model);
  return table.seats
    .filter(({ seat }) => places?.[seat] === 1 && !hasForfeited(table, seat))
    .map((seat) => (seat.removed ? botInSeatOf(seat) : seat));
}

/**
 * Returns the seat as its bot's, so that a player who was removed is not hailed for its win.
 * @param {Seat} seat
 */
function botInSeatOf(seat) {
  const name = gettext("The bot that replaced %(name)s", { name: seat.name });
  return { ...seat, name, face: "tin-fox" };
}

/** @param {Model} model */
function placesOf({ table, shown }) {
  return table.result ? table.result.places : shown.view.places;
}

/**
 * @param {Model["table"]} table
 * @param {number} seat
 */
function hasForfeited(table, seat) {
  return table.result?.forfeited.includes(seat) ?? false;
}

/**
 * @param {import("../../lib/protocol.js").Result} result
 * @param {Model["table"]} table
 */
function endReasonText({ reason, forfeited }, table) {
  const names = formatList(forfeited.map((seat) => nameAt(table, seat)));
  if (reason === "forfeit") return gettext("Whoever left the match comes last.");
  if (reason === "resigned") return gettext("%(names)s gave up.", { names });
  if (reason === "no_show") return gettext("A player never came, so the match does not count.");
  if (reason === "ended_by_host") return gettext("The host ended the match.");
  if (reason === "time_cap") return gettext("Time was up, so the totals decided.");
  if (reason === "cancelled") return gettext("The tournament was cancelled.");
  if (reason === "ended_by_moderator") return gettext("A moderator ended the match.");
  if (reason === "abandoned") return gettext("The match ended because everyone had left.");
  return gettext("The match ended early.");
}

/**
 * @param {Model} model
 * @param {Board} board
 * @param {Seat} player
 * @param {number | undefined} place
 */
function resultRow({ table, shown, scoring, aftermath }, board, player, place) {
  const { seat } = player;
  const forfeited = place !== undefined && hasForfeited(table, seat);
  const rating = place !== undefined && aftermath?.ratingNotes[seat];
  const score = isScored(shown.view) ? shown.view.scores.at(-1)?.[seat] : undefined;
  /** @type {(kind: string, label: string, text: string) => HTMLElement} */
  const labelledValue = (kind, label, text) =>
    element("span", { class: `result-${kind}` }, element("small", {}, label), text);
  return element(
    "li",
    { "data-you": seat === table.you, "data-winner": place === 1 && !forfeited },
    place !== undefined && placeLabel(place),
    createFace(player),
    element(
      "div",
      { class: "result-story" },
      element("strong", {}, player.name),
      ...(score === undefined ? [] : board.explain(shown, seat)),
      forfeited && element("span", { class: "result-note" }, gettext("Forfeited")),
      player.removed && element("span", { class: "result-note" }, gettext("Replaced by a bot")),
      rating,
    ),
    score !== undefined &&
      scoring.rounds &&
      labelledValue("score", gettext("Round"), formatSigned(score)),
    labelledValue("total", scoring.label, formatNumber(scoring.totals(shown)[seat] ?? 0)),
  );
}

/** @param {number} place */
function placeLabel(place) {
  const label = element("span", { class: "visually-hidden" }, gettext("Place"));
  return element("span", { class: "result-place" }, label, String(place));
}
