/** Calls the REST API. */

import { csrfToken } from "./csrf.js";
import { gettext } from "./i18n.js";

// A request that has no answer by then is given up. A long record may be slow to arrive.
const SEND_MS = 20_000;
const GET_MS = 60_000;

export class TableApi {
  #tableId;

  /** @param {string} tableId */
  constructor(tableId) {
    this.#tableId = tableId;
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
    return sendJson("POST", `/api/v1/tables/${this.#tableId}/${route}/`, body);
  }
}

/**
 * @param {string} method
 * @param {string} url
 * @param {object} body
 */
export function sendJson(method, url, body) {
  return fetchJson(url, {
    method,
    headers: { "X-CSRFToken": csrfToken(), "Content-Type": "application/json" },
    body: JSON.stringify(body),
    // Finish the request even if the page is left meanwhile.
    keepalive: true,
    signal: AbortSignal.timeout(SEND_MS),
  });
}

/** @param {string} url */
export function getJson(url) {
  return fetchJson(url, { signal: AbortSignal.timeout(GET_MS) });
}

/** @param {unknown} error What a request threw. */
export function errorMessage(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Returns a request's JSON answer, or throws an error whose message can be shown to the user.
 * Its cause is the answer's status, if there was one.
 * @param {string} url
 * @param {RequestInit} request
 * @returns {Promise<any>}
 */
async function fetchJson(url, request) {
  const headers = { ...request.headers, "Accept-Language": document.documentElement.lang };
  const response = await fetch(url, { ...request, headers }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  const message = answer?.message ?? gettext("The server did not answer. Please try again.");
  throw new Error(message, { cause: response?.status });
}
