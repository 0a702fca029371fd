/** What a person can do at a table besides making moves: leave, resign, rematch and the like. */

import { errorMessage } from "../../lib/api.js";
import { confirmFirst, openDialog } from "../../lib/dialogs.js";
import { element } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { linkPanel } from "./link-panel.js";

/** @import {TableApi} from "../../lib/api.js" */
/** @import {Seat} from "../../lib/protocol.js" */

/** @typedef {{home: string, rules: string, logIn?: string, next?: string, onward?: string, extra: Node[], table: (id: string) => string}} Links */

export class TableActions {
  #api;
  #toast;

  /**
   * @param {TableApi} api
   * @param {Links} links
   * @param {(seq: number) => void} proceed
   * @param {(message: string) => void} toast
   */
  constructor(api, links, proceed, toast) {
    this.#api = api;
    this.#toast = toast;
    this.links = links;
    this.proceed = proceed;
    this.replayUrl = api.replayUrl;
    this.recordUrl = api.recordUrl;
  }

  /**
   * Posts to one of the table's routes. Returns the answer, or null after showing the error.
   * @param {string} route
   * @param {object} [body]
   */
  async post(route, body) {
    try {
      return await this.#api.post(route, body);
    } catch (error) {
      this.#toast(errorMessage(error));
      return null;
    }
  }

  reload = () => location.reload();

  rematch = async () => {
    const table = await this.post("rematch");
    if (table) location.assign(this.links.table(table.id));
  };

  /** @param {string} name */
  async nudge(name) {
    if (await this.post("nudge")) this.#toast(gettext("You have nudged %(name)s.", { name }));
  }

  leave() {
    const question = {
      title: gettext("Leave the table?"),
      text: gettext(
        "A bot plays your cards until you come back. If you are away at the end, you come last.",
      ),
      yes: gettext("Leave"),
    };
    confirmFirst(question, () => this.post("leave"));
  }

  /** @param {boolean} inTournament */
  resign(inTournament) {
    const warnings = [gettext("You come last in this match, and cannot take your seat back.")];
    if (inTournament) warnings.push(gettext("In a knockout, that puts you out."));
    const question = {
      title: gettext("Resign?"),
      text: warnings.join(" "),
      yes: gettext("Resign"),
    };
    confirmFirst(question, () => this.post("resign"));
  }

  /** @param {boolean} scored Whether any round has been scored. */
  end(scored) {
    const question = {
      title: gettext("End the match?"),
      text: scored
        ? gettext("It ends for everyone, and the totals so far decide the places.")
        : gettext("It ends for everyone. Nothing has been scored yet, so nobody wins."),
      yes: gettext("End the match"),
    };
    confirmFirst(question, () => this.post("end"));
  }

  /** @param {Seat} seat */
  remove({ seat, name }) {
    const question = {
      title: gettext("Remove %(name)s?", { name }),
      text: gettext("A bot takes the seat for the rest of the match."),
      yes: gettext("Remove"),
    };
    confirmFirst(question, () => this.post(`seats/${seat}/remove`));
  }

  /** @param {Seat} seat */
  async showSeatLink({ seat, name }) {
    const link = await this.post(`seats/${seat}/link`);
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

  /** @param {string} story Who won, and the totals. */
  share(story) {
    const url = new URL(this.replayUrl, location.href).href;
    const panel = linkPanel(url, gettext("Link to the replay"), story);
    openDialog(gettext("Share the result"), element("p", {}, story), panel);
  }
}
