// The cards that are laid out, each beside its strip. They come and turn over together, so that none shows its author.

import { card, described, shapeIcon } from "../cards.js";
import { h } from "../dom.js";
import { byShape, inSpread, spread } from "../spread.js";
import { choice } from "./choices.js";

/** @import { Drawing, Shape } from "../types.js" */
/** @import { Table } from "./types.js" */

/** The server forgets the sentences that lose, and the cards would shift under the countdown. */
let shownWith = { turn: -1, lines: /** @type {Table["lines"]} */ ({}) };

/** @param {Table} table @param {number} place */
export const shapeAt = (table, place) => table.settings.shapes[table.snapshot.view.shapes[place]];

/** @param {Shape} shape @param {Drawing[]} more */
export const strip = (shape, ...more) => h("span.strip", {}, shapeIcon(shape), h("span.shape-name", {}, shape.name), more);

/** @param {Table} table @param {number} turn in which the cards were laid out */
export function sentences(table, turn) {
  if (shownWith.turn !== turn) shownWith = { turn, lines: {} };
  if (table.settings.showsSentences && turn === table.snapshot.turn) Object.assign(shownWith.lines, table.lines);
  return shownWith.lines;
}

/** @param {string} name @param {{played: string | null, vote?: string | null}} own */
export const marks = (name, { played, vote }) => [name === played && h("b", {}, gettext("yours")), name === vote && h("span.visually-hidden", {}, gettext("your strip"))];

/**
 * @param {Table} table
 * @param {string[]} cards in the order of the shapes
 * @param {{turn: number, stripOf: (name: string, shape: Shape) => Drawing, classOf: (name: string) => unknown, isOpen?: boolean}} options
 */
export function laidOut(table, cards, { turn, stripOf, classOf, isOpen }) {
  const { faces, view } = table.snapshot;
  const lines = sentences(table, turn);
  const items = byShape(cards, faces).map((name) => {
    const shape = shapeAt(table, cards.indexOf(name));
    const note = name === view.played ? `${shape.name}, ${gettext("your card")}` : shape.name;
    const props = { key: name, "data-card": name, class: classOf(name), strip: stripOf(name, shape), caption: lines[name] };
    return inSpread(faces[name].ratio, props, card(faces[name], { control: isOpen && choice(table, name), sentence: lines[name], note }));
  });
  return spread(items, { class: isOpen && "laying" });
}

/** A phone that is only a hand holds the strips, and the cards are on the television. @param {Table} table */
export function stripsInHand(table) {
  const { view, faces } = table.snapshot;
  return h("ul.shapes", {}, view.shown.map((name, place) =>
    h("li", { key: name, class: name === view.vote && "chosen" },
      h("label.paper", {}, choice(table, name), strip(shapeAt(table, place), marks(name, view), h("span.visually-hidden", {}, described(faces[name])))))));
}
