/** Shows how this browser installs the site, and has the service worker keep the offline copies. */

import { registration } from "../lib/service-worker.js";
import { save } from "../lib/storage.js";

/** @typedef {"steps" | "prompt" | "menu" | "done" | "insecure"} Way */

/** Someone who only passes the home page on the way to a table should download nothing more. */
const HOME_WAIT_MS = 5000;

const isInstalled =
  Reflect.get(navigator, "standalone") || matchMedia("(display-mode: standalone)").matches;

/** @param {Way} way */
function show(way) {
  for (const part of document.querySelectorAll("[data-install]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-install")?.split(" ").includes(way));
  }
}

/** @returns {Way} */
function firstWay() {
  if (isInstalled) return "done";
  if (!isSecureContext) return "insecure";
  // An iPad calls itself a Mac, which has no touch screen.
  const isIos = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  return isIos ? "steps" : "menu";
}

/** @param {Event} offer Chromium's, which can be used once. */
function offerPrompt(offer) {
  offer.preventDefault();
  show("prompt");
  for (const button of document.getElementsByName("install")) {
    button.onclick = () => {
      show("menu");
      /** @type {Event & {prompt(): void}} */ (offer).prompt();
    };
  }
}

async function keepCopies() {
  (await registration())?.active?.postMessage({ keep: document.documentElement.lang });
}

show(firstWay());
window.addEventListener("beforeinstallprompt", offerPrompt);
window.addEventListener("appinstalled", () => {
  show("done");
  keepCopies();
});

// Later starts skip the key in the installed page's address, which is spent or declined.
if (isInstalled) save("app-started", true);
// The score pad remembers a user's clubs. Logging out and deleting both lead to the home page.
if (document.querySelector(".install-offer[data-stranger]")) save("pad-clubs", null);

if (isInstalled || location.pathname !== "/") keepCopies();
else if (!Reflect.get(navigator, "connection")?.saveData) setTimeout(keepCopies, HOME_WAIT_MS);
