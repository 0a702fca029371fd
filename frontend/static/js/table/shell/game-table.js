/** The shell around any game's board. It keeps the model, and draws everything from it. */

import { errorMessage } from "../../lib/api.js";
import { openDialog } from "../../lib/dialogs.js";
import { element, setAttributes } from "../../lib/dom.js";
import { gettext, translatedName } from "../../lib/i18n.js";
import { onDemand } from "../../lib/on-demand.js";
import { Sounds } from "../../lib/sounds.js";
import { contributeToSeal } from "../../seal/contribute.js";
import { Playback } from "../state/playback.js";
import { alertsTurns, awaitsYou, isOver } from "../state/selectors.js";
import { TableActions } from "./actions.js";
import { Alerts, SuggestionFocus } from "./alerts.js";
import { Clock } from "./clock.js";
import { Dock } from "./dock.js";
import { Log } from "./log.js";
import { Results } from "./results.js";
import { createScoreSheet, drawScoreSheet } from "./score-sheet.js";
import { bannedText, statusOf } from "./status.js";
import { TableChanges } from "./table-changes.js";
import { TopBar } from "./top-bar.js";
import { WakeLock } from "./wake-lock.js";

/** @import {TableApi} from "../../lib/api.js" */
/** @import {ConnectionState} from "../../lib/connection.js" */
/** @import {Loader} from "../../lib/on-demand.js" */
/** @import {Move, Result, State, Table} from "../../lib/protocol.js" */
/** @import {Board, FinalResult, Guide, Listener, Model, Source, Stage, Step} from "../contracts.js" */
/** @import {Links} from "./actions.js" */

/**
 * @typedef {object} Setup
 * @property {Source} source
 * @property {(stage: Stage) => Board} createBoard
 * @property {Guide} guide
 * @property {TableApi | null} api Null where there is no table on the server, as in a lesson.
 * @property {string} [replayId] The id of the match, if it is a replay.
 * @property {Links} links
 * @property {string} title
 * @property {string} sprite
 * @property {Node} language
 */

/** @type {Loader<typeof import("./menu.js")>} */
const loadMenu = onDemand(new URL("menu.js", import.meta.url));

