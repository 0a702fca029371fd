/**
 * Fetches someone whose match has started. Nothing here waits for a timer or a frame: a tab in the
 * background gets its socket's messages at once, and little else.
 */

import { Sounds } from "./sounds.js";

/** @type {Sounds | null} */
let sounds = null;

/** Call this where a wait may begin: a page can sound only if it got ready while it was in use. */
export function prepareToSummon() {
  sounds ??= new Sounds();
  sounds.wake();
}

/**
 * Goes at once if the page is being looked at. Otherwise it calls, and goes when the person comes:
 * a new page could make no sound, and would tell the table that they were there.
 * @param {string} words
 * @param {() => void} go
 * @returns {() => void} Calls it off.
 */
export function summon(words, go) {
  if (!document.hidden) {
    go();
    return () => {};
  }
  const title = document.title;
  const ended = new AbortController();
  const calling = `${words} · ${title}`;
  document.title = calling;
  sounds?.play("call");
  const notification = notify(words);
  const stop = () => {
    ended.abort();
    notification?.close();
    if (document.title === calling) document.title = title;
  };
  const come = () => {
    if (document.hidden) return;
    stop();
    go();
  };
  document.addEventListener("visibilitychange", come, { signal: ended.signal });
  notification?.addEventListener("click", () => window.focus());
  return stop;
}

/** @param {string} words */
function notify(words) {
  if (!("Notification" in window) || Notification.permission !== "granted") return null;
  try {
    // With one tag, several tabs make one notification.
    return new Notification("Rävspel", { body: words, tag: "match-started" });
  } catch {
    // Phones allow them from service workers only.
    return null;
  }
}

/**
 * Shows the buttons that ask for leave to notify, if the browser has yet to be asked.
 * @param {ParentNode} root
 */
export function offerToNotify(root) {
  const mayAsk = () =>
    isSecureContext && "Notification" in window && Notification.permission === "default";
  for (const button of root.querySelectorAll("[data-ask-to-notify]")) {
    button.toggleAttribute("hidden", !mayAsk());
    button.addEventListener("click", async () => {
      await Notification.requestPermission();
      button.toggleAttribute("hidden", !mayAsk());
    });
  }
}
