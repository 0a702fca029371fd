/**
 * Alerts a player that their match has started, and takes them to it. Nothing here waits for a
 * timer or a frame, since a background tab gets little but its socket's messages on time.
 */

import { Sounds } from "./sounds.js";

/** @type {Sounds | null} */
let sounds = null;

/** Starts the audio. Call it when a wait begins, since a background tab cannot start it later. */
export function prepareStartAlert() {
  sounds ??= new Sounds();
  sounds.resumeAudio();
}

/**
 * Navigates at once if the tab is visible. Otherwise it alerts, and navigates when the tab is
 * shown: a new page could make no sound, and would tell the table that the player is present.
 * @param {string} text
 * @param {() => void} navigate
 * @returns {() => void} Cancels the alert.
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
 * Shows the buttons that ask for permission to notify, if the browser has not been asked yet.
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
