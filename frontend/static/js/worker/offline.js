/**
 * Keeps copies of the score pad and the rules, and shows them or the offline page when the network
 * fails. The copies are made for this, and are the same for everyone: no answer to a page is kept.
 */

// The worker's scripts share one scope, so each keeps its names in a block.
{
  const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
  /** @type {{version: string, files: string[], pages: string}} Set by `/sw.js`. */
  const site = Reflect.get(self, "site");

  const PREFIX = "offline-";
  const CACHE = PREFIX + site.version;
  /** The key of the reader's language. It is stored last, so a cache that has it is whole. */
  const LANGUAGE = "/offline/language";
  /** How long a page that has a copy waits for a network that hardly works. */
  const PATIENCE_MS = 4000;
  const FILES = new Set(site.files.map((file) => new URL(file, location.href).href));

  /** @type {Promise<void> | null} */
  let filling = null;

  /** @param {string} key */
  const kept = (key) => caches.match(key, { cacheName: CACHE }).catch(() => undefined);

  /** Downloads this version's copies, one file at a time. It throws if any is missing. */
  const fill = async () => {
    const answer = await fetch(site.pages, { credentials: "omit", priority: "low" });
    const { version, pages } = await answer.json();
    // During an upgrade, a server of another version may answer.
    if (version !== site.version) throw new Error("The pages are of another version.");
    const cache = await caches.open(CACHE);
    for (const url of FILES) {
      const file = await fetch(url, { credentials: "omit", priority: "low" });
      if (!(file.ok && file.headers.get("Cache-Control")?.includes("immutable"))) {
        throw new Error(`${url} is not of this version.`);
      }
      await cache.put(url, file);
    }
    const headers = {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy": answer.headers.get("Content-Security-Policy") ?? "",
    };
    for (const [language, byPath] of Object.entries(pages)) {
      for (const [path, html] of Object.entries(byPath)) {
        await cache.put(`/offline/${language}${path}`, new Response(html, { headers }));
      }
    }
  };

  /** @param {string} language */
  const keep = async (language) => {
    if (!(await kept(LANGUAGE))) {
      filling ??= fill().finally(() => {
        filling = null;
      });
      await filling;
    }
    await (await caches.open(CACHE)).put(LANGUAGE, new Response(language));
  };

  /** Replaces an earlier version's copies. If that fails, the earlier worker stays in charge. */
  const renew = async () => {
    const earlier = await caches.match(LANGUAGE).catch(() => undefined);
    if (earlier) await keep(await earlier.text());
  };

  /** @param {Response} page */
  const followLanguage = async (page) => {
    const language = page.headers.get("Content-Language");
    if (!(language && page.headers.get("Content-Type")?.startsWith("text/html"))) return;
    const before = await (await kept(LANGUAGE))?.text();
    if (before && before !== language) await keep(language);
  };

  /** @param {string} path The offline page's is empty. */
  const copyOf = async (path) => {
    const language = await (await kept(LANGUAGE))?.text();
    return language ? kept(`/offline/${language}${path}`) : undefined;
  };

  /**
   * Returns the network's answer to a navigation, or else a copy.
   * @param {FetchEvent} event
   */
  const navigate = async (event) => {
    const { pathname, searchParams } = new URL(event.request.url);
    // A pad that is to open a club's result or a tournament's table needs the server.
    const needsServer = searchParams.has("result") || searchParams.has("tournament");
    const ownCopy = async () => (needsServer ? undefined : copyOf(pathname));
    /** @type {Promise<Response>} */
    const network = Promise.resolve(event.preloadResponse).then(
      (preloaded) => preloaded ?? fetch(event.request),
    );
    event.waitUntil(network.then(followLanguage).catch(() => null));
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    try {
      const page = await Promise.race([network, late.then(ownCopy).then((one) => one ?? network)]);
      return (page.status >= 500 && (await ownCopy())) || page;
    } catch {
      return (await ownCopy()) ?? (await copyOf("")) ?? Response.error();
    }
  };

  /**
   * Lets all other requests pass without waking the worker, in browsers that can.
   * @param {ExtendableEvent & {addRoutes?(rules: object[]): Promise<void>}} event
   */
  const route = async (event) => {
    const handled = [
      { requestMode: "navigate", requestMethod: "GET" },
      ...[...FILES].map((url) => ({ urlPattern: { pathname: new URL(url).pathname } })),
    ];
    await event.addRoutes?.([
      ...handled.map((condition) => ({ condition, source: "fetch-event" })),
      { condition: { urlPattern: { pathname: "/*" } }, source: "network" },
    ]);
  };

  const takeOver = async () => {
    // The page's request then goes out while the worker is still starting.
    await worker.registration.navigationPreload?.enable();
    await worker.clients.claim();
    const names = await caches.keys();
    const earlier = names.filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    await Promise.all(earlier.map((name) => caches.delete(name)));
  };

  worker.addEventListener("install", (event) => {
    event.waitUntil(route(event).catch(() => null));
    event.waitUntil(renew().then(() => worker.skipWaiting()));
  });

  worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

  worker.addEventListener("message", (event) => {
    // After a failure, the next page that asks tries again.
    if (event.data?.keep) event.waitUntil(keep(event.data.keep).catch(() => null));
  });

  worker.addEventListener("fetch", (event) => {
    const { request } = event;
    if (request.method !== "GET") return;
    const [url] = request.url.split("#");
    if (request.mode === "navigate") event.respondWith(navigate(event));
    else if (FILES.has(url)) event.respondWith(kept(url).then((file) => file ?? fetch(request)));
  });
}
