/** Registers the site's service worker. That alone downloads nothing for use offline. */

/**
 * Returns the registration once it is active. There is none on plain HTTP, where the browser
 * blocks it, or if the worker cannot be loaded.
 * @returns {Promise<ServiceWorkerRegistration | null>}
 */
export async function registration() {
  try {
    const registered = await navigator.serviceWorker.register("/sw.js");
    const coming = registered.installing ?? registered.waiting;
    if (!registered.active && coming) await settled(coming);
    return registered.active ? registered : null;
  } catch {
    return null;
  }
}

/**
 * Waits until a worker is active or has failed. `serviceWorker.ready` would never tell of a failure.
 * @param {ServiceWorker} worker
 */
function settled(worker) {
  return new Promise((resolve) => {
    worker.addEventListener("statechange", () => {
      if (["activated", "redundant"].includes(worker.state)) resolve(null);
    });
  });
}
