/** Whether sound is on. A guest or an account has it on the server, and anyone else in the browser. */

import { recall, remember } from "./storage.js";

/** A page that is loaded this soon after a change may have been made before it was saved. */
const SAVING_MS = 3000;

export function soundIsOn() {
  const saved = document.documentElement.dataset.sound;
  const justChanged = Date.now() - recall("sound-changed") < SAVING_MS;
  return saved && !justChanged ? saved === "on" : recall("sound") !== false;
}

/** @param {boolean} on */
export function saveSound(on) {
  remember("sound", on);
  remember("sound-changed", Date.now());
  const token = document.cookie.match(/(?:^|; )ravspel_csrf=(\w+)/)?.[1];
  if (!token || !document.documentElement.dataset.sound) return;
  fetch("/settings/sound/", {
    method: "POST",
    headers: { "X-CSRFToken": token },
    body: new URLSearchParams({ sound: on ? "on" : "off" }),
    keepalive: true,
  }).catch(() => {});
}
