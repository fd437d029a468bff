// A card as a frame of film. Its colour always comes with that colour's shape, and is called by the shape's name.

import { cardBack, enlarge, picture, shapeIcon } from "../cards.js";
import { h } from "../dom.js";

const COLOURS = "ABCDEFG";

export const colourOf = (card) => card[0];
export const numberOf = (card) => card.slice(1);
export const shapeOf = (table, colour) => table.settings.shapes[COLOURS.indexOf(colour)];
export const cardName = (table, card) => `${shapeOf(table, colourOf(card)).name} ${numberOf(card)}`;

/** The coloured edge under a picture. */
export const edge = (table, colour, text) => h("span.tag", {}, shapeIcon(shapeOf(table, colour)), h("b", {}, text));

export function frame(table, card, props) {
  return h("span.negative", { key: card, "data-colour": colourOf(card), ...props },
    h("span.exposure", {}, picture(table.snapshot.faces[card], "small")),
    edge(table, colourOf(card), numberOf(card)),
  );
}

export function back(table, { colour, half }, props) {
  return h("span.negative.back", { key: colour, "data-colour": colour, ...props },
    h("span.exposure", {}, cardBack()),
    edge(table, colour, half ? half.join("–") : "?"),
  );
}

/** For a card's button while there is nothing to choose with it. On one's own move, Tab passes it by. */
export const forLooking = (table, card) => ({ class: "looked-at", tabindex: table.isMyMove && -1, "aria-haspopup": "dialog", onclick: () => enlarge(table.snapshot.faces[card]) });
