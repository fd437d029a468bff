// Which part of the picture the canvas shows, and how large. Places on the canvas are in the screen's own pixels.

import { clamp, moved } from "./geometry.js";

/** @import { Cut } from "./geometry.js" */
/** @import { Point } from "./recipe.js" */

const MOST_ZOOM = 8;

export class View {
  /** @type {number | null} The screen's pixels to one of the scan's, or null to show all of the picture. */
  zoom = null;
  /** @type {Cut} */
  cut = { fromScan: new DOMMatrix(), width: 1, height: 1 };
  /** @type {Point} Of the scan, so that it stays there when the picture is turned or cut. */
  #middle = [0, 0];
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  get #fitting() {
    return Math.min(this.#canvas.width / this.cut.width, this.#canvas.height / this.cut.height, devicePixelRatio);
  }

  get scale() {
    return this.zoom ?? this.#fitting;
  }

  /** @returns {Point} */
  get centre() {
    return [this.#canvas.width / 2, this.#canvas.height / 2];
  }

  /** The picture is moved by whole pixels, or at 100% they would not be the scan's. */
  get fromPicture() {
    const { cut, scale, centre } = this;
    const middle = moved(cut.fromScan, this.#middle);
    const [left, top] = [cut.width, cut.height].map((side, axis) => {
      const spare = 2 * centre[axis] - side * scale;
      return Math.round(spare >= 0 ? spare / 2 : clamp(centre[axis] - middle[axis] * scale, spare, 0));
    });
    return new DOMMatrix().translate(left, top).scale(scale);
  }

  get fromScan() {
    return this.fromPicture.multiply(this.cut.fromScan);
  }

  /** @param {Point} from @param {Point} to @param {number} scale What lay at the one place comes to lie at the other. */
  move(from, to, scale = this.scale) {
    const held = moved(this.fromPicture.inverse(), from);
    this.zoom = clamp(scale, Math.min(this.#fitting, 1), MOST_ZOOM);
    const [x, y] = this.centre.map((centre, axis) => held[axis] + (centre - to[axis]) / this.scale);
    this.#middle = moved(this.cut.fromScan.inverse(), [x, y]);
    if (this.zoom === this.#fitting && scale !== 1) this.zoom = null;
  }

  /** @param {Point} place Between the whole picture and 100%. */
  toggle(place = this.centre) {
    if (this.zoom === null) this.move(place, place, 1);
    else this.zoom = null;
  }
}
