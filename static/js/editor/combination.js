// A sandwich or a double exposure, previewed with the sums of darkroom/combining.py. A test holds the two together.

import { send } from "../http.js";
import { all, complain, input, newPen, oncePerFrame, one, penOf } from "./dom.js";
import { rollOff, toEncoded, toLinear } from "./tones.js";

const LEVELS = 16384; // of light, enough to tell the darkest values apart

const pen = penOf(one(".combined"));
const redraw = oncePerFrame(draw);
/** @type {ImageBitmap[]} */
let negatives = [];
/** @type {{ at: string, pixels: Uint8ClampedArray }[]} Each is laid out again only when it has moved. */
const laid = [];

/** @type {(name: string, layer: number) => number} */
const setting = (name, layer) => input(`[name=${name}-${layer}]`).valueAsNumber;

/** @param {number} layer @param {boolean} isSandwich */
function lay(layer, isSandwich) {
  const { width, height } = pen.canvas;
  const [x, y, scale] = ["x", "y", "scale"].map((name) => setting(name, layer));
  const at = String([width, height, x, y, scale, isSandwich]);
  if (laid[layer]?.at !== at) {
    const negative = negatives[layer];
    const factor = scale * Math.max(width / negative.width, height / negative.height);
    const [across, down] = [negative.width * factor, negative.height * factor].map(Math.round);
    const sheet = newPen(width, height);
    sheet.fillStyle = isSandwich ? "#fff" : "#000";
    sheet.fillRect(0, 0, width, height);
    sheet.drawImage(negative, Math.round((width - across) / 2 + x * width), Math.round((height - down) / 2 + y * height), across, down);
    laid[layer] = { at, pixels: sheet.getImageData(0, 0, width, height).data };
  }
  return laid[layer].pixels;
}

function draw() {
  if (!negatives.length) return;
  const order = all("[data-layer]").map((part) => Number(part.dataset.layer));
  const isSandwich = input("[value=sandwich]").checked;
  const { width, height } = Object.assign(pen.canvas, { width: negatives[order[0]].width, height: negatives[order[0]].height });
  const total = new Float32Array(4 * width * height).fill(isSandwich ? 1 : 0);
  for (const layer of order) {
    const [pixels, strength] = [lay(layer, isSandwich), setting("strength", layer)];
    const light = Float32Array.from({ length: 256 }, (_, level) => (isSandwich ? toLinear(level / 255) ** strength : toLinear(level / 255) * strength));
    for (let at = 0; at < total.length; at++) total[at] = isSandwich ? total[at] * light[pixels[at]] : total[at] + light[pixels[at]];
  }
  const white = isSandwich ? 1 : Math.max(1, order.reduce((sum, layer) => sum + setting("strength", layer), 0));
  const values = Uint8ClampedArray.from({ length: LEVELS + 1 }, (_, level) => 255 * toEncoded(rollOff((level / LEVELS) * white, white)));
  const picture = new ImageData(width, height);
  const { data } = picture;
  for (let at = 0; at < total.length; at++) data[at] = at % 4 === 3 ? 255 : values[((total[at] * LEVELS) / white + 0.5) | 0];
  pen.putImageData(picture, 0, 0);
  pen.canvas.ariaBusy = "false";
}

async function fetchNegatives() {
  const fetching = all("[data-layer]").map(async (_, layer) => {
    const url = new URL(location.href);
    url.searchParams.set("layer", String(layer));
    return createImageBitmap(await (await send(url)).blob());
  });
  await Promise.all(fetching).then((fetched) => (negatives = fetched), complain);
  redraw();
}

for (const part of all("[data-layer]")) {
  one("[data-move-up]", part).addEventListener("click", () => {
    part.after(/** @type {Element} */ (part.previousElementSibling));
    if (part === one("[data-layer]")) one("[type=range]", part).focus(); // its button has gone
    redraw();
  });
}
one("#combine").addEventListener("input", redraw);
addEventListener("online", () => negatives.length || fetchNegatives());
fetchNegatives();
