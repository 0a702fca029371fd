/** Animates the moves of FOX!. */

import { gettext } from "../../lib/i18n.js";
import { celebrate } from "../../lib/on-demand.js";
import { createCard } from "../../table/board-kit/cards.js";
import { animateNode, flyCard, pause } from "../../table/board-kit/motion.js";
import { seatAt, subjectAt } from "../../table/state/selectors.js";
import { discardedFace, halvedSeats, toastText } from "./describe.js";
import { faceOf, groupSimultaneous } from "./scene.js";
import { artOf, DISCARD, faceName, HAND_SIZE, keyOf, STOCK, slotKey, viewOf } from "./view.js";

/** @import {Icon} from "../../lib/icons.js" */
/** @import {Table, TableEvent} from "../../lib/protocol.js" */
/** @import {Stage, Step} from "../../table/contracts.js" */
/** @import {FoxFelt} from "./felt.js" */
/** @import {Card, Scene} from "./scene.js" */

const FLIGHT_MS = 420;
const SWAP_MS = 850;
const REVEAL_MS = 800;
const HOLD_MS = 3500;
const TURN_UP_MS = 320;
const CALL_MS = 850;
const HALVING_MS = 1400;

/** @type {Record<string, Icon>} */
const MARKS = { swap: "swap", penalty: "plus", peek: "eye", miss: "close", sheep: "close" };
const SHAKE = [0, -6, 6, -4, 4, 0].map((degrees) => ({ rotate: `${degrees}deg` }));
const LIFT = [1, 1.18, 1.18, 1].map((scale) => ({ scale }));

/** Animates one move, and updates the scene as the cards land. */
export class MoveAnimation {
  /**
   * @param {{scene: Scene, felt: FoxFelt, stage: Stage, paint: () => void}} board
   * @param {Step} step
   * @param {number} tempo
   * @param {Table} table
   */
  constructor({ scene, felt, stage, paint }, step, tempo, table) {
    this.scene = scene;
    this.felt = felt;
    this.stage = stage;
    this.paint = paint;
    this.step = step;
    this.tempo = tempo;
    this.table = table;
    this.view = viewOf(step.state);
    /** False for a missed move, which has no view of its own. `missed_faces` has its face. */
    this.hasOwnView = step.seq === step.state.seq;
  }

  async run() {
    const { events } = this.step;
    const notice = toastText(this.step, this.table);
    if (notice && !this.step.missed) this.stage.notify(notice);
    if (this.step.move.seat === this.step.state.seat) this.scene.closePeeks();
    // A draw keeps the previous turn's marks, which may have been visible only briefly.
    if (events.some(({ kind }) => kind !== "draw")) this.scene.marks.clear();
    if (!this.hasOwnView && !this.step.state.options.memory_aid) this.scene.hideFaces();
    for (const group of groupSimultaneous(events)) await this.#animateEvents(group);
    if (!this.hasOwnView) return;
    if (this.view.phase === "over") await this.#revealAll();
    this.scene.syncTo(this.view);
  }

