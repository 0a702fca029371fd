/**
 * Alerts a player that their match has started, and takes them to it. Nothing here waits for a
 * timer or a frame, since a background tab gets little but its socket's messages on time.
 */

import { Sounds } from "./sounds.js";
import { bareTitle, setTitle } from "./title.js";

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
 * @param {string} tablePath
 * @param {() => void} navigate
 * @returns {() => void} Cancels the alert.
 */
export function alertMatchStart(text, tablePath, navigate) {
  if (!document.hidden) {
    navigate();
    return () => {};
  }
  const title = bareTitle();
  const listening = new AbortController();
  const alertTitle = `${text} · ${title}`;
  setTitle(alertTitle);
  sounds?.play("call");
  const closeNotification = showNotification(text, tablePath);
  const stop = () => {
    listening.abort();
    closeNotification();
    if (bareTitle() === alertTitle) setTitle(title);
  };
  const onVisible = () => {
    if (document.hidden) return;
    stop();
    navigate();
  };
  document.addEventListener("visibilitychange", onVisible, { signal: listening.signal });
  return stop;
}

/**
 * Shows a notification if the browser allows it, and returns a function that closes it.
 * @param {string} text
 * @param {string} tag The table's path. With one tag, several tabs and a push make one notification.
 * @returns {() => void}
 */
function showNotification(text, tag) {
  if (!("Notification" in window) || Notification.permission !== "granted") return () => {};
  const options = { body: text, tag, data: location.pathname };
  try {
    const notification = new Notification("Rävspel", options);
    notification.addEventListener("click", () => window.focus());
    return () => notification.close();
  } catch {
    // Phones allow them from service workers only.
    const shown = navigator.serviceWorker
      ?.getRegistration()
      .then(async (worker) => {
        await worker?.showNotification("Rävspel", options);
        return worker?.getNotifications({ tag });
      })
      .catch(() => null);
    return async () => (await shown)?.[0]?.close();
  }
}

/**
 * Shows the buttons that turn notifications on, if they can be and are not yet.
 * @param {ParentNode} root
 */
export async function enableNotifyButtons(root) {
  const buttons = root.querySelectorAll("[data-ask-to-notify]");
  if (buttons.length === 0 || !isSecureContext || !("Notification" in window)) return;
  const { pushState, turnOn } = await import("./push.js");
  const isOffered = Notification.permission === "default" || (await pushState()) === "off";
  for (const button of buttons) {
    button.toggleAttribute("hidden", !isOffered);
    button.addEventListener("click", async () => {
      // If only the push fails, this page can still show the notification itself.
      await turnOn();
      button.toggleAttribute("hidden", Notification.permission !== "default");
    });
  }
}
