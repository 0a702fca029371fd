/** The board of FOX!: turns taps, drags and keys into moves. */

import { confirmFirst } from "../../lib/dialogs.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { Keyboard } from "../../table/board-kit/keyboard.js";
import { animateNode } from "../../table/board-kit/motion.js";
import { scoringByRounds } from "../../table/state/scoring.js";
import { MoveAnimation } from "./animation.js";
import { Controls } from "./controls.js";
import {
  describeInReplay,
  describeMove,
  describeReckoning,
  explainScore,
  scoreSheetRemark,
} from "./describe.js";
import { enableDragging } from "./dragging.js";
import { FoxFelt } from "./felt.js";
import { COVERS, goOnOffer, nextTap, offersOf, seenSeq } from "./offers.js";
import { promptOf } from "./prompt.js";
import { Scene } from "./scene.js";
import { countdownOf, DISCARD, STOCK, slotKey, viewOf } from "./view.js";

/** @import {Move, State, Table} from "../../lib/protocol.js" */
/** @import {Board, Model, Stage, Step} from "../../table/contracts.js" */
/** @import {Intent, Offer, Offers} from "./offers.js" */

/** How long card taps are ignored after their meaning changes, since a late tap may be coming. */
const IGNORE_TAPS_MS = 800;
/** A move that is unanswered for this long is taken to be held by the server. */
const HELD_MS = 400;

/** @param {Stage} stage */
export function createBoard(stage) {
  return new FoxBoard(stage);
}

