/** Animates the moves of the games with cards in the hand. */

import { formatList, gettext } from "../../lib/i18n.js";
import { createCard } from "../../table/board-kit/cards.js";
import { animateNode, flyCard, pause } from "../../table/board-kit/motion.js";
import { groupByKind, viewOf } from "./game.js";
import { keyOf, PILE, STOCK } from "./scene.js";

/** @import {Place} from "../../lib/protocol.js" */
/** @import {Sound} from "../../lib/sounds.js" */
/** @import {Stage, Step} from "../../table/contracts.js" */
/** @import {HandsFelt} from "./felt.js" */
/** @import {CardEvent, Face, HandGame} from "./game.js" */
/** @import {Card, Scene} from "./scene.js" */

const FLIGHT_MS = 360;
const BETWEEN_CARDS_MS = 130;
const READING_MS = 420;
const DEAL_MS = 600;
const TURNED_MS = 1200;

const SHAKE = [0, -8, 8, -5, 5, 0].map((degrees) => ({ rotate: `${degrees}deg` }));
const LIFT = [1, 1.2, 1.2, 1].map((scale) => ({ scale }));

/** Animates one move, a run of events at a time, and updates the scene as the cards land. */
export class MoveAnimation {
  /**
   * @param {{game: HandGame, scene: Scene, felt: HandsFelt, stage: Stage, paint: () => void}} board
   * @param {Step} step
   * @param {number} tempo
   */
  constructor({ game, scene, felt, stage, paint }, step, tempo) {
    this.game = game;
    this.scene = scene;
    this.felt = felt;
    this.stage = stage;
    this.step = step;
    this.tempo = tempo;
    this.paint = tempo > 0 ? paint : () => {};
    /** @type {CardEvent[]} */
    this.events = step.events;
    this.drawn = step.missed ? [] : this.#ownDraws();
  }

  async run() {
    const { scene, step } = this;
    scene.marks.clear();
    scene.stamps.clear();
    if (step.missed && scene.you !== null && !step.later.some(({ kind }) => kind === "deal")) {
      scene.hands[scene.you] = scene.handIn(step.state, scene.you);
    }
    for (const run of groupByKind(this.events)) await this.#animateEvents(run);
    if (step.seq !== step.state.seq) return;
    scene.syncTo(step.state);
    if (!scene.turned) return;
    // Let the turned hands be seen, since the results will cover them on a phone.
    this.paint();
    this.#sound("deal");
    await pause(TURNED_MS * this.tempo);
  }

