// A light table's service worker. The site is always asked first, and the page's copy (offline-copy.js) stands in for silence.

const PATIENCE_MS = 8000; // a phone in a tunnel does not know that it is offline

const worker = /** @type {typeof self & { registration: ServiceWorkerRegistration }} */ (self);

/** @typedef {Event & { request: Request, respondWith(response: Promise<Response>): void }} FetchEvent */

addEventListener("fetch", (event) => {
  const fetching = /** @type {FetchEvent} */ (event);
  if (fetching.request.method === "GET") fetching.respondWith(answer(fetching.request));
});

/** @param {Request} request */
async function answer(request) {
  const asked = fetch(request);
  /** @type {Promise<undefined>} */
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([asked, silence]).catch(() => undefined);
  if (!response || response.status >= 500) return (await caches.match(request, { ignoreSearch: true, ignoreVary: true })) ?? asked;
  if (request.mode === "navigate" && !response.ok) await forget(new URL(request.url).pathname);
  return response;
}

/** @param {string} page whose round has closed, or is no longer this person's to vote in */
async function forget(page) {
  for (const name of await caches.keys()) if (name.endsWith(` ${page}`)) await caches.delete(name);
  await worker.registration.unregister();
}
