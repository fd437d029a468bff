// Three ways to wind a card forward: drag it, tap it and then its new place, or press the arrow keys on it.

import { amend } from "./draft.js";

const DRAG_PIXELS = 8;
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -Infinity, End: Infinity };

let hasDragged = false;

const spotAt = (place) => document.querySelector(`.negatives [data-place="${place}"]`);

export function windingControls(table, draft, card, place) {
  /** Only one card is wound in a turn, so this replaces any other wind. No card goes behind where it was. */
  function wind(wound, to, lifted = null) {
    const from = table.snapshot.view.hand.indexOf(wound);
    const target = Math.min(Math.max(to, 0), from);
    amend(table, { wind: target < from ? [from, target] : null, lifted });
    return target;
  }

  return {
    onclick(event) {
      if (hasDragged && event.detail) return; // the click that ends a drag
      const { lifted } = draft;
      const { hand } = table.snapshot.view;
      if (lifted !== card && place < hand.indexOf(lifted)) wind(lifted, place);
      else amend(table, { lifted: card === lifted || card === hand[0] ? null : card });
    },
    onkeydown(event) {
      if (event.key === "Escape") amend(table, { wind: null, lifted: null });
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      spotAt(wind(card, place + STEPS[event.key])).focus();
    },
    onpointerdown: (event) => follow(event, (to) => wind(card, to, card), () => amend(table, { lifted: null })),
  };
}

/** Follow a pointer over the roll until it is let go. The frames change under it, so the document listens. */
function follow(start, onPlace, onDrop) {
  const listening = new AbortController();
  const on = (type, listener) => document.addEventListener(type, listener, { signal: listening.signal });
  let last = null;
  hasDragged = false;
  on("pointermove", ({ clientX: x, clientY: y }) => {
    hasDragged ||= Math.hypot(x - start.clientX, y - start.clientY) > DRAG_PIXELS;
    const spot = document.elementFromPoint(x, y)?.closest(".negatives li")?.querySelector(".spot:enabled");
    if (hasDragged && spot && spot.dataset.place !== last) onPlace(Number((last = spot.dataset.place)));
  });
  for (const type of ["pointerup", "pointercancel"]) on(type, () => (listening.abort(), hasDragged && onDrop()));
}
