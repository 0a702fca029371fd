/** The controls of a replay: the steps, the slider, the speed, the viewpoint and the link to this move. */

import { openDialog } from "../lib/dialogs.js";
import {
  button,
  element,
  rebuildIfChanged,
  setAttributes,
  setText,
  svgElement,
} from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { icon, iconButton } from "../lib/icons.js";
import { isTableShortcut } from "../table/board-kit/keyboard.js";
import { linkPanel } from "../table/shell/link-panel.js";

/** @import {Icon} from "../lib/icons.js" */
/** @import {Advice, Guide, Model} from "../table/contracts.js" */
/** @import {ReplaySource} from "./source.js" */

/** @typedef {{seq: number, text: string, url: string}} Mark */

const SPEEDS = [0.5, 1, 2, 4];

/** @implements {Guide} */
export class ReplayControls {
  node = element("span", { class: "move-number" });
  #slider = element("input", { type: "range", min: 0, "aria-label": gettext("Move") });
  #seal = element("p");
  #marksLabel = element("span", {}, gettext("Misses"));
  #tryAgain = element("a", { class: "button primary", name: "try" }, gettext("Try again"));
  #toggle;
  #source;
  #deals;
  #marks;
  #parts;

  /**
   * @param {ReplaySource} source
   * @param {{deals: number[], marks: Mark[]}} moves The seq of each deal, and the coach's marks.
   * @param {{viewpoint: HTMLSelectElement, about: HTMLElement, wayBack: HTMLElement | null}} parts
   *   From the template.
   */
  constructor(source, { deals, marks }, parts) {
    this.#source = source;
    this.#deals = deals;
    this.#marks = marks;
    this.#parts = parts;
    this.#slider.max = String(source.lastSeq);
    this.#slider.addEventListener("input", () => source.goTo(this.#slider.valueAsNumber));
    this.#toggle = button([], () => source.toggle(), { class: "button primary", name: "play" });
    parts.viewpoint.addEventListener("change", () => {
      const url = this.#moveUrl();
      url.searchParams.set("seat", parts.viewpoint.value);
      location.replace(url);
    });
  }

