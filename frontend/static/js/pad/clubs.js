/** Finds the user's clubs. The pad's offline copy is the same for everyone, and names none. */

import { getJson } from "../lib/api.js";
import { load, save } from "../lib/storage.js";

/** @import {Club} from "./members.js" */

const KEY = "pad-clubs";
const RETRY_MS = 15_000;

/**
 * Returns the clubs as they were last known, and asks the server until it answers.
 * @param {Club[] | null} given Those that came with the page. With them, nothing is asked.
 * @param {(clubs: Club[]) => void} onAnswer
 * @returns {Club[]}
 */
export function findClubs(given, onAnswer) {
  if (given) {
    save(KEY, given);
    return given;
  }
  async function ask() {
    const answer = navigator.onLine && (await getJson("/pad/clubs/").catch(() => null));
    if (!answer) return;
    clearInterval(timer);
    window.removeEventListener("online", ask);
    save(KEY, answer.clubs);
    onAnswer(answer.clubs);
  }
  const timer = setInterval(ask, RETRY_MS);
  window.addEventListener("online", ask);
  ask();
  return load(KEY) ?? [];
}
