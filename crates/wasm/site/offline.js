// The service worker. It keeps one whole version of the site, and serves that with or without a network.
//
// A new version changes this file, since the build writes the version and the list of files before it. The browser
// then fetches them all, and changes over when the person agrees, or once every tab of the old one is closed.

/** @type {{version: string, files: string[]}} */
const site = Reflect.get(globalThis, "zugzwangSite");
// TypeScript cannot hold the types of a page and of a service worker at once.
const worker = /** @type {any} */ (globalThis);
// Other sites may share this origin, and so its caches.
const prefix = `zugzwang ${worker.registration.scope} `;
const cacheName = prefix + site.version;

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(answer(event.request)));

async function keepFiles() {
  const cache = await caches.open(cacheName);
  // Checked with the server, so that no file of an older version comes from the browser's own cache.
  await cache.addAll(site.files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
  }
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const address = new URL(request.url);
  if (address.pathname.endsWith("/")) address.pathname += "index.html";
  const kept = await caches.match(address, { cacheName, ignoreSearch: true });
  if (!kept) return fetch(request);
  // Some hosts redirect index.html to its folder, and a browser will not show a page that was kept after a redirect.
  return kept.redirected ? new Response(kept.body, kept) : kept;
}
