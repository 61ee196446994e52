// The service worker, which keeps one version of the whole site for use offline. A newer version takes over once the
// page has been closed, so that the solver and the page always belong together.
/* global importScripts, RELEASE */
importScripts("release.js");

const worker = /** @type {ServiceWorkerScope} */ (/** @type {unknown} */ (self));
/** Other sites on the same host share its caches. */
const PREFIX = `${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE.version;

worker.addEventListener("install", (event) => {
  const requests = ["./", ...RELEASE.files].map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

worker.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== CACHE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const stored = caches.match(event.request, { cacheName: CACHE, ignoreSearch: true });
  event.respondWith(stored.then((response) => response ?? fetch(event.request)));
});
