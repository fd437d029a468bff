// Where the scan's pixels lie in the picture: straightened, cropped, turned and mirrored, as in darkroom/geometry.py.

/** @import { Box, Point, Recipe } from "./recipe.js" */
/** @typedef {{ fromScan: DOMMatrix, width: number, height: number }} Cut in the scan's pixels */

/** @type {Box} */
export const WHOLE = [0, 0, 1, 1];

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {DOMMatrix} matrix @param {Point} point @returns {Point} */
export function moved(matrix, [x, y]) {
  const point = matrix.transformPoint({ x, y });
  return [point.x, point.y];
}

/** @param {DOMMatrix} matrix @param {Box} box @returns {Box} The upright box round where it lands. */
export function movedBox(matrix, [left, top, width, height]) {
  const corners = [left, left + width].flatMap((x) => [top, top + height].map((y) => moved(matrix, [x, y])));
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys)];
}

/** @param {Box} box @param {Box} outer @returns {Box} The part of it that lies in the other. */
export function inside([left, top, width, height], [x, y, across, down]) {
  const [from, to] = [left, left + width].map((edge) => clamp(edge, x, x + across));
  const [above, below] = [top, top + height].map((edge) => clamp(edge, y, y + down));
  return [from, above, to - from, below - above];
}

/** @type {(outer: Box, box: Box) => boolean} To within what rounding to pixels may lose. */
export const covers = (outer, box) => inside(box, outer).every((part, index) => Math.abs(part - box[index]) < 0.001);

/** @param {Recipe} recipe @param {Point} size @returns {DOMMatrix} Turns and mirrors a picture of this size in place. */
export function turning({ turns, mirror }, [width, height]) {
  const [across, down] = turns % 2 ? [height, width] : [width, height];
  const centred = new DOMMatrix().translate(across / 2, down / 2);
  return centred.scale(mirror ? -1 : 1, 1).rotate(90 * turns).translate(-width / 2, -height / 2);
}

/** @param {Recipe} recipe @param {Point} scan @returns {Box} Without a crop, the largest box that has no empty corners. */
export function cropOf({ crop, straighten }, scan) {
  const angle = (Math.abs(straighten) * Math.PI) / 180;
  const side = 1 / (Math.cos(angle) + (Math.sin(angle) * Math.max(...scan)) / Math.min(...scan));
  return crop ?? [(1 - side) / 2, (1 - side) / 2, side, side];
}

/** @param {Recipe} recipe @param {Point} scan @returns {DOMMatrix} */
export function straightening({ straighten }, [width, height]) {
  return new DOMMatrix().translate(width / 2, height / 2).rotate(straighten).translate(-width / 2, -height / 2);
}

/** @param {Recipe} recipe @param {Point} scan @returns {Cut} */
export function cutOf(recipe, scan) {
  const [left, top, across, down] = cropOf(recipe, scan).map((part, index) => Math.round(part * scan[index % 2]));
  const [width, height] = recipe.turns % 2 ? [down, across] : [across, down];
  const fromScan = turning(recipe, [across, down]).translate(-left, -top).multiply(straightening(recipe, scan));
  return { fromScan, width, height };
}
