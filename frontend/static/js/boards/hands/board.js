/** The board of a game with cards in the hand: turns taps and keys into moves. */

import { button, element, setAttributes, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { Keyboard } from "../../table/board-kit/keyboard.js";
import { canPlay, turnText } from "../../table/state/selectors.js";
import { MoveAnimation } from "./animation.js";
import { AutoPlay } from "./auto-play.js";
import { describeMove, explainScore } from "./describe.js";
import { HandsFelt } from "./felt.js";
import { Scene } from "./scene.js";

/** @import {Move, State, Table} from "../../lib/protocol.js" */
/** @import {Board, Model, Stage, Step} from "../../table/contracts.js" */
/** @import {HandGame, Overlay} from "./game.js" */
/** @import {Card} from "./scene.js" */

/** After this long without an answer, the status line says that the move is on its way. */
const SLOW_MS = 400;

/** @implements {Board} */
export class HandsBoard {
  #scene = new Scene();
  /** @type {Model | null} */
  #model = null;
  /** @type {Overlay | null} */
  #overlay = null;
  /** @type {Card | null} The card that a second tap plays. */
  #chosen = null;
  /** @type {Card | null} The card under the mouse, or with the keyboard's focus. */
  #pointed = null;
  #button = button("", () => this.#play(this.#overlay?.button.move), {
    class: "button primary",
    name: "step",
  });
  controls = element("div", { class: "hands-controls" }, this.#button);
  #sentAt = 0;
  /** @type {Move | null} */
  #lastSuggested = null;
  #stage;
  #game;
  #keyboard;
  #autoPlay;

  /**
   * @param {Stage} stage
   * @param {HandGame} game
   */
  constructor(stage, game) {
    this.#stage = stage;
    this.#game = game;
    this.scoring = game.scoring;
    this.felt = new HandsFelt(game);
    this.#keyboard = new Keyboard(this.felt, this.controls, (key) => this.#shortcut(key));
    this.#autoPlay =
      game.autoPlays && stage.isLive
        ? new AutoPlay((move) => this.#play(move), stage.redraw)
        : null;
    const { hand, stock } = this.felt;
    this.felt.addEventListener("click", ({ target }) => this.#tap(hand.cardAt(target)));
    stock.node.addEventListener("click", () => this.#playWithoutCard("draw"));
    hand.node.addEventListener("pointerover", ({ target, pointerType }) => {
      if (pointerType === "mouse") this.#setPointed(hand.cardAt(target));
    });
    hand.node.addEventListener("focusin", ({ target }) => {
      if (!(target instanceof Element && target.matches(":focus-visible"))) return;
      const card = hand.cardAt(target);
      if (card !== this.#chosen) this.#chosen = null;
      this.#setPointed(card);
    });
    for (const type of ["pointerleave", "focusout"]) {
      hand.node.addEventListener(type, () => this.#setPointed(null));
    }
  }

  /** @param {Model} model */
  lay(model) {
    this.#model = model;
    this.#scene.syncTo(model.latest);
    this.#scene.rewind(model.coming.flatMap((step) => step.events));
  }

  forget() {
    this.#scene = new Scene();
  }

  /**
   * @param {Step} step
   * @param {number} tempo
   */
  animate(step, tempo) {
    const paint = () => this.#model && this.draw(this.#model);
    const parts = { game: this.#game, scene: this.#scene, felt: this.felt, stage: this.#stage };
    return new MoveAnimation({ ...parts, paint }, step, tempo).run();
  }

  /** @param {Model} model */
  draw(model) {
    this.#model = model;
    if (!this.#moveWith(this.#chosen)) this.#chosen = null;
    this.#followHint(model.suggested);
    const aimed = this.#chosen ?? (this.#moveWith(this.#pointed) && this.#pointed);
    const turn = {
      legal: this.#legal(),
      aimed: aimed?.face ?? null,
      chosen: this.#chosen?.face ?? null,
    };
    this.#autoPlay?.update(model, turn.legal);
    const overlay = this.#game.overlayOf(model, this.#scene, turn);
    this.#overlay = overlay;
    this.felt.draw(model, this.#scene, overlay, turn, this.#chosen);
    const { label, move } = overlay.button;
    setText(this.#button, label);
    setAttributes(this.#button, {
      "aria-disabled": !move,
      // Only a pass is suggested here. Any other move has a card to point at.
      "data-suggested": move?.type === "pass" && model.suggested?.type === "pass",
    });
    // Wait until the shell has drawn too, since a hidden button cannot take the focus.
    queueMicrotask(() => {
      const lit = /** @type {HTMLElement | null} */ (this.felt.querySelector("[data-lit]"));
      this.#keyboard.restoreFocus(lit ?? (move && this.#button));
    });
  }

  /** @param {Model} model */
  prompt({ table, shown, coming, pending }) {
    if (this.#autoPlay?.isWaiting) return gettext("You have only one move, so it is made for you.");
    if (this.#overlay && this.#legal().length > 0) return this.#overlay.prompt;
    if (pending.length > 0) {
      return performance.now() - this.#sentAt >= SLOW_MS ? gettext("Your move is on its way…") : "";
    }
    const [step] = coming;
    if (step ? step.move.seat === null : shown.view.turn === null) return gettext("Dealing…");
    if (this.#scene.turned) return gettext("The cards are turned up…");
    const seats = step ? [step.move.seat, step.state.view.turn] : [shown.view.turn];
    const seat = seats.find((other) => other !== null && other !== table.you);
    return seat === undefined ? "" : turnText(table, seat);
  }

  /**
   * @param {Step} step
   * @param {Table} table
   */
  tell(step, table) {
    return describeMove(this.#game, step, table);
  }

  /**
   * @param {State} state
   * @param {number} seat
   */
  explain(state, seat) {
    return explainScore(this.#game, state, seat);
  }

  settings() {
    return this.#autoPlay?.settings() ?? [];
  }

  remark() {
    return "";
  }

  /** @returns {[string, string][]} */
  keys() {
    return [["← →", gettext("Move between the lit cards")], ...this.#game.keys()];
  }

  /**
   * Has a new hint replace the card that was chosen or pointed at.
   * @param {Move | null} suggested
   */
  #followHint(suggested) {
    if (!suggested || suggested === this.#lastSuggested) return;
    this.#lastSuggested = suggested;
    this.#pointed = null;
    this.#chosen &&= this.#ownCards().find(({ face }) => face === suggested.card) ?? null;
  }

  /** @param {string} key */
  #shortcut(key) {
    if (key === "escape") return () => this.#tap(null);
    if (key === "d") return () => this.#playWithoutCard("draw", "pass");
    if (!/^[1-9]$/.test(key)) return undefined;
    return () => {
      const card = this.#ownCards().filter((own) => this.#moveWith(own))[Number(key) - 1];
      if (!card) return;
      this.felt.hand.spotOf(card)?.node.focus();
      this.#tap(card);
    };
  }

  /** Returns the moves to offer: none until the screen shows the newest state. */
  #legal() {
    const model = this.#model;
    const settled = model && canPlay(model) && model.coming.length + model.pending.length === 0;
    return settled ? model.latest.legal : [];
  }

  #ownCards() {
    return this.#scene.hands[this.#scene.you ?? -1] ?? [];
  }

  /** @param {Card | null} card */
  #moveWith(card) {
    if (!card || !this.#ownCards().includes(card)) return undefined;
    return this.#legal().find((move) => move.card === card.face);
  }

  /** @param {Card | null} card */
  #setPointed(card) {
    if (card === this.#pointed) return;
    this.#pointed = card;
    this.#stage.redraw();
  }

  /** @param {Card | null} card */
  #tap(card) {
    const move = this.#moveWith(card);
    const confirmed = !this.#game.confirms || card === this.#chosen;
    this.#chosen = move ? card : null;
    if (move && confirmed) this.#play(move);
    else this.#stage.redraw();
  }

  /** @param {string[]} types */
  #playWithoutCard(...types) {
    this.#play(this.#legal().find(({ type }) => types.includes(type)));
  }

  /** @param {Move | undefined} move */
  #play(move) {
    if (!move || !this.#model || this.#legal().length === 0) return;
    for (const card of this.#ownCards()) card.picked = card === this.#chosen;
    this.#chosen = null;
    this.#sentAt = performance.now();
    setTimeout(() => this.#stage.redraw(), SLOW_MS + 10);
    this.#stage.play(move, this.#model.latest.seq);
  }
}
