/** The table's routes in the REST API. */

import { gettext } from "./i18n.js";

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

  get replayUrl() {
    return `/matches/${this.#tableId}/`;
  }

  get recordUrl() {
    return `/api/v1/matches/${this.#tableId}/record/`;
  }

  /**
   * @param {string} route Such as `pause` or `seats/2/link`.
   * @param {object} [body]
   */
  post(route, body = {}) {
    return fetchJson(`/api/v1/tables/${this.#tableId}/${route}/`, {
      method: "POST",
      headers: { "X-CSRFToken": this.#csrfToken, "Content-Type": "application/json" },
      body: JSON.stringify(body),
      // It may be sent just as the waiting room gives way to the table.
      keepalive: true,
    });
  }
}

/** @param {string} url */
export function getJson(url) {
  return fetchJson(url, {});
}

/** @param {unknown} error What a call threw. */
export function errorMessage(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Throws an error whose message is fit to show.
 * @param {string} url
 * @param {RequestInit} request
 * @returns {Promise<any>}
 */
async function fetchJson(url, request) {
  const headers = { ...request.headers, "Accept-Language": document.documentElement.lang };
  const response = await fetch(url, { ...request, headers }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.message ?? gettext("The server did not answer. Please try again."));
}
