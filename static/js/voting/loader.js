// Fetches pictures one at a time, the soonest needed first: on a slow line, ten at once would all come late.

const RETRY_MS = 3000;

/** @typedef {import("./stock.js").Picture} Picture */

export class Loader {
  /** @type {Picture[]} */
  #wanted = [];
  /** @type {Map<string, HTMLImageElement>} by address, as are the sets */
  #loaded = new Map();
  #loading = new Set();
  #broken = new Set();
  #resting = new Set();
  #onChange;

  /** @param {() => void} onChange a picture has come, or has failed to */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Picture[]} pictures in order. Any others are let go. */
  want(pictures) {
    this.#wanted = pictures;
    const addresses = new Set(pictures.map(({ src }) => src));
    for (const src of this.#loaded.keys()) if (!addresses.has(src)) this.#loaded.delete(src);
    this.#loadNext();
  }

  get addresses() {
    return { wanted: this.#wanted.map(({ src }) => src), loaded: [...this.#loaded.keys()] };
  }

  /** @param {Picture} [picture] */
  imageOf(picture) {
    return picture && this.#loaded.get(picture.src);
  }

  /** @param {Picture} [picture] */
  isBroken(picture) {
    return this.#broken.has(picture?.src);
  }

  #loadNext() {
    const next = this.#wanted.find(({ src }) => !this.#loaded.has(src) && !this.#resting.has(src));
    if (!next || this.#loading.has(next.src)) return;
    if (!this.#loading.size || next === this.#wanted[0]) this.#load(next); // the first waits for no other
  }

  /** @param {Picture} picture */
  async #load({ src, code, shows }) {
    const alt = interpolate(gettext("Picture %(code)s"), { code }, true) + (shows ? `. ${shows}` : "");
    const image = Object.assign(new Image(), { src, alt, draggable: false });
    this.#loading.add(src);
    try {
      await image.decode();
      this.#loaded.set(src, image);
      this.#broken.delete(src);
    } catch {
      this.#broken.add(src);
      this.#resting.add(src);
      setTimeout(() => {
        this.#resting.delete(src);
        this.#loadNext();
      }, RETRY_MS);
    }
    this.#loading.delete(src);
    this.#loadNext();
    this.#onChange();
  }
}
