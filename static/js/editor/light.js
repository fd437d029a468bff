// The scan's light, as the server sends it: healed and inverted, but neither toned nor cut.

import { send } from "../http.js";
import { complain, newPen } from "./dom.js";
import { tone } from "./tones.js";

/** @import { Box, Point, Tones } from "./recipe.js" */
/** @import { Scale } from "./tones.js" */
/** @typedef {Scale & { window: Box, scan: Point, has_infrared: boolean }} Figures */

const PAUSE_MS = 120; // a drag asks only when it rests
const KEPT = 3; // enough for before and after, and a step back

export class Light {
  #pen;
  #toned;
  /** @type {Tones | null} */
  #tones = null;

  /** @param {ImageBitmap} bitmap @param {Figures} figures */
  constructor(bitmap, figures) {
    const { width, height } = bitmap;
    this.#pen = newPen(width, height);
    this.#pen.drawImage(bitmap, 0, 0);
    this.figures = figures;
    this.pixels = this.#pen.getImageData(0, 0, width, height);
    this.#toned = this.#pen.getImageData(0, 0, width, height);
  }

  /** Its pixels to one of the scan's. */
  get scale() {
    return this.pixels.width / this.figures.window[2] / this.figures.scan[0];
  }

  /** @param {Tones} tones */
  toned(tones) {
    if (tones !== this.#tones) {
      tone(new Uint32Array(this.pixels.data.buffer), new Uint32Array(this.#toned.data.buffer), this.figures, tones);
      this.#pen.putImageData(this.#toned, 0, 0);
      this.#tones = tones;
    }
    return this.#pen.canvas;
  }
}

/** One request is out at a time, and until the last is answered the answer before it stands in. */
export class Supply {
  /** @type {Light | null} */
  light = null;
  isBusy = false;
  /** @type {Map<string, Light>} */
  #kept = new Map();
  #wanted = "";
  #url;
  #onChange;

  /** @param {string} url @param {() => void} onChange */
  constructor(url, onChange) {
    this.#url = url;
    this.#onChange = onChange;
    addEventListener("online", () => this.#fetch());
  }

  /** @param {object | null} order */
  want(order) {
    const wanted = order ? JSON.stringify(order) : "";
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.light = order && (this.#kept.get(wanted) ?? this.light);
    this.#fetch();
  }

  get #isContent() {
    return !this.#wanted || this.#kept.has(this.#wanted);
  }

  async #fetch() {
    if (this.isBusy || this.#isContent) return;
    this.isBusy = true;
    for (let asked = ""; !this.#isContent && asked !== this.#wanted; ) {
      const resting = this.#wanted;
      if (this.#kept.size) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      if (resting === this.#wanted) await this.#ask((asked = resting)).catch(complain);
    }
    this.isBusy = false;
    this.#onChange();
  }

  /** @param {string} order */
  async #ask(order) {
    const response = await send(this.#url, JSON.parse(order));
    const bitmap = await createImageBitmap(await response.blob());
    const light = new Light(bitmap, JSON.parse(response.headers.get("X-Light") ?? ""));
    bitmap.close();
    if (!this.#isContent) this.light = light;
    this.#kept = new Map([...this.#kept, /** @type {const} */ ([order, light])].slice(-KEPT));
    this.#onChange();
  }
}
