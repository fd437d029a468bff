// Clicks and strokes as a recipe stores them: on the upright scan, in fractions. See darkroom/spots.py.

import { clamp, moved } from "./geometry.js";

/** @import { Point, Spot } from "./recipe.js" */
/** @import { View } from "./view.js" */
/** @typedef {{ radii: Point, count: number, points: number, area: number }} Limits */

/**
 * @param {Point[]} places On the canvas.
 * @param {number} brush Its radius there, so that zooming in makes it finer.
 * @param {View} view
 * @param {Point} scan
 * @param {Limits} limits
 * @returns {Spot}
 */
export function spotAlong(places, brush, view, scan, limits) {
  const kept = [places[0]];
  for (const place of places) {
    const [x, y] = kept[kept.length - 1];
    if (Math.hypot(place[0] - x, place[1] - y) > brush / 2) kept.push(place);
  }
  const toFractions = view.fromScan.scale(...scan).inverse();
  const points = kept.map((place) => moved(toFractions, place).map((part) => Number(clamp(part, 0, 1).toFixed(5))));
  return { radius: clamp(brush / view.scale / Math.max(...scan), ...limits.radii), points: /** @type {Point[]} */ (points) };
}

/** @param {Spot[]} spots @param {Limits} limits */
export function areWithin(spots, limits) {
  let area = 0;
  for (const { radius, points } of spots) {
    const length = points.slice(1).reduce((sum, [x, y], last) => sum + Math.hypot(x - points[last][0], y - points[last][1]), 0);
    area += Math.PI * radius ** 2 + 2 * radius * length;
  }
  return spots.length <= limits.count && spots.flatMap((spot) => spot.points).length <= limits.points && area < limits.area;
}

/** @param {CanvasRenderingContext2D} pen @param {Spot} spot @param {View} view @param {Point} scan */
export function drawSpot(pen, { radius, points }, view, scan) {
  pen.save();
  pen.setTransform(view.fromScan);
  Object.assign(pen, { lineWidth: 2 * radius * Math.max(...scan), lineCap: "round", lineJoin: "round", strokeStyle: "#f538" });
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x * scan[0], y * scan[1]);
  pen.lineTo(points[points.length - 1][0] * scan[0] + 0.01, points[points.length - 1][1] * scan[1]); // a click has no length
  pen.stroke();
  pen.restore();
}
