/** What the status line says, and what can be done, whenever the game itself is not being played. */

import { button, element } from "../../lib/dom.js";
import { gettext, listed } from "../../lib/i18n.js";
import { hostIsGone, isOver, isScored, nameAt, readers, seatAt } from "../state/selectors.js";
import { verdict } from "./results.js";

/** @import {Interlude, Model} from "../contracts.js" */
/** @import {Errands} from "./actions.js" */

/**
 * @param {Model} model
 * @param {Errands} errands
 * @returns {Interlude | null}
 */
export function interludeOf(model, errands) {
  const { table, link, shown, coming } = model;
  if (link === "barred") return { kind: "barred", text: barredText() };
  if (link === "refused") {
    const text = gettext("The table closed the connection.");
    return { kind: "lost", text, buttons: () => [main(gettext("Try again"), errands.reload)] };
  }
  if (isOver(model)) return ending(model, errands);
  if (link !== "open") return { kind: "offline", text: gettext("Connection lost. Reconnecting…") };
  if (table.paused) return paused(model, errands);
  if (seatAt(table, table.you)?.stand_in) {
    return {
      kind: "stand-in",
      text: gettext("A bot is playing for you."),
      buttons: () => [main(gettext("Take my seat back"), () => errands.post("return"))],
    };
  }
  if (isScored(shown.view) && coming.length === 0) return reading(model, errands);
  return null;
}

export function barredText() {
  return gettext("You cannot play or watch while you are suspended or banned.");
}

/**
 * @param {Model} model
 * @param {Errands} errands
 * @returns {Interlude}
 */
function paused({ table }, errands) {
  const text = gettext("The match is paused.");
  if (table.you !== null && hostIsGone(table)) {
    const takeOver = () => errands.post("host");
    const buttons = () => [main(gettext("Take over as host"), takeOver)];
    return { kind: "paused-hostless", text, buttons };
  }
  if (table.host === null) return { kind: "paused", text };
  if (table.you !== table.host) {
    const name = nameAt(table, table.host);
    return {
      kind: "paused",
      text: gettext("The match is paused. %(name)s can resume it.", { name }),
    };
  }
  const resume = () => errands.post("resume");
  return { kind: "paused-host", text, buttons: () => [main(gettext("Resume"), resume)] };
}

/**
 * @param {Model} model
 * @param {Errands} errands
 * @returns {Interlude}
 */
function reading({ table, shown }, errands) {
  const slow = readers(table);
  if (slow.some(({ seat }) => seat === table.you)) {
    return {
      kind: "reading",
      text: gettext("The round is over. Go on when you have read the scores."),
      buttons: () => [main(gettext("Next round"), () => errands.proceed(shown.seq))],
    };
  }
  const names = listed(slow.map(({ name }) => name));
  const text = names
    ? gettext("Still reading the scores: %(names)s", { names })
    : gettext("The next round is about to be dealt…");
  return { kind: "read", text };
}

/**
 * @param {Model} model
 * @param {Errands} errands
 * @returns {Interlude}
 */
function ending(model, errands) {
  const { rematch, you, status, tournament } = model.table;
  const names = listed(rematch?.names ?? []);
  /** @type {(name: string, href: string) => import("../../lib/dom.js").Attributes} */
  const onceFinal = (name, href) => ({
    class: "button",
    name,
    href: status === "closed" ? href : null,
    "aria-disabled": status === "closed" ? null : true,
  });
  const record = { ...onceFinal("record", errands.recordUrl), download: status === "closed" };
  const onward = () => {
    if (tournament) {
      const link = { class: "button primary", name: "main", href: `/tournaments/${tournament}/` };
      return element("a", link, gettext("Standings"));
    }
    return you === null
      ? element("a", { class: "button", name: "home", href: errands.links.home }, gettext("Home"))
      : main(gettext("Rematch"), errands.rematch);
  };
  return {
    kind: `over-${status}-${you}`,
    text: names ? gettext("Ready for a rematch: %(names)s", { names }) : verdict(model),
    buttons: () => [
      element("a", onceFinal("replay", errands.replayUrl), gettext("Replay")),
      element("a", record, gettext("Save record")),
      onward(),
    ],
  };
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
function main(label, action) {
  return button(label, action, { class: "button primary", name: "main" });
}