/** @implements {Board} */
class FoxBoard {
  #scene = new Scene();
  /** @type {Model | null} */
  #model = null;
  /** @type {Offers | null} */
  #offers = null;
  /** @type {Intent | null} */
  #intent = null;
  /** @type {HTMLDialogElement | null} */
  #callDialog = null;
  /** A timer, which runs while taps on cards are ignored. */
  #ignoreTapsTimer = 0;
  /** @type {string | null} The target that Go on was last tapped for. */
  #passedTarget = null;
  /** @type {number | null} */
  #countdown = null;
  #sentAt = 0;
  /** @type {Move | null} */
  #lastSuggested = null;
  #stage;
  #controls;
  #keyboard;
  verdict = describeReckoning;
  scoring = scoringByRounds();
  remark = scoreSheetRemark;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.felt = new FoxFelt(stage.sprite);
    this.#controls = new Controls(stage, {
      throw: () => this.#toggleThrow(),
      step: () => this.#accept(this.#offers?.button),
      call: () => this.#confirmCall(),
    });
    this.controls = this.#controls.node;
    this.#keyboard = new Keyboard(this.felt, this.controls, (key) => this.#shortcut(key));
    this.felt.addEventListener("click", ({ target }) => {
      const spot = target instanceof Element && target.closest("[data-spot]");
      if (spot) this.#tap(spot.getAttribute("data-spot") ?? "");
    });
    enableDragging(
      this.felt,
      (key) => this.#offers?.drags.get(key),
      (move) => this.#play(move),
    );
  }

  /** @param {Model} model */
  lay(model) {
    this.#model = model;
    const { repeated, options } = model.latest;
    const view = viewOf(model.latest);
    this.#scene.syncTo(view);
    const showsForAMoment = !options.memory_aid && !["ready", "over"].includes(view.phase);
    if (repeated && showsForAMoment) this.#scene.hideReadFaces();
    const events = model.coming.flatMap((step) => step.events);
    if (events.some(({ kind }) => kind === "deal")) this.#scene.clear();
    else this.#scene.rewind(events);
  }

  unreadSeq() {
    return this.#scene.unreadSeq();
  }

  forget() {
    this.#scene.clear();
  }

  /**
   * @param {Step} step
   * @param {number} tempo
   * @param {Table} table
   */
  animate(step, tempo, table) {
    const paint = () => this.#model && this.draw(this.#model);
    const board = { scene: this.#scene, felt: this.felt, stage: this.#stage, paint };
    return new MoveAnimation(board, step, tempo, table).run();
  }

  /** @param {Model} model */
  draw(model) {
    // A new hint replaces a half-made move.
    if (model.suggested && model.suggested !== this.#lastSuggested) this.#intent = null;
    this.#lastSuggested = model.suggested ?? this.#lastSuggested;
    const offers = offersOf(model, this.#scene, this.#intent);
    if (this.#stage.noThrow) offers.button ??= goOnOffer(model, this.#passedTarget);
    if (this.#intent?.kind === "throw" && !offers.intent) this.#ignoreCardTaps();
    if (this.#ignoreTapsTimer && offers.mode !== "throw") {
      for (const key of offers.spots.keys()) if (key.startsWith("slot")) offers.spots.delete(key);
    }
    if (model.latest.legal.every(({ type }) => type !== "fox")) this.#callDialog?.close();
    this.#announceCountdown(countdownOf(viewOf(model.shown)));
    this.#model = model;
    this.#offers = offers;
    this.#intent = offers.intent;
    const suggested = nextTap(model.suggested, offers);
    this.felt.draw(model, this.#scene, offers, suggested);
    this.#controls.draw(model, offers, suggested);
    // Wait until the shell has drawn too, since a hidden button cannot take the focus.
    queueMicrotask(() => {
      this.#keyboard.restoreFocus(this.#safestFocus());
      if (offers.mode === "ready") this.#keyboard.startAt(this.#controls.stepButton);
    });
  }

  /** @param {Model} model */
  prompt(model) {
    const held = model.pending.length > 0 && performance.now() - this.#sentAt >= HELD_MS;
    if (held && this.#offers?.mode !== "throw") {
      const covers = COVERS.includes(model.pending[0]?.type ?? "");
      return covers && viewOf(model.latest).target > 0
        ? gettext("Your move is made once the others have had time to throw in…")
        : gettext("Your move is on its way…");
    }
    return this.#offers ? promptOf(model, this.#offers) : "";
  }

  /**
   * @param {Step} step
   * @param {Table} table
   */
  tell(step, table) {
    const isReplay = table.you === null && !this.#stage.isLive;
    return (isReplay && describeInReplay(step, table)) || describeMove(step, table);
  }

  /** @param {Step} step */
  isMinor({ move }) {
    return ["ready", "draw", "skip", "keep"].includes(move.type);
  }

  /**
   * @param {State} state
   * @param {number} seat
   */
  explain(state, seat) {
    return explainScore(state, seat, this.#stage.sprite);
  }

  /** @returns {[string, string][]} */
  keys() {
    return [
      ["← →", gettext("Move between the lit cards")],
      ["Enter", gettext("Choose")],
      ["1–9", gettext("Choose a card of your own")],
      ["D", gettext("Draw")],
      ["S", gettext("Take from, or discard to, the pile")],
      ["T", gettext("Throw in")],
      ["G", gettext("Go on without throwing")],
      ["F", gettext("Call FOX!")],
      ["Esc", gettext("Cancel")],
    ];
  }

  /**
   * Explains the countdown as it begins, and speaks each later number.
   * @param {number | null} left
   */
  #announceCountdown(left) {
    if (left !== null && left !== this.#countdown) {
      const text = ngettext(
        "The round ends in %(count)s turn, unless somebody keeps, takes or throws in a card.",
        "The round ends in %(count)s turns, unless somebody keeps, takes or throws in a card.",
        left,
      );
      if (this.#countdown === null) this.#stage.notify(text);
      else this.#stage.say(text);
    }
    this.#countdown = left;
  }

  /** @param {string} key */
  #shortcut(key) {
    const own = slotKey(this.#model?.latest.seat, Number(key) - 1);
    if (/^[1-9]$/.test(key)) return () => this.#tap(own);
    return new Map([
      ["d", () => this.#tap(STOCK)],
      ["s", () => this.#tap(DISCARD)],
      ["t", () => this.#toggleThrow()],
      ["g", () => this.#offers?.button?.kind === "go-on" && this.#controls.stepButton.click()],
      ["f", () => this.#confirmCall()],
      ["escape", () => this.#setIntent(null)],
    ]).get(key);
  }

  /** Returns the control on which a stray Enter does the least harm. It is never a throw. */
  #safestFocus() {
    if (!this.#offers || this.#offers.mode === "throw") return this.#controls.throwButton;
    // The pile does what Discard does, and the arrows lead from it to the cards.
    const { button } = this.#offers;
    if (button?.move && button.kind !== "discard") return this.#controls.stepButton;
    const keys = [...this.#offers.spots.keys()];
    const key = [STOCK, DISCARD].find((pile) => keys.includes(pile)) ?? keys[0];
    return key ? this.felt.spot(key)?.node : null;
  }

  /** @param {string} key */
  #tap(key) {
    const offer = this.#offers?.spots.get(key);
    const card = this.#scene.cards.get(key);
    if (offer && card?.held?.untilTapped) {
      card.held = undefined;
      if (!this.#model?.latest.options.memory_aid) card.face = null;
    }
    if (offer?.kind === "hide") this.#stage.redraw();
    else if (offer) this.#accept(offer);
    // Whoever taps a pile is beginning a turn, so their next tap must not be a throw.
    else if (key === STOCK || key === DISCARD) this.#setIntent(null);
    else if (card && this.#offers?.canThrow) {
      animateNode(this.#controls.throwButton, [{ scale: 1 }, { scale: 1.08 }, { scale: 1 }], 300);
    }
  }

  /** @param {Offer | null | undefined} offer */
  #accept(offer) {
    if (offer?.move) this.#play(offer.move);
    else if (offer?.kind === "go-on") this.#goOn(offer);
    else if (offer) this.#setIntent(offer.intent ?? null);
  }

  /** @param {Offer} offer */
  #goOn(offer) {
    if (!this.#model) return;
    this.#passedTarget = offer.target ?? null;
    this.#stage.noThrow?.(viewOf(this.#model.latest).target);
    this.#stage.redraw();
  }

  /** @param {Intent | null} intent */
  #setIntent(intent) {
    this.#intent = intent;
    this.#stage.redraw();
  }

  #toggleThrow() {
    if (!this.#model || !this.#offers?.canThrow) {
      // The chance to throw may have just gone, so the next card tap must not play a turn.
      this.#ignoreCardTaps();
      return this.#setIntent(null);
    }
    const { target } = viewOf(this.#model.latest);
    this.#setIntent(this.#offers.mode === "throw" ? null : { kind: "throw", target });
    this.#controls.throwButton.focus();
  }

  #confirmCall() {
    const move = this.#offers?.call;
    if (!move) return;
    this.#setIntent(null);
    const question = {
      title: gettext("End the round?"),
      text: gettext(
        "Nobody gets another turn. You get −5 if your sum is lower than every other, and otherwise +15.",
      ),
      yes: gettext("Call FOX!"),
    };
    this.#callDialog = confirmFirst(question, () => this.#play(move));
  }

  /** @param {Move} move */
  #play(move) {
    if (!this.#model) return;
    if (move.type === "throw" || move.type === "peek") this.#ignoreCardTaps();
    this.#intent = null;
    this.#sentAt = performance.now();
    setTimeout(() => this.#stage.redraw(), HELD_MS + 10);
    this.#stage.play(move, seenSeq(this.#model));
  }

  #ignoreCardTaps() {
    clearTimeout(this.#ignoreTapsTimer);
    this.#ignoreTapsTimer = window.setTimeout(() => {
      this.#ignoreTapsTimer = 0;
      this.#stage.redraw();
    }, IGNORE_TAPS_MS);
  }
}
