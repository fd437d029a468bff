// Fingers, the mouse and the arrow keys on the picture: they move it, or else work the tool that is in hand.

/** @import { Point } from "./recipe.js" */
/** @import { View } from "./view.js" */
/**
 * @typedef {object} Hand
 * @property {() => string | undefined} tool
 * @property {(place: Point) => void} tap
 * @property {(places: Point[], isFinished: boolean) => void} stroke With no places, it was given up.
 */

const SLIP = 6; // CSS pixels that a tap may move
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @type {(a: Point, b: Point) => Point} */
const between = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

/** @param {HTMLCanvasElement} canvas @param {View} view @param {Hand} hand @param {() => void} redraw */
export function followGestures(canvas, view, hand, redraw) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {Point[]} Of a finger that has been the only one. */
  let trail = [];
  let isDrawing = false;

  /** @type {(event: MouseEvent) => Point} */
  const placeOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [(event.clientX - left) * devicePixelRatio, (event.clientY - top) * devicePixelRatio];
  };

  /** @param {Point} from @param {Point} to */
  function move(from, to, factor = 1) {
    if (hand.tool() === "crop" || (view.zoom === null && factor === 1)) return;
    view.move(from, to, view.scale * factor);
    redraw();
  }

  /** @param {number} right @param {number} down */
  function scroll(right, down) {
    move([right, down], [0, 0]);
  }

  function giveUp() {
    if (isDrawing) hand.stroke([], false);
    [trail, isDrawing] = [[], false];
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button === 2) return;
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, placeOf(event));
    if (fingers.size > 1) return giveUp();
    trail = [placeOf(event)];
    isDrawing = hand.tool() === "spot" && event.button === 0 && !event.shiftKey;
    if (isDrawing) hand.stroke(trail, false);
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), placeOf(event)];
    if (!from) return;
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    fingers.set(event.pointerId, to);
    if (trail.length) trail.push(to);
    if (isDrawing) hand.stroke(trail, false);
    else if (other) move(between(from, other), between(to, other), (distance(to, other) + 1) / (distance(from, other) + 1));
    else move(from, to);
  });
  canvas.addEventListener("pointerup", (event) => {
    fingers.delete(event.pointerId);
    if (isDrawing) hand.stroke(trail, true);
    else if (trail.length && trail.every((place) => distance(place, trail[0]) < SLIP * devicePixelRatio)) hand.tap(trail[0]);
    [trail, isDrawing] = [[], false];
  });
  canvas.addEventListener("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    giveUp();
  });
  canvas.addEventListener("dblclick", (event) => {
    if (!hand.tool()) view.toggle(placeOf(event));
    redraw();
  });
  canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && view.zoom === null) return; // the page scrolls. A trackpad's pinch comes with ctrlKey
    event.preventDefault();
    if (event.ctrlKey) move(placeOf(event), placeOf(event), 2 ** (-event.deltaY / 200));
    else scroll(event.deltaX * devicePixelRatio, event.deltaY * devicePixelRatio);
  }, { passive: false });
  canvas.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || view.zoom === null) return;
    event.preventDefault();
    scroll((ARROWS[event.key][0] * canvas.width) / 4, (ARROWS[event.key][1] * canvas.height) / 4);
  });
}
