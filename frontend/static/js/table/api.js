/** The table's routes in the REST API. */

import { gettext } from "./words.js";

export class TableApi {
  #tableId;
  #csrfToken;

  /**
   * @param {string} tableId
   * @param {string} csrfToken
   */
  constructor(tableId, csrfToken) {
    this.#tableId = tableId;
    this.#csrfToken = csrfToken;
  }

  get recordUrl() {
    return `/api/v1/matches/${this.#tableId}/record/`;
  }

  /**
   * Throws an error whose message is fit to show.
   * @param {string} route Such as `pause` or `seats/2/link`.
   * @returns {Promise<Record<string, any>>}
   */
  async post(route) {
    const response = await fetch(`/api/v1/tables/${this.#tableId}/${route}/`, {
      method: "POST",
      headers: { "X-CSRFToken": this.#csrfToken, "Accept-Language": document.documentElement.lang },
    }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (response?.ok && answer) return answer;
    throw new Error(answer?.message ?? gettext("The server did not answer. Please try again."));
  }
}