/** @implements {Listener} */
export class GameTable extends HTMLElement {
  /** @type {Model | null} Null until the first state. */
  #model = null;
  /** @type {Table | null} */
  #firstTable = null;
  /** @type {FinalResult | null | undefined} Null while it is being fetched. */
  #finalResult;
  #log = new Log();
  #changes = new TableChanges(this.#log, (text) => this.#dock.toast(text));
  #sounds = new Sounds();
  #alerts = new Alerts(this.#log, this.#sounds);
  #clock = new Clock((seconds) => awaitsYou(this.#model) && this.#alerts.alertLowTime(seconds));
  #wakeLock = new WakeLock();
  #sideSheet = createScoreSheet();
  #dialogSheet = createScoreSheet();
  #playback = new Playback(
    (step, tempo) => this.#animateStep(step, tempo),
    (step) => this.#onShown(step),
  );
  #suggestionFocus = new SuggestionFocus(this);
  #drawQueued = false;
  /** @type {import("./menu.js").Menu | null} Null until it is first opened. */
  #menu = null;
  #api;
  #source;
  #guide;
  #board;
  #dock;
  #actions;
  #results;
  #bar;

  /** @param {Setup} setup */
  constructor({ source, createBoard, guide, api, replayId, links, title, sprite, language }) {
    super();
    this.#api = api;
    this.#source = source;
    if (replayId) this.#loadFinalResult(replayId);
    this.#guide = guide;
    this.#board = createBoard({
      play: (move, seq) => source.play(move, seq),
      isLive: api !== null,
      noThrow: source.noThrow?.bind(source),
      redraw: () => this.#redraw(),
      sound: (sound) => this.#sounds.play(sound),
      say: (text) => this.#log.say(text),
      notify: (text) => this.#dock.toast(text),
      sprite,
    });
    this.#dock = new Dock(this.#clock.node, guide.node, this.#board.controls, links.logIn ?? "");
    this.#actions =
      api &&
      new TableActions(
        api,
        links,
        (seq) => source.proceed(seq),
        (message) => this.#dock.toast(message),
      );
    const actions = this.#actions;
    this.#results = new Results(
      () => this.#redraw(),
      actions && ((story) => actions.share(`${title} – ${story}`)),
    );
    this.#bar = new TopBar(
      { title, home: links.home, sprite },
      {
        log: () => this.#openLog(),
        sheet: () => openDialog(gettext("Score sheet"), this.#dialogSheet),
        menu: () => this.#openMenu(links, language),
        sound: () => {
          this.#sounds.toggle();
          this.#redraw();
        },
      },
    );
  }

  connectedCallback() {
    const side = element(
      "div",
      { class: "side" },
      element("h2", {}, gettext("Score sheet")),
      this.#sideSheet,
      element("h2", {}, gettext("Log")),
      this.#log.list,
    );
    const felt = element("div", { class: "felt" }, this.#board.felt);
    this.append(this.#bar.node, felt, this.#results.node, this.#dock.node, side);
    this.append(this.#log.liveRegion);
    this.#guide.start({ redraw: () => this.#redraw(), toast: (text) => this.#dock.toast(text) });
    this.#source.start(this);
  }

  /** @param {ConnectionState} link */
  onLink(link) {
    if (this.#model?.link === "lost" && link === "open") {
      this.#dock.toast(gettext("Connected again."));
    }
    if (!this.#model && (link === "lost" || link === "unwell")) {
      this.#dock.setStatus(gettext("Connection lost. Reconnecting…"));
    }
    if (!this.#model && link === "barred") this.#dock.setStatus(bannedText());
    // Nobody runs out of time while no move can be stored.
    if (link === "unwell") this.#clock.set({ deadline: null, clock_seconds: null });
    this.#update({ link });
  }

  /** @param {Table} received */
  onTable(received) {
    const seats = received.seats.map((seat) => ({ ...seat, name: translatedName(seat.name) }));
    const table = { ...received, seats };
    const before = this.#model?.table;
    // Reload if a moderator has reopened the match: the state from while it was ended has no moves.
    if (this.#api && before?.result && !table.result) return location.reload();
    this.#changes.onTable(table);
    if (this.#api) contributeToSeal(table, this.#api);
    if (table.status === "closed") this.#loadFinalResult(table.id, table);
    if (!this.#model) this.#firstTable = table;
    this.#clock.synchronize(table.now);
    this.#clock.set(table);
    this.#update({ table });
  }

  /**
   * @param {State} state
   * @param {Step[]} steps
   */
  onState(state, steps) {
    const table = this.#model?.table ?? this.#firstTable;
    if (!table) return;
    const coming = this.#playback.steps;
    const busy = coming.length > 0;
    const reseated = this.#model !== null && this.#model.shown.seat !== state.seat;
    this.#playback.add(steps);
    if (!table.paused && !table.result) this.#clock.set(state);
    const animates = busy || (steps.length > 0 && !reseated);
    if (this.#model && animates) return this.#update({ latest: state });
    if (reseated) this.#board.forget();
    const { link = "open", pending = [] } = this.#model ?? {};
    const derived = {
      scoring: this.#board.scoring,
      suggested: null,
      told: this.#log.latestMove,
      aftermath: null,
    };
    this.#model = { table, link, latest: state, shown: state, coming, pending, ...derived };
    this.#board.lay(this.#model);
    if (coming.length === 0) this.#source.markShown(state.seq);
    this.#draw();
  }

  /**
   * @param {State} state
   * @param {Step[]} before
   */
  onJump(state, before) {
    this.#log.clear();
    this.onEarlier(before);
    this.#board.forget();
    this.onState(state, []);
  }

  /** @param {Step[]} steps */
  onEarlier(steps) {
    const table = this.#model?.table ?? this.#firstTable;
    if (!table) return;
    for (const step of steps) {
      this.#changes.logUpTo(step.seq - 1);
      this.#log.writeMove(this.#board, step, table, false);
      this.#log.writeScores(this.#board, step, table, false);
      this.#changes.logUpTo(step.seq);
    }
  }

  /** @param {Result} result */
  onEnded(result) {
    this.#clock.set({ deadline: null, clock_seconds: null });
    if (this.#model) this.#update({ table: { ...this.#model.table, result } });
  }

  /** @param {Move[]} pending */
  onPending(pending) {
    this.#update({ pending });
  }

  /** @param {string} message */
  onRefusal(message) {
    if (this.#model) this.#dock.toast(message);
    else this.#dock.setStatus(message);
  }

  /**
   * @param {Step} step
   * @param {number} tempo
   */
  async #animateStep(step, tempo) {
    if (!this.#model) return;
    const { table } = this.#model;
    this.#log.writeMove(this.#board, step, table, tempo > 0 || !step.missed);
    this.#redraw();
    await this.#board.animate(step, tempo, table);
  }

  /** @param {Step} step */
  #onShown(step) {
    this.#source.markUnread?.(this.#board.unreadSeq?.() ?? null);
    this.#source.markShown(step.seq);
    this.#changes.logUpTo(step.seq);
    if (!this.#model || step.seq !== step.state.seq) return;
    const { table, latest, coming } = this.#model;
    this.#log.writeScores(this.#board, step, table, true);
    const reseated = step.state.seat !== latest.seat && coming[0]?.state.seat !== step.state.seat;
    this.#update({ shown: reseated ? latest : step.state });
    if (!reseated) return;
    this.#board.forget();
    this.#board.lay(this.#model);
  }

  /**
   * @param {string} matchId
   * @param {Table} [table] Left out in a replay.
   */
  async #loadFinalResult(matchId, table) {
    if (this.#finalResult !== undefined) return;
    this.#finalResult = null;
    const { fetchFinalResult } = await import("./aftermath.js");
    this.#finalResult = await fetchFinalResult(matchId, table);
    this.#redraw();
  }

  /** @param {Partial<Model>} changes */
  #update(changes) {
    if (this.#model) Object.assign(this.#model, changes);
    this.#redraw();
  }

  /** Queues one draw, as a microtask: a hidden tab has no frames, and its title shows your turn. */
  #redraw() {
    if (this.#drawQueued) return;
    this.#drawQueued = true;
    queueMicrotask(() => {
      this.#drawQueued = false;
      this.#draw();
    });
  }

  #draw() {
    const model = this.#model;
    if (!model) return;
    const board = this.#board;
    this.#alerts.alertEnd(model);
    Object.assign(model, { told: this.#log.latestMove, aftermath: this.#finalResult ?? null });
    const advice = this.#guide.advise(model);
    const status = advice?.interlude ?? (this.#actions && statusOf(model, this.#actions));
    model.suggested = status && !advice?.interlude ? null : (advice?.move ?? null);
    const reached = [model.shown, ...model.coming.map(({ state }) => state)];
    const yours = !status && awaitsYou(model) && reached.every(({ legal }) => legal.length > 0);
    board.draw(model);
    this.#source.markUnread?.(board.unreadSeq?.() ?? null);
    const watching = model.link === "barred" ? null : this.#changes.watching;
    const [next] = model.coming;
    const catchingUp = next?.state.recap || (next?.missed && !next.seen);
    const prompt = catchingUp ? gettext("Showing what you missed…") : board.prompt(model);
    const advised = Boolean(model.suggested ?? advice?.interlude);
    const lastMove = this.#log.lastAction;
    this.#dock.draw({ prompt: advice?.text ?? prompt, status, yours, advised, lastMove, watching });
    this.#suggestionFocus.update();
    this.#bar.draw(model, this.#sounds.on);
    this.#menu?.draw(model);
    this.#results.draw(model, board);
    drawScoreSheet(this.#sideSheet, model, board);
    drawScoreSheet(this.#dialogSheet, model, board);
    setAttributes(this, {
      "data-seq": model.shown.seq,
      "data-halted": !isOver(model) && (model.link !== "open" || model.table.paused),
      "data-playing": model.table.you !== null && model.table.status === "playing",
      "data-results": this.#results.isOpen,
    });
    this.#alerts.alertTurn(yours);
    this.#source.markYours?.(yours && !next && alertsTurns(model.table) ? model.latest.seq : null);
    const { status: stage, paused, pace } = model.table;
    this.#wakeLock.hold(this.#api !== null && stage === "playing" && !paused && pace !== "days");
  }

  /**
   * @param {Links} links
   * @param {Node} language
   */
  async #openMenu(links, language) {
    try {
      const { Menu } = await loadMenu({ mayReload: true });
      this.#menu ??= new Menu(links, this.#actions, language);
    } catch (error) {
      return this.#dock.toast(errorMessage(error));
    }
    this.#dock.toast(""); // An earlier try may have failed.
    if (this.#model) this.#menu.draw(this.#model);
    this.#menu.open([...this.#board.keys(), ...this.#guide.keys()], this.#board.settings?.() ?? []);
  }

  #openLog() {
    const { list } = this.#log;
    const side = this.querySelector(".side");
    openDialog(gettext("Log"), list).addEventListener("close", () => side?.append(list));
  }
}

customElements.define("game-table", GameTable);
