/**
 * Fetches someone whose match has started. Nothing here waits for a timer or a frame: a tab in the
 * background gets its socket's messages at once, and little else.
 */

import { Sounds } from "./sounds.js";

/** @type {Sounds | null} */
let sounds = null;

/** Call this where a wait may begin: a page can sound only if it got ready while it was in use. */
export function prepareStartAlert() {
  sounds ??= new Sounds();
  sounds.resumeAudio();
}

/**
 * Goes at once if the page is being looked at. Otherwise it calls, and goes when the person comes:
 * a new page could make no sound, and would tell the table that they were there.
 * @param {string} text
 * @param {() => void} navigate
 * @returns {() => void} Calls it off.
 */
export function alertMatchStart(text, navigate) {
  if (!document.hidden) {
    navigate();
    return () => {};
  }
  const title = document.title;
  const listening = new AbortController();
  const alertTitle = `${text} · ${title}`;
  document.title = alertTitle;
  sounds?.play("call");
  const notification = showNotification(text);
  const stop = () => {
    listening.abort();
    notification?.close();
    if (document.title === alertTitle) document.title = title;
  };
  const onVisible = () => {
    if (document.hidden) return;
    stop();
    navigate();
  };
  document.addEventListener("visibilitychange", onVisible, { signal: listening.signal });
  notification?.addEventListener("click", () => window.focus());
  return stop;
}

/** @param {string} text */
function showNotification(text) {
  if (!("Notification" in window) || Notification.permission !== "granted") return null;
  try {
    // With one tag, several tabs make one notification.
    return new Notification("Rävspel", { body: text, tag: "match-started" });
  } catch {
    // Phones allow them from service workers only.
    return null;
  }
}

/**
 * Shows the buttons that ask for leave to notify, if the browser has yet to be asked.
 * @param {ParentNode} root
 */
export function enableNotifyButtons(root) {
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
