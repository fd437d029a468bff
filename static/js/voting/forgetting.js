// Every page runs this, so nobody finds the light table of whoever used the browser before. Unsent votes stay.

import { withStorage } from "./storage.js";

const KIND = "light-table";
const { user } = document.body.dataset;

/** The name of the cache in which this page would keep a copy of itself. */
export const OWN_COPY = [KIND, user, location.pathname].join(" ");

/** @param {(name: string, owner: string) => boolean} isUnwanted */
export async function forgetCopies(isUnwanted) {
  for (const name of await caches.keys()) {
    const [kind, owner, page] = name.split(" ");
    if (kind !== KIND || !isUnwanted(name, owner)) continue;
    await caches.delete(name);
    await (await navigator.serviceWorker.getRegistration(page))?.unregister();
  }
}

/** Over plain HTTP there are no caches, and a browser may forbid them. It then has no copy either. */
export const othersForgotten = forgetCopies((_name, owner) => owner !== user).catch(() => {});

if (!user) withStorage((/** @type {Storage} */ storage) => {
  for (const key of Object.keys(storage)) if (key.startsWith("judged:")) storage.removeItem(key);
}, "sessionStorage");
