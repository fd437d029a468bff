// Cards spread over whatever room the screen has left, so that nothing scrolls.

import { arrange } from "./arranging.js";
import { h } from "./dom.js";

/** @import { Drawing, Face } from "./types.js" */

// In ems, as table.css draws them
const EDGE_PRINT = 1.4;
const STRIP = 2.1;
const CAPTION_LINE = 1.25;
const LETTER = 0.5;
const GAP = 0.65;

const NARROW_PIXELS = 700;
const MOST_LINES = { narrow: 2, wide: 5 };

/** @param {Drawing[]} items made by `inSpread` @param {object} [props] */
export const spread = (items, props) => h("ul.cards", props, items);

/**
 * @param {number} ratio
 * @param {{key: string | number, strip?: Drawing, caption?: string} & Record<string, unknown>} options
 * @param {Drawing[]} children
 */
export function inSpread(ratio, { strip, caption, ...props }, ...children) {
  const measures = { "data-ratio": Math.min(Math.max(ratio, 0.5), 2.2), "data-strip": Boolean(strip), "data-letters": caption?.length };
  return h("li", { ...measures, ...props }, children, strip, caption && h("p.sentence", {}, caption));
}

/**
 * Cards of one shape share a row with the least waste. The order tells nothing that the pictures do not.
 * @param {string[]} cards
 * @param {Record<string, Face>} faces
 */
export const byShape = (cards, faces) => cards.toSorted((one, other) => Math.round(3 * faces[other].ratio) - Math.round(3 * faces[one].ratio));

export function fitSpreads() {
  for (const list of document.querySelectorAll(".cards")) fit(list);
}

/** @param {Element} list */
function fit(list) {
  const box = { width: list.clientWidth, height: list.clientHeight };
  const nodes = /** @type {HTMLElement[]} */ ([...list.children]);
  if (!box.width || !nodes.length) return;
  const em = parseFloat(getComputedStyle(list).fontSize);
  const mostLines = box.width < NARROW_PIXELS || box.height < NARROW_PIXELS / 2 ? MOST_LINES.narrow : MOST_LINES.wide;
  /** @param {HTMLElement} node @param {number} width */
  const lines = ({ dataset }, width) => Math.min(mostLines, Math.ceil((Number(dataset.letters ?? 0) * LETTER * em) / width));
  const items = nodes.map((node) => {
    const fixed = (list.matches(".bare") ? 0 : EDGE_PRINT) + ("strip" in node.dataset ? STRIP : 0);
    return { ratio: Number(node.dataset.ratio), below: (/** @type {number} */ width) => em * (fixed + CAPTION_LINE * lines(node, width)) };
  });
  arrange(items, box, GAP * em).forEach(({ x, y, width, height }, index) => {
    const { style } = nodes[index];
    for (const [name, pixels] of Object.entries({ x, y, width, height })) style.setProperty(`--${name}`, `${pixels.toFixed(1)}px`);
    style.setProperty("--lines", String(lines(nodes[index], width)));
  });
}
