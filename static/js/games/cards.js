// A card's face, for any game. `face` is what the snapshot says is printed on it.

import { zoom } from "../lightbox.js";
import { h } from "./dom.js";
import { fill } from "./words.js";

const LONGEST_ROW = 4;
const SPACE = 0.08; // between prints, in sides of a square one

export const nameOf = (face) => face.title || fill(gettext("Card %(number)s"), face);

const sized = (face, size) => face.url.replace(/medium(?=\.webp$)/, size);
const caption = (face) => [nameOf(face), face.photographer, face.films].join(" · ");
const described = (face) => [fill(gettext("%(name)s, by %(photographer)s"), { ...face, name: nameOf(face) }), face.description].filter(Boolean).join(". ");

export const picture = (face, size = "medium") => h("img", { key: face.url, src: sized(face, size), alt: described(face), draggable: "false", "--ratio": face.ratio });

export const zoomLink = (face, props, ...children) => h("a", { href: sized(face, "large"), "data-zoom": caption(face), ...props }, children);

export const enlarge = (face) => zoom(sized(face, "large"), caption(face));

/** Prints in rows of about equal length, as large as the longest row allows. */
export function prints(items, props) {
  const rows = Math.max(1, Math.ceil(items.length / LONGEST_ROW));
  const inARow = Math.ceil(items.length / rows);
  const width = (some) => some.reduce((sum, item) => sum + item.props["--wide"] + SPACE, 0);
  const widths = Array.from({ length: rows }, (_, row) => width(items.slice(row * inARow, (row + 1) * inARow)));
  return h("ul.prints", { "--row": Math.max(...widths), "--all": width(items), "data-count": items.length, ...props }, items);
}

/**
 * A print on the light table. Landscape, upright and square ones all get the same area.
 * `control` is an input that covers the picture; without one, the picture opens full screen.
 */
export function print(face, { control, below, after, ...props } = {}) {
  const loupe = zoomLink(face, { class: "enlarge", "aria-label": fill(gettext("Enlarge %(name)s"), { name: nameOf(face) }) }, "⤢");
  return h("li.print", { key: face.number, "--wide": Math.sqrt(Math.min(Math.max(face.ratio, 0.5), 2.2)), ...props },
    control ? h("label.paper", {}, control, picture(face), below) : h("div.paper", {}, zoomLink(face, {}, picture(face)), below),
    h("div.index", {}, h("span.edge", {}, face.films), control && loupe),
    after,
  );
}

export const shapeIcon = (shape) => h("svg.shape", { viewBox: "0 0 100 100", "aria-hidden": "true" }, h("polygon", { points: shape.points }));