  start() {
    const source = this.#source;
    const actions = new Map([
      ["ArrowLeft", () => source.goTo(source.targetSeq - 1)],
      ["ArrowRight", () => source.goTo(source.targetSeq + 1)],
      ["PageUp", () => this.#previousRound()],
      ["PageDown", () => this.#nextRound()],
      ["Home", () => source.goTo(1)],
      ["End", () => source.goTo(source.lastSeq)],
      ["p", () => source.toggle()],
      ["m", () => this.#goToMark(1)],
      ["M", () => this.#goToMark(-1)],
    ]);
    document.addEventListener("keydown", (event) => {
      const action = actions.get(event.key);
      const inField = document.activeElement?.matches("input, select");
      if (!action || inField || !isTableShortcut(event)) return;
      event.preventDefault();
      action();
    });
  }

  /**
   * @param {Model} model
   * @returns {Advice}
   */
  advise({ told, shown, aftermath, scoring }) {
    const { targetSeq, lastSeq, playing } = this.#source;
    setText(this.node, `${targetSeq}/${lastSeq}`);
    setText(this.#seal, aftermath?.seal.text ?? "");
    this.#slider.valueAsNumber = targetSeq;
    const label = playing ? gettext("Pause") : gettext("Play through");
    setAttributes(this.#toggle, { "aria-label": label, title: label });
    rebuildIfChanged(this.#toggle, playing, () => [icon(playing ? "pause" : "turn")]);
    if (!playing) this.#updateUrl();
    const mark = this.#marks.find(({ seq }) => seq === shown.seq);
    setAttributes(this.#tryAgain, { href: mark?.url ?? null, hidden: !mark });
    this.#marksLabel.hidden = Boolean(mark);
    const move = told || gettext("The cards are about to be dealt.");
    const text = mark ? `⚠ ${mark.text} ${move}` : move;
    const buttons = () => this.#createControls(scoring.rounds);
    return { move: null, text, interlude: { kind: "replay", text, buttons } };
  }

  /** @returns {[string, string][]} */
  keys() {
    return [
      ["← →", gettext("One move back or forward")],
      ["PgUp PgDn", gettext("One round back or forward")],
      ["Home End", gettext("The first or the last move")],
      ["P", gettext("Play through, or pause")],
      ["M", gettext("The next miss that the coach has marked. With Shift, the one before")],
    ];
  }

  /** @param {boolean} rounds */
  #createControls(rounds) {
    const back = rounds ? gettext("Previous round") : gettext("First move");
    const on = rounds ? gettext("Next round") : gettext("Last move");
    const source = this.#source;
    const speed = this.#createSpeedChoice();
    /** @type {(name: Icon, label: string, action: () => void) => HTMLElement} */
    const tool = (name, label, action) => iconButton(name, label, action, "button");
    return [
      this.#toggle,
      tool("rewind", back, () => this.#previousRound()),
      tool("back", gettext("Previous move"), () => source.goTo(source.targetSeq - 1)),
      tool("forward", gettext("Next move"), () => source.goTo(source.targetSeq + 1)),
      tool("skip", on, () => this.#nextRound()),
      tool("link", gettext("Link and details"), () => this.#openAbout()),
      element("div", { class: "replay-scrub" }, this.#slider, speed, this.#parts.viewpoint),
      this.#marks.length > 0 && this.#createMarks(),
      ...(this.#parts.wayBack ? [this.#parts.wayBack] : []),
    ];
  }

  /**
   * A strip with a tick for each mark, between two buttons that step through them. At a mark, the
   * link to try the move again takes the place of the strip's label.
   */
  #createMarks() {
    const ticks = this.#marks.map(({ seq }) =>
      svgElement("rect", { x: `${(99 * seq) / this.#source.lastSeq}%`, width: 3, height: "100%" }),
    );
    return element(
      "div",
      { class: "replay-marks" },
      iconButton("back", gettext("Previous miss"), () => this.#goToMark(-1), "button"),
      this.#marksLabel,
      this.#tryAgain,
      svgElement("svg", { "aria-hidden": true }, ...ticks),
      iconButton("forward", gettext("Next miss"), () => this.#goToMark(1), "button"),
    );
  }

  /** @param {1 | -1} way */
  #goToMark(way) {
    const marks = way > 0 ? this.#marks : [...this.#marks].reverse();
    const mark = marks.find(({ seq }) => way * (seq - this.#source.targetSeq) > 0) ?? marks[0];
    if (mark) this.#source.goTo(mark.seq);
  }

  #createSpeedChoice() {
    const options = SPEEDS.map((speed) => {
      const label = `${speed.toLocaleString(document.documentElement.lang)}×`;
      return element("option", { value: speed, selected: speed === this.#source.speed }, label);
    });
    const choice = element("select", { name: "speed", "aria-label": gettext("Speed") }, ...options);
    choice.addEventListener("change", () => {
      this.#source.speed = Number(choice.value);
    });
    return choice;
  }

  #previousRound() {
    this.#source.goTo(this.#deals.filter((seq) => seq < this.#source.targetSeq).at(-1) ?? 1);
  }

  #nextRound() {
    this.#source.goTo(
      this.#deals.find((seq) => seq > this.#source.targetSeq) ?? this.#source.lastSeq,
    );
  }

  #moveUrl() {
    const url = new URL(location.href);
    url.searchParams.set("move", String(this.#source.targetSeq));
    return url;
  }

  #updateUrl() {
    try {
      if (this.#moveUrl().href !== location.href) history.replaceState(null, "", this.#moveUrl());
    } catch {
      // Safari refuses more than a few changes a second, as from a dragged slider.
    }
  }

  #openAbout() {
    this.#source.goTo(this.#source.targetSeq);
    const link = linkPanel(this.#moveUrl().href, gettext("Link to this move"));
    openDialog(gettext("This match"), link, this.#parts.about, this.#seal);
  }
}
