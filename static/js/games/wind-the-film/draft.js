// The move that a player is putting together. It lasts for one turn, and nothing is sent until they commit it.

let draft = {};

export function draftOf(table) {
  const { turn } = table.snapshot;
  if (draft.turn !== turn) draft = { turn, take: null, wind: null, lifted: null };
  draft.isOpen = table.isMyMove && !table.pendingMove;
  return draft;
}

export function amend(table, changes) {
  Object.assign(draft, changes);
  table.redraw();
}

/** The hand as the draft's wind would leave it. */
export function woundHand(view, { wind }) {
  const hand = [...view.hand];
  if (wind) hand.splice(wind[1], 0, ...hand.splice(wind[0], 1));
  return hand;
}

/** The cards that would leave the back of the hand, in order, each with `is_face_up`. */
export function forecast(view, draft) {
  if (!view.forecasts.length) return [];
  if (view.phase === "take") return view.forecasts[0].slice(0, draft.take?.count ?? 0);
  const leaving = woundHand(view, draft).reverse();
  return view.forecasts.find((laid) => laid.every(({ card }, order) => card === leaving[order]));
}
