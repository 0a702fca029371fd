/** Works out what a tap on each card and button does now. Nothing has two meanings at once. */

import { gettext } from "../../lib/i18n.js";
import { canPlay, hasOnePerson } from "../../table/state/selectors.js";
import { DISCARD, STOCK, slotKey, viewOf } from "./view.js";

/** @import {Move} from "../../lib/protocol.js" */
/** @import {Model} from "../../table/contracts.js" */
/** @import {Scene} from "./scene.js" */

/**
 * The first half of a move that takes two taps.
 * @typedef {{kind: "take"} | {kind: "swap", key: string} | {kind: "throw", target: number}} Intent
 */

/**
 * What one tap does: play a move, set an intent, or with neither, cancel the intent.
 * @typedef {object} Offer
 * @property {string} kind
 * @property {string} label
 * @property {Move} [move]
 * @property {Intent} [intent]
 * @property {string} [target] The target that Go on gives up.
 */

/**
 * @typedef {object} Offers
 * @property {string} mode The intent's kind, else the phase if it is yours to act in, else `wait`.
 * @property {Intent | null} intent The intent, if it still makes sense.
 * @property {Map<string, Offer>} spots
 * @property {Map<string, Move>} drags The cards that can be dragged to the pile.
 * @property {Offer | null} button
 * @property {Move | null} call
 * @property {boolean} canThrow
 * @property {string | null} chosen
 * @property {string[]} pending The places of your moves that the server has not played yet.
 */

/** The moves that the server holds until the target has lain its time. */
export const COVERS = ["replace", "discard", "take", "fox"];

/**
 * @param {Model} model
 * @param {Scene} scene
 * @param {Intent | null} requested
 * @returns {Offers}
 */
export function offersOf(model, scene, requested) {
  const legal = isCaughtUp(model) ? model.latest.legal : [];
  const throws = throwsOf(model, scene);
  const intent = requested && isStillValid(requested, legal, throws, model) ? requested : null;
  const phase = legal.length > 0 ? viewOf(model.latest).phase : "wait";
  const mode = intent?.kind ?? phase;
  /** @type {Map<string, Offer>} */
  const spots = new Map();
  for (const [key, card] of scene.cards) {
    // While its move is being shown, a face that was turned down would come up again.
    const canHide =
      card.held?.untilTapped && !model.coming.some(({ seq }) => seq === card.held?.seq);
    if (canHide) spots.set(key, { kind: "hide", label: gettext("Turn face down") });
  }
  for (const move of legal) {
    for (const [key, offer] of spotsFor(move, intent)) spots.set(key, offer);
  }
  if (intent?.kind === "throw") {
    for (const key of [...spots.keys()].filter((key) => key.startsWith("slot"))) spots.delete(key);
    for (const [key, move] of throws) {
      spots.set(key, { kind: "throw", label: gettext("Throw in"), move });
    }
  }
  const cancel = intent && { kind: "cancel", label: gettext("Cancel") };
  const chosen = intent?.kind === "take" ? DISCARD : intent?.kind === "swap" ? intent.key : null;
  if (chosen && cancel) spots.set(chosen, cancel);
  return {
    mode,
    intent,
    spots,
    // While cards are being picked for a turn, a drag could be meant for that turn.
    drags: ["wait", "turn", "throw"].includes(mode) ? throws : new Map(),
    button: cancel ?? buttonFor(legal),
    call: legal.find(({ type }) => type === "fox") ?? null,
    canThrow: throws.size > 0,
    chosen,
    pending: model.pending.flatMap(placesOf),
  };
}

/**
 * Returns the `seq` to send with a move: the one on screen, but not before your own last move.
 * The server refuses the move, with no penalty, if one of its cards has moved since then.
 * @param {Model} model
 */
export function seenSeq({ coming, latest }) {
  const own = coming.filter(({ move }) => move.seat === latest.seat && move.type !== "throw");
  return own.at(-1)?.seq ?? (coming[0] ? coming[0].seq - 1 : latest.seq);
}

/**
 * Whether the screen has caught up far enough for a turn. Others' throws need not be waited for.
 * @param {Model} model
 */
function isCaughtUp(model) {
  const { coming, pending, latest, shown } = model;
  const [now, seen] = [viewOf(latest), viewOf(shown)];
  const behind = coming.some(({ move, missed }) => missed || move.seat === latest.seat);
  const same = now.phase === seen.phase && now.turn === seen.turn && now.round === seen.round;
  return canPlay(model) && pending.length === 0 && !behind && same;
}

/**
 * Returns your throws by place, from the newest state since they are a race. None at a sour pile.
 * @param {Model} model
 * @param {Scene} scene
 */
