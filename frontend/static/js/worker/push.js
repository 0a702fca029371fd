/** Shows push messages. The service worker, `/sw.js`, loads this as a classic script. */

// The worker's scripts share one scope, so each keeps its names in a block.
{
  const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
  /** @type {{icon: string}} Set by `/sw.js`. */
  const site = Reflect.get(self, "site");

  /** @param {string} path */
  const openPage = async (path) => {
    const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
    const open = pages.find((page) => new URL(page.url).pathname === path);
    // Any other page is left alone, since a match may be going on in it.
    return open ? open.focus() : worker.clients.openWindow(path);
  };

  // Every push is shown: Safari ends the subscription of a site that keeps one silent.
  worker.addEventListener("push", (event) => {
    const { title = "Rävspel", body = "", url = "/" } = event.data?.json() ?? {};
    const options = { body, icon: site.icon, data: url, tag: url, renotify: true };
    event.waitUntil(worker.registration.showNotification(title, options));
  });

  worker.addEventListener("notificationclick", (event) => {
    event.notification.close();
    event.waitUntil(openPage(event.notification.data ?? "/"));
  });
}
