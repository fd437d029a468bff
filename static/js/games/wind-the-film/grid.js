// The cards on offer. Choosing one chooses all from the row's end up to it.

import { h } from "../dom.js";
import { fill } from "../words.js";
import { amend } from "./draft.js";
import { back, cardName, forLooking, frame, shapeOf } from "./frames.js";

const MOST_TAKEN = 3;
const COLUMNS = 4;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export function grid(table, draft) {
  const { view } = table.snapshot;
  const chosen = draft.take ? reached(view, draft.take) : [];
  const mayTake = draft.isOpen && view.phase === "take";

  function spot(place, row, column) {
    if (!place) return h("span.spot.gone", {});
    const order = row === draft.take?.row ? chosen.indexOf(column) + 1 : 0;
    const forTaking = {
      disabled: !mayTake,
      tabindex: draft.take && !order && -1, // so that Tab leads from a choice to the button that takes it
      "aria-pressed": String(order > 0),
      onclick: () => amend(table, { take: nextTake(view, draft.take, row, column) }),
    };
    const use = place.card && !(table.isMyMove && view.phase === "take") ? forLooking(table, place.card) : forTaking;
    return h("button.spot", { type: "button", "aria-label": placeName(table, place), ...use },
      place.card ? frame(table, place.card, { "data-flies": place.card }) : back(table, place, { "data-flies": `${row},${column}` }),
      order > 0 && h("span.order", {}, order),
    );
  }

  return h("div.offer", { role: "group", "aria-label": gettext("The grid"), "--rows": view.grid.length, onkeydown: moveFocus },
    view.grid.map((places, row) =>
      h("div", { role: "group", "aria-label": fill(gettext("Row %(row)s"), { row: row + 1 }) }, places.map((place, column) => spot(place, row, column)))),
  );
}

/** The arrows go to the next card that way. Up and down, that is the nearest one of the next row that has any. */
function moveFocus(event) {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  const [down, across] = ARROWS[event.key];
  const cards = [...event.currentTarget.children].flatMap((row, y) => [...row.children].map((node, x) => ({ node, x, y }))).filter(({ node }) => node.matches(":enabled"));
  const from = cards.find(({ node }) => node === event.target);
  const ahead = cards.filter(({ x, y }) => (down ? (y - from.y) * down > 0 : y === from.y && (x - from.x) * across > 0));
  const distance = ({ x, y }) => Math.abs(y - from.y) * COLUMNS + Math.abs(x - from.x);
  ahead.sort((one, other) => distance(one) - distance(other))[0]?.node.focus();
}

/** The take that reaches the same card from the row's other end, if there is one and it differs. */
export function fromOtherEnd(view, take) {
  return takesReaching(view, take.row, reached(view, take).at(-1)).find(({ side, count }) => side !== take.side && count + take.count > 2);
}

function columnsFrom(view, row, side) {
  const columns = [...view.grid[row].keys()].filter((column) => view.grid[row][column]);
  return side === "left" ? columns : columns.reverse();
}

const reached = (view, { row, side, count }) => columnsFrom(view, row, side).slice(0, count);

/** The shorter first. */
function takesReaching(view, row, column) {
  const takes = ["left", "right"].map((side) => ({ row, side, count: columnsFrom(view, row, side).indexOf(column) + 1 }));
  return takes.filter(({ count }) => count <= MOST_TAKEN).sort((one, other) => one.count - other.count);
}

/** A choice grows or shrinks from the end at which it began, and choosing its last card again clears it. */
function nextTake(view, present, row, column) {
  const takes = takesReaching(view, row, column);
  const sameEnd = present?.row === row && takes.find(({ side }) => side === present.side);
  if (!sameEnd) return takes[0];
  return sameEnd.count === present.count ? null : sameEnd;
}

function placeName(table, { card, colour, half }) {
  if (card) return cardName(table, card);
  const { name } = shapeOf(table, colour);
  return half ? fill(gettext("%(name)s, face down, %(from)s to %(to)s"), { name, from: half[0], to: half[1] }) : fill(gettext("%(name)s, face down"), { name });
}
