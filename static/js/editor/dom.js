import { reasonFor } from "../curation/failures.js";
import { toast } from "../toast.js";

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
export const one = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @type {(selector: string) => HTMLElement[]} */
export const all = (selector) => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];

/** @type {(selector: string) => HTMLInputElement} */
export const input = (selector) => /** @type {HTMLInputElement} */ (one(selector));

/** @type {(canvas: HTMLElement, options?: CanvasRenderingContext2DSettings) => CanvasRenderingContext2D} */
export const penOf = (canvas, options) => /** @type {CanvasRenderingContext2D} */ (/** @type {HTMLCanvasElement} */ (canvas).getContext("2d", options));

/** @param {number} width @param {number} height @returns The pen of a new canvas, whose pixels can be read quickly. */
export function newPen(width, height) {
  return penOf(Object.assign(document.createElement("canvas"), { width, height }), { willReadFrequently: true });
}

/** @param {() => void} draw @returns A function that has it called once, before the next frame is drawn. */
export function oncePerFrame(draw) {
  let frame = 0;
  return () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  };
}

/** @type {(error: unknown) => void} */
export const complain = (error) => toast(reasonFor(error), { error: true });
