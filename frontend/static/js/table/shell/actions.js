/** What a person can do at a table besides making moves: nudge, share, ask for a rematch. */

import { errorMessage } from "../../lib/api.js";
import { openDialog } from "../../lib/dialogs.js";
import { element } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { onDemand } from "../../lib/on-demand.js";

/** @import {TableApi} from "../../lib/api.js" */
/** @import {Loader} from "../../lib/on-demand.js" */

/** @typedef {{home: string, rules: string, logIn?: string, next?: string, onward?: string, extra: Node[], table: (id: string) => string}} Links */

/** @type {Loader<typeof import("./link-panel.js")>} */
const loadLinkPanel = onDemand(new URL("link-panel.js", import.meta.url));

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

  /** @param {string} story Who won, and the totals. */
  async share(story) {
    try {
      const { linkPanel } = await loadLinkPanel({ mayReload: true });
      const url = new URL(this.replayUrl, location.href).href;
      const panel = linkPanel(url, gettext("Link to the replay"), story);
      // A second tap may have come while the panel was loading.
      if (document.querySelector("dialog[open]")) return;
      openDialog(gettext("Share the result"), element("p", {}, story), panel);
    } catch (error) {
      this.#toast(errorMessage(error));
    }
  }
}