  /** @param {TableEvent[]} group */
  async #animateEvents(group) {
    const [event] = group;
    switch (event?.kind) {
      case undefined:
        return;
      case "deal":
        return this.#deal();
      case "peek":
      case "miss":
      case "sheep":
        return this.#revealCard(event);
      case "call":
        this.#sound("call");
        return this.#showBanner(gettext("FOX!"), subjectAt(this.table, event.seat), CALL_MS);
      case "refill":
        return this.#refill();
      default:
        return this.#moveCards(group);
    }
  }

  /** @param {TableEvent[]} group */
  async #moveCards(group) {
    const { scene } = this;
    const trips = group.flatMap(({ kind, from, to }) => {
      if (!from || !to) return [];
      if (to.seat !== undefined && to.slot !== undefined) {
        scene.sizes[to.seat] = Math.max(scene.sizes[to.seat] ?? 0, to.slot + 1);
      }
      const trip = { kind, from: keyOf(from), to: keyOf(to), card: scene.lift(keyOf(from)) };
      if (trip.to === DISCARD) trip.card = { face: discardedFace(this.step) };
      if (kind === "penalty") trip.card.penalty = true;
      if (kind !== "swap") scene.marks.set(trip.from, "leave");
      return [trip];
    });
    this.paint();
    const slow = trips.some(({ kind }) => kind === "swap" || kind === "give");
    const ms = slow ? SWAP_MS : FLIGHT_MS;
    await Promise.all(trips.map(({ card, from, to }) => this.#fly(card, from, to, ms)));
    for (const { kind, to, card } of trips) {
      scene.land(to, card);
      scene.marks.set(to, MARKS[kind] ?? "arrive");
      if (to === DISCARD) scene.sour = kind === "hit";
      this.#sound(kind === "hit" ? "success" : "card");
    }
    this.paint();
  }

  /** @param {TableEvent} event */
  async #revealCard({ kind, seat, from }) {
    if (!from) return;
    const key = keyOf(from);
    const card = this.scene.cards.get(key);
    const face = this.hasOwnView
      ? this.view.hands[from.seat ?? 0]?.[from.slot ?? 0]
      : this.step.state.missed_faces?.find(({ seq }) => seq === this.step.seq)?.card;
    const own = seat === this.step.state.seat;
    if (card && typeof face === "number" && (own || kind !== "peek")) {
      // In a replay the viewpoint is not your seat, and nothing should wait for a tap.
      const waitsForTap = this.table.pace === "relaxed" && seat === this.table.you;
      this.#keepFaceUp(card, face, kind === "peek" && waitsForTap);
      this.stage.say(gettext("The card is %(face)s.", { face: faceName(face) }));
    }
    this.scene.marks.set(key, MARKS[kind] ?? "eye");
    this.paint();
    this.#sound(kind === "peek" ? "peek" : "mistake");
    const spot = this.felt.spot(key);
    if (spot) animateNode(spot.node, kind === "peek" ? LIFT : SHAKE, REVEAL_MS * this.tempo);
    await pause(REVEAL_MS * this.tempo);
  }

  /**
   * Keeps a face up to be read, even if its card moves. The view hides it at the next move.
   * @param {Card} card
   * @param {number} face
   * @param {boolean} untilTapped
   */
  #keepFaceUp(card, face, untilTapped) {
    if (card.held?.untilTapped) return;
    const held = { face, untilTapped, seq: this.step.seq };
    card.held = held;
    if (untilTapped) return;
    setTimeout(() => {
      if (card.held === held) card.held = undefined;
      this.stage.redraw();
    }, HOLD_MS);
  }

  async #deal() {
    const { scene } = this;
    scene.clear();
    const keys = scene.sizes.flatMap((_, seat) =>
      Array.from({ length: HAND_SIZE }, (_, slot) => slotKey(seat, slot)),
    );
    scene.stock = this.view.stock + keys.length;
    this.paint();
    this.#sound("deal");
    const flights = keys.map(async (key, index) => {
      await pause((index * 600 * this.tempo) / keys.length);
      const card = scene.lift(STOCK);
      await this.#fly(card, STOCK, key, FLIGHT_MS);
      scene.land(key, card);
      this.stage.redraw();
    });
    await Promise.all(flights);
    this.paint();
  }

  async #refill() {
    const { scene } = this;
    await this.#fly({ face: null }, DISCARD, STOCK, FLIGHT_MS);
    scene.stock = Math.max(1, scene.discards - 1);
    scene.discards = 1;
  }

  /** Turns the cards up a seat at a time, the caller's last, and then hails any halving. */
  async #revealAll() {
    const { hands, reckoning, totals } = this.view;
    const last = reckoning?.caller ?? hands.length - 1;
    for (const offset of hands.keys()) {
      const seat = (last + 1 + offset) % hands.length;
      for (const [slot, face] of (hands[seat] ?? []).entries()) {
        const card = this.scene.cards.get(slotKey(seat, slot));
        if (card && typeof face === "number") card.face = face;
      }
      this.paint();
      this.#sound("card");
      await pause(TURN_UP_MS * this.tempo);
    }
    await pause(REVEAL_MS * this.tempo);
    for (const seat of halvedSeats(this.step.state)) {
      const total = totals[seat] ?? 0;
      this.#sound("fanfare");
      if (this.tempo > 0) celebrate(24, seatAt(this.table, seat)?.colour);
      const name = gettext("%(name)s halved the total!", { name: subjectAt(this.table, seat) });
      await this.#showBanner(`${total * 2} → ${total}`, name, HALVING_MS);
    }
  }

  /**
   * @param {string} text
   * @param {string} name
   * @param {number} ms
   */
  async #showBanner(text, name, ms) {
    const banner = this.felt.showBanner(text, name);
    animateNode(banner, [{ scale: 0.4 }, { scale: 1.12 }, { scale: 1 }], 350 * this.tempo);
    await pause(ms * this.tempo);
    banner.remove();
  }

  /**
   * @param {Card} card
   * @param {string} from
   * @param {string} to
   * @param {number} ms
   */
  async #fly(card, from, to, ms) {
    const [start, end] = [this.felt.spot(from), this.felt.spot(to)];
    if (!start || !end) return;
    const loose = createCard(artOf(this.stage.sprite, faceOf(card)));
    await flyCard(loose, start.bounds(), end.bounds(), ms * this.tempo);
  }

  /** @param {Parameters<Stage["sound"]>[0]} sound */
  #sound(sound) {
    if (this.tempo > 0.3) this.stage.sound(sound);
  }
}
