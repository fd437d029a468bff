// A card as the deck prints it: the picture in a black rebate, with its film and number as the edge print.

import { zoom } from "../lightbox.js";
import { h } from "./dom.js";
import { fill } from "./words.js";

/** @import { Drawing, Face, Shape } from "./types.js" */

/** @param {Face} face */
export const nameOf = (face) => face.title || fill(gettext("Card %(number)s"), face);

/** @param {Face} face @param {string} size */
const sized = (face, size) => face.url.replace(/medium(?=\.webp$)/, size);
/** @param {Face} face */
const caption = (face) => [nameOf(face), face.photographer, face.films].join(" · ");

/** @param {Face} face */
export function described(face) {
  return [fill(gettext("%(name)s, by %(photographer)s"), { ...face, name: nameOf(face) }), face.description].filter(Boolean).join(". ");
}

/** @param {Face} face */
export const picture = (face, size = "medium") => h("img", { key: face.url, src: sized(face, size), alt: described(face), draggable: "false", "--ratio": face.ratio });

/** @param {Face} face @param {object} props @param {Drawing[]} children */
export const zoomLink = (face, props, ...children) => h("a", { href: sized(face, "large"), "data-zoom": caption(face), ...props }, children);

/** @param {Face} face */
export const enlarge = (face) => zoom(sized(face, "large"), caption(face));

/**
 * `control` is an input that covers the card. Without one, the card opens full screen.
 * @param {Face} face
 * @param {{control?: Drawing, size?: string, sentence?: string, note?: string}} [options] a `note` adds to the control's name
 */
export function card(face, { control, size, sentence, note } = {}) {
  const printed = h("span.card", {}, picture(face, size), h("span.edge-print", {}, h("span", {}, face.films), h("span.by", {}, face.photographer), h("span", {}, face.number)));
  const zoomed = sentence ? { "data-zoom": `“${sentence}” ${caption(face)}` } : {};
  if (!control) return zoomLink(face, { class: "paper", ...zoomed }, printed);
  const label = fill(gettext("Enlarge %(name)s"), { name: nameOf(face) });
  return [h("label.paper", {}, control, printed, h("span.visually-hidden", {}, note, " ", sentence)), zoomLink(face, { class: "loupe", "aria-label": label, ...zoomed })];
}

/** @param {object} [props] */
export const cardBack = (props) => h("span.card-back", props);

/** @param {Pick<Shape, "points">} shape @param {object} [props] */
export const shapeIcon = ({ points }, props) => h("svg.shape", { viewBox: "0 0 100 100", "aria-hidden": "true", ...props }, h("polygon", { points }));
