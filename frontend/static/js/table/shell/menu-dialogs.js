/** The dialogs that the menu opens: a seat's link, and asking before what cannot be undone. */

import { confirmFirst, openDialog } from "../../lib/dialogs.js";
import { element } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { linkPanel } from "./link-panel.js";

/** @import {Seat} from "../../lib/protocol.js" */
/** @import {TableActions} from "./actions.js" */

/** @param {TableActions} actions */
export function confirmLeaving(actions) {
  const question = {
    title: gettext("Leave the table?"),
    text: gettext(
      "A bot plays your cards until you come back. If you are away at the end, you come last.",
    ),
    yes: gettext("Leave"),
  };
  confirmFirst(question, () => actions.post("leave"));
}

/**
 * @param {TableActions} actions
 * @param {boolean} inTournament
 */
export function confirmResigning(actions, inTournament) {
  const warnings = [gettext("You come last in this match, and cannot take your seat back.")];
  if (inTournament) warnings.push(gettext("In a knockout, that puts you out."));
  const question = {
    title: gettext("Resign?"),
    text: warnings.join(" "),
    yes: gettext("Resign"),
  };
  confirmFirst(question, () => actions.post("resign"));
}

/**
 * @param {TableActions} actions
 * @param {boolean} scored Whether any round has been scored.
 */
export function confirmEnding(actions, scored) {
  const question = {
    title: gettext("End the match?"),
    text: scored
      ? gettext("It ends for everyone, and the totals so far decide the places.")
      : gettext("It ends for everyone. Nothing has been scored yet, so nobody wins."),
    yes: gettext("End the match"),
  };
  confirmFirst(question, () => actions.post("end"));
}

/**
 * @param {TableActions} actions
 * @param {Seat} seat
 */
export function confirmRemoving(actions, { seat, name }) {
  const question = {
    title: gettext("Remove %(name)s?", { name }),
    text: gettext("A bot takes the seat for the rest of the match."),
    yes: gettext("Remove"),
  };
  confirmFirst(question, () => actions.post(`seats/${seat}/remove`));
}

/**
 * @param {TableActions} actions
 * @param {Seat} seat
 */
export async function showSeatLink(actions, { seat, name }) {
  const link = await actions.post(`seats/${seat}/link`);
  if (!link) return;
  openDialog(
    gettext("Seat link for %(name)s", { name }),
    element(
      "p",
      {},
      gettext(
        "Open it on the other device, and the seat moves there. It works once, within an hour.",
      ),
    ),
    element("img", { class: "seat-qr", src: link.qr, alt: gettext("QR code of the link") }),
    linkPanel(link.url, gettext("Link to the seat")),
  );
}
