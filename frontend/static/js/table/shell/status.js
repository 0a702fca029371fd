/** Works out the status line and its buttons when play is halted: offline, paused or over. */

import { formatDate } from "../../lib/dates.js";
import { button, element } from "../../lib/dom.js";
import { formatList, gettext } from "../../lib/i18n.js";
import {
  awaitedPerson,
  hostIsGone,
  isOver,
  isScored,
  nameAt,
  seatAt,
  seatsStillReading,
} from "../state/selectors.js";
import { winnerText } from "./results.js";

/** @import {Seat} from "../../lib/protocol.js" */
/** @import {Model, Status} from "../contracts.js" */
/** @import {TableActions} from "./actions.js" */

/**
 * @param {Model} model
 * @param {TableActions} actions
 * @returns {Status | null}
 */
export function statusOf(model, actions) {
  const { table, link, shown, coming } = model;
  if (link === "barred") return { kind: "barred", text: bannedText() };
  if (link === "refused") {
    const text = gettext("The table closed the connection.");
    return {
      kind: "lost",
      text,
      buttons: () => [mainButton(gettext("Try again"), actions.reload)],
    };
  }
  if (isOver(model)) return matchOverStatus(model, actions);
  if (link === "unwell") {
    const text = gettext("The site cannot save moves just now. Nothing is lost. Trying again…");
    return { kind: "offline", text };
  }
  if (link !== "open") return { kind: "offline", text: gettext("Connection lost. Reconnecting…") };
  const paused = table.paused ? pausedStatus(model, actions) : null;
  if (seatAt(table, table.you)?.stand_in) {
    return {
      kind: "stand-in",
      text: paused?.text ?? gettext("A bot is playing for you."),
      buttons: () => [mainButton(gettext("Take my seat back"), () => actions.post("return"))],
    };
  }
  if (paused) return paused;
  const absent = table.seats.filter((seat) => !(seat.present || seat.stand_in));
  if (table.tournament && model.latest.seq === 0 && absent.length > 0) {
    const names = formatList(absent.map(({ name }) => name));
    return { kind: "arriving", text: gettext("Waiting for %(names)s to come…", { names }) };
  }
  if (isScored(shown.view) && coming.length === 0) return roundOverStatus(model, actions);
  const isSeatedOverDays = table.pace === "days" && table.you !== null;
  const awaited = isSeatedOverDays && coming.length === 0 && awaitedPerson(model);
  return awaited ? overDaysStatus(model, awaited, actions) : null;
}

/**
 * @param {Model} model
 * @param {Seat} awaited
 * @param {TableActions} actions
 * @returns {Status}
 */
function overDaysStatus({ table }, { name, present, holiday_until: until }, actions) {
  const canNudge = !(present || until || seatAt(table, table.you)?.nudged);
  let text = gettext("Waiting for %(name)s. You can leave the page.", { name });
  if (present) text = gettext("%(name)s is playing.", { name });
  else if (until) {
    const date = formatDate(until, "date");
    text = gettext("%(name)s is on holiday until %(date)s.", { name, date });
  }
  return {
    kind: `days-${name}-${canNudge}`,
    text,
    buttons: () => [
      canNudge && button(gettext("Nudge"), () => actions.nudge(name), { name: "nudge" }),
      nextTableLink(actions, !present),
    ],
  };
}

/**
 * @param {TableActions} actions
 * @param {boolean} isMain
 */
function nextTableLink({ links: { next: href = "" } }, isMain) {
  const link = { class: isMain ? "button primary" : "button", name: "next", href };
  return element("a", link, gettext("Next table"));
}

export function bannedText() {
  return gettext("You cannot play or watch while you are suspended or banned.");
}

/**
 * @param {Model} model
 * @param {TableActions} actions
 * @returns {Status}
 */
function pausedStatus({ table }, actions) {
  const text = gettext("The match is paused.");
  if (table.you !== null && hostIsGone(table)) {
    const takeOver = () => actions.post("host");
    const buttons = () => [mainButton(gettext("Take over as host"), takeOver)];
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
  const resume = () => actions.post("resume");
  return { kind: "paused-host", text, buttons: () => [mainButton(gettext("Resume"), resume)] };
}

/**
 * @param {Model} model
 * @param {TableActions} actions
 * @returns {Status}
 */
function roundOverStatus({ table, shown }, actions) {
  const waitingFor = seatsStillReading(table);
  if (waitingFor.some(({ seat }) => seat === table.you)) {
    return {
      kind: "reading",
      text: gettext("The round is over. Read the scores, then tap Next round."),
      buttons: () => [mainButton(gettext("Next round"), () => actions.proceed(shown.seq))],
    };
  }
  const names = formatList(waitingFor.map(({ name }) => name));
  const text = names
    ? gettext("Still reading the scores: %(names)s", { names })
    : gettext("The next round is about to be dealt…");
  return { kind: "read", text };
}

/**
 * @param {Model} model
 * @param {TableActions} actions
 * @returns {Status}
 */
function matchOverStatus(model, actions) {
  const { rematch, you, status, tournament } = model.table;
  const names = formatList(rematch?.names ?? []);
  /** @type {(name: string, href: string) => import("../../lib/dom.js").Attributes} */
  const linkOnceClosed = (name, href) => ({
    class: "button",
    name,
    href: status === "closed" ? href : null,
    "aria-disabled": status === "closed" ? null : true,
  });
  const record = { ...linkOnceClosed("record", actions.recordUrl), download: status === "closed" };
  const nextStepButton = () => {
    if (actions.links.onward) {
      const link = { ...linkOnceClosed("main", actions.links.onward), class: "button primary" };
      return element("a", link, gettext("Continue"));
    }
    if (tournament) {
      const link = { class: "button primary", name: "main", href: `/tournaments/${tournament}/` };
      return element("a", link, gettext("Standings"));
    }
    return you === null
      ? element("a", { class: "button", name: "home", href: actions.links.home }, gettext("Home"))
      : mainButton(gettext("Rematch"), actions.rematch);
  };
  return {
    kind: `over-${status}-${you}`,
    text: names ? gettext("Ready for a rematch: %(names)s", { names }) : winnerText(model),
    buttons: () => [
      element("a", linkOnceClosed("replay", actions.replayUrl), gettext("Replay")),
      actions.links.next && you !== null
        ? nextTableLink(actions, false)
        : element("a", record, gettext("Save record")),
      nextStepButton(),
    ],
  };
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
function mainButton(label, action) {
  return button(label, action, { class: "button primary", name: "main" });
}
