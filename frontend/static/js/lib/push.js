/** Subscribes this browser to the site's pushes, for as long as its log-in lasts. */

import { csrfToken } from "./csrf.js";
import { registration } from "./service-worker.js";

/** @typedef {"on" | "off" | "blocked" | "failed" | "insecure" | "uninstalled" | "unable"} PushState */

/**
 * Returns whether this browser gets pushes, or why it cannot. It asks the person nothing.
 * @returns {Promise<PushState>}
 */
export async function pushState() {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    // An iPhone has them only in a page that is on the home screen.
    return "standalone" in navigator && !navigator.standalone ? "uninstalled" : "unable";
  }
  if (Notification.permission === "denied") return "blocked";
  if (Notification.permission !== "granted") return "off";
  try {
    const { endpoints } = await call("GET", "subscriptions/");
    if (endpoints.length === 0) return "off";
    const own = await (await registration())?.pushManager.getSubscription();
    // A browser may replace its subscription by itself.
    if (!endpoints.includes(own?.endpoint)) await subscribe();
    return "on";
  } catch {
    return "off";
  }
}

/**
 * Asks for permission, and subscribes. Call it straight from a tap.
 * @returns {Promise<PushState>}
 */
export async function turnOn() {
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return permission === "denied" ? "blocked" : "off";
  return subscribe().then(
    () => "on",
    () => "failed",
  );
}

/** @returns {Promise<PushState>} */
export function turnOff() {
  return call("DELETE", "subscriptions/").then(
    () => "off",
    () => "on",
  );
}

async function subscribe() {
  const [worker, { public_key }] = await Promise.all([registration(), call("GET", "")]);
  if (!worker) throw new Error("There is no service worker.");
  // The site may have found the old one dead, or have another key by now.
  await (await worker.pushManager.getSubscription())?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: public_key };
  await call("POST", "subscriptions/", await worker.pushManager.subscribe(options));
}

/**
 * Calls a route of `push/`. `api.js` would need the JavaScript catalog on every page.
 * @param {string} method
 * @param {string} route
 * @param {object} [body]
 */
async function call(method, route, body) {
  const response = await fetch(`/api/v1/push/${route}`, {
    method,
    headers: {
      "Accept-Language": document.documentElement.lang,
      "Content-Type": "application/json",
      "X-CSRFToken": csrfToken(),
    },
    body: body ? JSON.stringify(body) : null,
  });
  if (!response.ok) throw new Error(`The site answered ${response.status}.`);
  return response.status === 204 ? null : response.json();
}