  /** Returns the faces that this move brings to your hand, including one that it also plays. */
  #ownDraws() {
    const { you, hands } = this.scene;
    if (you === null) return [];
    const played = this.events.flatMap(({ from, card }) =>
      from?.at === "hand" && from.seat === you && card !== undefined ? [card] : [],
    );
    const faces = [...(viewOf(this.step.state).hands[you] ?? []), ...played];
    for (const { face } of hands[you] ?? []) {
      const index = face === null ? -1 : faces.indexOf(face);
      if (index >= 0) faces.splice(index, 1);
    }
    return faces;
  }

  /** @param {CardEvent[]} run */
  async #animateEvents(run) {
    const kind = run[0]?.kind;
    if (kind === "deal") return this.#deal();
    if (kind === "refill") return this.#refill();
    await this.#stampSeats(run);
    const trips = run.flatMap(({ from, to, card }) =>
      from && to ? [{ from, to, face: card ?? null, arriving: this.#makeRoom(to) }] : [],
    );
    const faces = trips.flatMap(({ arriving }) => arriving?.face ?? []);
    if (faces.length > 0) {
      const cards = formatList(faces.map(this.game.nameOf));
      this.stage.say(gettext("New in your hand: %(cards)s.", { cards }));
    }
    this.paint();
    await Promise.all(
      trips.map(async (trip, index) => {
        await pause(index * BETWEEN_CARDS_MS * this.tempo);
        await this.#moveCard(trip);
      }),
    );
  }

  /**
   * Stamps the seats in a run of events, and waits for that to be read before a card leaves.
   * @param {CardEvent[]} run
   */
  async #stampSeats(run) {
    const stamped = run.flatMap(({ kind, seat = 0, from, card }) => {
      const tag = this.game.stampFor(kind, run.filter((event) => event.seat === seat).length);
      if (!tag) return [];
      const place = from?.at === "table" ? from : { at: "hand", seat };
      this.scene.stamps.set(keyOf(place), tag);
      if (tag.tone === "bad" && card !== undefined) this.scene.lost.set(seat, card);
      return [{ place, tone: tag.tone }];
    });
    const tone = stamped[0]?.tone;
    if (!tone) return;
    this.paint();
    if (tone !== "plain") this.#sound(tone === "good" ? "success" : "mistake");
    for (const { place } of stamped) {
      const node = place.at === "table" && this.felt.nodeAt(place);
      if (node) animateNode(node, tone === "good" ? LIFT : SHAKE, READING_MS * this.tempo);
    }
    await pause(READING_MS * this.tempo);
  }

  /**
   * Opens a gap in a hand at the arriving card's sorted position, and returns that card.
   * @param {Place} place
   * @returns {Card | undefined}
   */
  #makeRoom({ at, seat = 0 }) {
    const hand = this.scene.hands[seat];
    if (at !== "hand" || !hand || this.#isHandFrozen(seat)) return undefined;
    const face = seat === this.scene.you ? (this.drawn.shift() ?? null) : null;
    const card = { face, inFlight: true, fresh: face !== null };
    /** @type {(a: Face, b: Face) => boolean} */
    const follows = (a, b) => (this.game.rankOf(a) - this.game.rankOf(b) || Number(a > b)) > 0;
    const index = hand.findIndex((held) => held.face && face && follows(held.face, face));
    hand.splice(index < 0 ? hand.length : index, 0, card);
    return card;
  }

  /**
   * Whether the seat's hand is left as it is. Missed moves do not say what you drew.
   * @param {number} seat
   */
  #isHandFrozen(seat) {
    return this.step.missed && seat === this.scene.you;
  }

  /** @param {{from: Place, to: Place, face: Face | null, arriving: Card | undefined}} trip */
  async #moveCard({ from, to, face, arriving }) {
    const { scene, felt } = this;
    const leaving = from.at === "hand" ? this.#cardToPlay(from.seat ?? 0, face) : undefined;
    const start = felt.bounds(from, leaving);
    this.#lift(from, leaving);
    scene.marks.set(keyOf(from), "leave");
    this.paint();
    await this.#fly(face ?? arriving?.face ?? null, start, felt.bounds(to, arriving));
    if (arriving) arriving.inFlight = false;
    if (to.at === "table") {
      scene.table[to.seat ?? 0] = face;
      scene.lost.delete(to.seat ?? 0);
    }
    if (to.at === PILE) [scene.top, scene.pile] = [face, scene.pile + 1];
    scene.marks.set(keyOf(to), "arrive");
    this.#sound("card");
    this.paint();
  }

  /**
   * @param {number} seat
   * @param {Face | null} face
   */
  #cardToPlay(seat, face) {
    const hand = this.scene.hands[seat] ?? [];
    if (seat !== this.scene.you) return hand.at(-1);
    const equals = this.#isHandFrozen(seat) ? [] : hand.filter((card) => card.face === face);
    return equals.find((card) => card.picked) ?? equals[0];
  }

  /**
   * @param {Place} place
   * @param {Card | undefined} card
   */
  #lift({ at, seat = 0 }, card) {
    const { scene } = this;
    if (at === STOCK) scene.stock -= 1;
    if (at === "table") scene.table[seat] = null;
    if (!card) return;
    const rest = (scene.hands[seat] ?? []).filter((held) => held !== card);
    for (const held of rest) held.fresh = false;
    scene.hands[seat] = rest;
  }

  async #deal() {
    const { scene, felt, step } = this;
    scene.clear();
    scene.syncTo(step.state);
    scene.rewind(step.later);
    const trips = scene.hands
      .flatMap((hand, seat) => hand.map((card, round) => ({ card, seat, round })))
      .sort((a, b) => a.round - b.round);
    const { pile } = scene;
    for (const { card } of trips) card.inFlight = true;
    scene.stock += trips.length + pile;
    scene.pile = 0;
    this.paint();
    this.#sound("deal");
    const stock = felt.bounds({ at: STOCK });
    const flights = trips.map(async ({ card, seat }, index) => {
      const end = felt.bounds({ at: "hand", seat }, card);
      await pause((index * DEAL_MS * this.tempo) / trips.length);
      scene.stock -= 1;
      await this.#fly(null, stock, end);
      card.inFlight = false;
      this.stage.redraw();
    });
    await Promise.all(flights);
    if (pile === 0) return;
    scene.stock -= pile;
    await this.#fly(scene.top, stock, felt.bounds({ at: PILE }));
    scene.pile = pile;
  }

  async #refill() {
    const { scene, felt } = this;
    const { pile } = scene;
    [scene.pile, scene.top] = [0, null];
    this.paint();
    this.#sound("deal");
    await this.#fly(null, felt.bounds({ at: PILE }), felt.bounds({ at: STOCK }));
    scene.stock = pile;
  }

  /**
   * @param {Face | null} face
   * @param {DOMRect} from
   * @param {DOMRect} to
   */
  #fly(face, from, to) {
    return flyCard(createCard(this.game.artOf(face)), from, to, FLIGHT_MS * this.tempo);
  }

  /** @param {Sound} sound */
  #sound(sound) {
    if (this.tempo > 0.3) this.stage.sound(sound);
  }
}