function throwsOf(model, scene) {
  const { seat } = model.latest;
  const { throwers, sour, target, hands } = viewOf(model.latest);
  /** @type {Map<string, Move>} */
  const throws = new Map();
  const busy = model.pending.some(({ type }) => type === "throw");
  if (!canPlay(model) || seat === null || !throwers.includes(seat) || sour || busy) return throws;
  hands.forEach((hand, owner) => {
    hand.forEach((card, slot) => {
      const key = slotKey(owner, slot);
      if (card === null || !scene.cards.has(key)) return;
      throws.set(key, { seat, type: "throw", owner, slot, target });
    });
  });
  return throws;
}

/**
 * @param {Intent} intent
 * @param {Move[]} legal
 * @param {Map<string, Move>} throws
 * @param {Model} model
 */
function isStillValid(intent, legal, throws, model) {
  if (intent.kind === "throw") {
    return throws.size > 0 && intent.target === viewOf(model.latest).target;
  }
  const moves = legal.filter(({ type }) => type === intent.kind);
  return moves.some((move) => intent.kind === "take" || placesOf(move).includes(intent.key));
}

/**
 * @param {Move} move
 * @param {Intent | null} intent
 * @returns {[string, Offer][]}
 */
function spotsFor(move, intent) {
  const keys = placesOf(move);
  /** @type {(label: string, where?: string[]) => [string, Offer][]} */
  const plays = (label, where = keys) =>
    where.map((key) => [key, { kind: move.type, label, move }]);
  switch (move.type) {
    case "draw":
      return plays(gettext("Draw"));
    case "discard":
      return plays(gettext("Discard"));
    case "replace":
      return plays(gettext("Replace it"));
    case "peek":
      return plays(gettext("Look at it"));
    case "give":
      return plays(gettext("Give it away"));
    case "take":
      if (intent?.kind === "take") return plays(gettext("Replace it"));
      return [[DISCARD, { kind: "take", label: gettext("Take"), intent: { kind: "take" } }]];
    case "swap": {
      const label = gettext("Swap it");
      if (intent?.kind === "swap") return keys.includes(intent.key) ? plays(label) : [];
      return keys.map((key) => [key, { kind: "swap", label, intent: { kind: "swap", key } }]);
    }
    default:
      return [];
  }
}

/** @param {Move[]} legal */
function buttonFor(legal) {
  /** @type {Record<string, string>} */
  const labels = {
    ready: gettext("Ready"),
    discard: gettext("Discard"),
    keep: gettext("Keep all"),
    skip: gettext("Skip"),
  };
  const move = legal.find(({ type }) => type in labels);
  return move ? { kind: move.type, label: labels[move.type] ?? "", move } : null;
}

/**
 * Returns the Go on button, with which a table's only person stops waiting for a target to lie.
 * @param {Model} model
 * @param {string | null} passed The `target` of the last such offer that was taken.
 * @returns {Offer | null}
 */
export function goOnOffer(model, passed) {
  const { table, latest } = model;
  const { target, phase } = viewOf(latest);
  const key = `${latest.view.round}.${target}`;
  const waits =
    latest.legal.length === 0 || model.pending.some(({ type }) => COVERS.includes(type));
  const lies = target > 0 && phase !== "over" && table.pace !== "instant";
  const offered = hasOnePerson(table) && waits && lies && canPlay(model) && key !== passed;
  return offered ? { kind: "go-on", label: gettext("Go on"), target: key } : null;
}

/** @param {Move} move */
export function placesOf(move) {
  if (move.type === "draw") return [STOCK];
  if (move.type === "discard") return [DISCARD];
  if (move.slot === undefined) return [];
  const first = slotKey(move.owner ?? move.seat, move.slot);
  return move.type === "swap" ? [first, slotKey(move.other_owner, move.other_slot)] : [first];
}

/**
 * Returns where to tap next to make the suggested move. Some moves take two taps.
 * @param {Move | null} move
 * @param {Offers} offers
 * @returns {string | null} The key of a spot, or the name of a button.
 */
export function nextTap(move, { intent, spots, button, call, canThrow }) {
  if (!move) return null;
  const places = placesOf(move);
  /** @type {(key: string | undefined) => string | null} */
  const lit = (key) => (key && spots.has(key) ? key : null);
  if (intent) {
    const wrongCard = intent.kind === "swap" && !places.includes(intent.key);
    // The middle button is now Cancel.
    if (intent.kind !== move.type || wrongCard) return "step";
    return lit(places.find((key) => intent.kind !== "swap" || key !== intent.key));
  }
  if (move.type === "throw") return canThrow ? "throw" : null;
  if (move.type === "fox") return call && "fox";
  if (move.type === button?.kind) return "step";
  return lit(move.type === "take" ? DISCARD : places[0]);
}
