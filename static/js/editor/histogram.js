// The picture's tones before the black and white points, which are drawn over them and shade what they cut off.

import { cutOf } from "./geometry.js";
import { tablesFor } from "./tones.js";

/** @import { Light } from "./light.js" */
/** @import { Recipe } from "./recipe.js" */

const BINS = 64;
const SAMPLES = 150; // across, and down
const COLOURS = ["#811", "#171", "#12a"];

/** @param {Light} light Of the whole scan. @param {Recipe} recipe */
function count(light, recipe) {
  const { data, width, height } = light.pixels;
  const cut = cutOf(recipe, light.figures.scan);
  const { a, b, c, d, e, f } = new DOMMatrix().scale(light.scale).multiply(cut.fromScan.inverse()).scale(cut.width / SAMPLES, cut.height / SAMPLES);
  const tables = tablesFor(light.figures, { ...recipe, black_point: 0, white_point: 1 });
  const counts = tables.map(() => new Uint32Array(BINS));
  for (let y = 0.5; y < SAMPLES; y++) {
    for (let x = 0.5; x < SAMPLES; x++) {
      const column = Math.floor(a * x + c * y + e);
      const row = Math.floor(b * x + d * y + f);
      if (column < 0 || row < 0 || column >= width || row >= height) continue;
      for (let channel = 0; channel < 3; channel++) {
        counts[channel][(tables[channel][data[4 * (row * width + column) + channel]] * BINS) >> 8]++;
      }
    }
  }
  return counts;
}

/** @param {CanvasRenderingContext2D} pen @param {Light} light @param {Recipe} recipe */
export function drawHistogram(pen, light, recipe) {
  const { width, height } = pen.canvas;
  const counts = count(light, recipe);
  const tallest = Math.max(1, ...counts.flatMap((bins) => [...bins.slice(1, -1)])); // or clipping would dwarf the rest
  pen.reset();
  pen.globalCompositeOperation = "lighter";
  counts.forEach((bins, channel) => {
    pen.fillStyle = COLOURS[channel];
    bins.forEach((number, bin) => pen.fillRect((bin * width) / BINS, height, width / BINS, -height * Math.sqrt(number / tallest)));
  });
  pen.globalCompositeOperation = "source-over";
  for (const [point, edge] of [[recipe.black_point, 0], [recipe.white_point, 1]]) {
    pen.fillStyle = "#000a";
    pen.fillRect(edge * width, 0, (point - edge) * width, height);
    pen.fillStyle = "#fff";
    pen.fillRect(point * (width - 2), 0, 2, height);
  }
}
