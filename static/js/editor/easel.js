// Draws the picture from two supplies of light: all of the scan, small, and the part in view from the original.

import { penOf } from "./dom.js";
import { WHOLE, covers, cutOf, inside, movedBox } from "./geometry.js";
import { Supply } from "./light.js";
import { forTheServer } from "./recipe.js";
import { View } from "./view.js";

/** @import { Light } from "./light.js" */
/** @import { Box, Recipe } from "./recipe.js" */

const SOFT = 1.5; // the small scan may be enlarged so much, while all of the picture is shown
const SPARE = 0.1; // of the view, fetched on each side of it

export class Easel {
  /** @type {{ window: Box, scale: number } | null} */
  #part = null;
  #whole;
  #detail;

  /** @param {HTMLCanvasElement} canvas @param {string} url @param {() => void} redraw */
  constructor(canvas, url, redraw) {
    this.pen = penOf(canvas);
    this.view = new View(canvas);
    this.#whole = new Supply(url, redraw);
    this.#detail = new Supply(url, redraw);
    new ResizeObserver(redraw).observe(canvas);
  }

  get light() {
    return this.#whole.light;
  }

  /** @returns {Box} The part of the canvas that the picture fills. */
  get filled() {
    const { cut, fromPicture } = this.view;
    return inside(movedBox(fromPicture, [0, 0, cut.width, cut.height]), [0, 0, this.pen.canvas.width, this.pen.canvas.height]);
  }

  /** @param {Recipe} recipe @param {boolean} isUncropped */
  draw(recipe, isUncropped) {
    const { canvas } = this.pen;
    const bounds = canvas.getBoundingClientRect();
    [canvas.width, canvas.height] = [bounds.width, bounds.height].map((side) => Math.round(side * devicePixelRatio));
    this.#whole.want({ recipe: forTheServer(recipe) });
    if (this.light) {
      this.view.cut = cutOf(isUncropped ? { ...recipe, crop: WHOLE } : recipe, this.light.figures.scan);
      this.#paint(this.light, recipe);
    }
    canvas.ariaBusy = String(this.#whole.isBusy || this.#detail.isBusy);
  }

  /** @param {Light} whole @param {Recipe} recipe */
  #paint(whole, recipe) {
    const { pen, view, filled } = this;
    const toFractions = view.fromScan.scale(...whole.figures.scan).inverse();
    const seen = inside(movedBox(toFractions, filled), WHOLE);
    this.#part = this.#partFor(whole, seen);
    this.#detail.want(this.#part && { recipe: forTheServer(recipe), ...this.#part });
    const detail = this.#detail.light;
    pen.save();
    pen.rect(...filled);
    pen.fill();
    pen.clip();
    for (const light of detail && covers(detail.figures.window, seen) ? [detail] : [whole, detail]) {
      if (!light) continue;
      const [left, top, width, height] = light.figures.window.map((part, index) => part * whole.figures.scan[index % 2]);
      pen.setTransform(view.fromScan);
      pen.imageSmoothingEnabled = light === whole || view.scale < 1 || recipe.straighten !== 0;
      pen.drawImage(light.toned(recipe), left, top, width, height);
    }
    pen.restore();
  }

  /** @param {Light} whole @param {Box} seen @returns What to fetch of the original, if anything. */
  #partFor(whole, seen) {
    const { zoom } = this.view;
    const scale = Math.min(zoom ?? this.view.scale / devicePixelRatio, 1);
    if (zoom === null ? scale <= whole.scale * SOFT : scale < whole.scale) return null;
    if (this.#part && this.#part.scale >= scale && covers(this.#part.window, seen)) return this.#part;
    const [left, top, width, height] = seen;
    const grown = 1 + 2 * SPARE;
    return { window: inside([left - SPARE * width, top - SPARE * height, grown * width, grown * height], WHOLE), scale };
  }
}
