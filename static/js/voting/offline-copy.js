// The light table keeps a copy of itself, which worker.js serves when the site cannot be reached.
// A browser has one, of the table that was opened last.

import { oneAtATime } from "./changes.js";
import { forgetCopies, othersForgotten, OWN_COPY } from "./forgetting.js";

const PAGE = location.origin + location.pathname;
const STATE = `${PAGE}state.json`;
const PERISHABLE = "#first, link[rel=preload], .notices";

/** @typedef {{ wanted: string[], loaded: string[] }} Pictures by address. One is copied once loaded, so it is not fetched twice. */

/** @param {string} address */
const inFull = (address) => new URL(address, PAGE).href;

/** Gives nothing where no copy can be kept, as over plain HTTP. */
export async function openOfflineCopy() {
  try {
    await othersForgotten;
    await forgetCopies((name) => name !== OWN_COPY);
    const cache = await caches.open(OWN_COPY);
    return new OfflineCopy(cache, await (await cache.match(STATE))?.json());
  } catch {
    return undefined;
  }
}

class OfflineCopy {
  #cache; // opened once, so that what is written after another tab has signed out goes nowhere
  /** @type {Pictures} */
  #pictures = { wanted: [], loaded: [] };
  #hasPage = false;

  /**
   * @param {Cache} cache
   * @param {unknown} state as it was last kept
   */
  constructor(cache, state) {
    this.#cache = cache;
    this.state = state;
  }

  /**
   * Whatever fails, for want of room or of a connection, is tried again the next time.
   * @param {unknown} state
   * @param {Pictures} pictures
   */
  keep(state, pictures) {
    this.state = state;
    this.#pictures = pictures;
    Promise.allSettled([this.#keepState(), this.#keepFiles()]);
  }

  forget() {
    Promise.allSettled([forgetCopies((name) => name === OWN_COPY)]);
  }

  #keepState = oneAtATime(() => this.#cache.put(STATE, new Response(JSON.stringify(this.state))));

  #keepFiles = oneAtATime(async () => {
    const kept = (await this.#cache.keys()).map(({ url }) => url);
    const assets = performance.getEntriesByType("resource").map(({ name }) => name).filter((url) => /\.(css|js)(\?|$)/.test(url));
    const needed = [PAGE, STATE, ...assets, ...this.#pictures.wanted.map(inFull)];
    const isLacking = (/** @type {string} */ url) => !kept.includes(url);
    await Promise.all(kept.filter((url) => !needed.includes(url)).map((url) => this.#cache.delete(url)));
    await Promise.allSettled(this.#pictures.loaded.map(inFull).filter(isLacking).map((url) => this.#cache.add(url)));
    await this.#cache.addAll([...new Set(assets)].filter(isLacking));
    if (!this.#hasPage) await this.#keepPage();
  });

  async #keepPage() {
    await navigator.serviceWorker.register(new URL("worker.js", import.meta.url), { scope: PAGE });
    const response = await fetch(PAGE, { redirect: "error" });
    if (!response.ok) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const element of page.querySelectorAll(PERISHABLE)) element.remove();
    await this.#cache.put(PAGE, new Response(`<!doctype html>${page.documentElement.outerHTML}`, { headers: response.headers }));
    this.#hasPage = true;
  }
}
