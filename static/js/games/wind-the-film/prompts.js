// What the table asks of a player, and the button that commits their answer.

import { button, h } from "../dom.js";
import { fill, listed } from "../words.js";
import { amend, forecast } from "./draft.js";
import { cardName } from "./frames.js";
import { fromOtherEnd } from "./grid.js";

export function heading(table) {
  const { phase, due, to_move: [seat] } = table.snapshot.view;
  if (!table.isMyMove) return fill(phase === "take" ? gettext("%(name)s is taking cards") : gettext("%(name)s is winding the film"), { name: table.name(seat) });
  if (phase === "take") return gettext("Take one to three cards");
  return fill(ngettext("Wind the film, then play %(due)s card", "Wind the film, then play %(due)s cards", due), { due });
}

export function hint(table) {
  const { phase } = table.snapshot.view;
  if (!table.isMyMove) return gettext("A set of one colour runs up or down, in steps of at most 3. A card that does not fit costs 2.");
  if (phase === "take") return gettext("Take from either end of a row. As many leave your hand.");
  return gettext("The marked cards go to your sets. First you may move one card forward: drag it, or tap it and its new place.");
}

export function actionBar(table, draft) {
  if (!table.isMyMove) return null;
  const [words, ...buttons] = table.snapshot.view.phase === "take" ? taking(table, draft) : playing(table, draft);
  return h("div.move", {}, h("p", { role: "status" }, draft.isOpen ? words : gettext("Sending your move…")), buttons);
}

function taking(table, { take, isOpen }) {
  const other = take && fromOtherEnd(table.snapshot.view, take);
  const label = take ? fill(ngettext("Take %(count)s card", "Take %(count)s cards", take.count), take) : gettext("Take cards");
  return [
    take ? gettext("They cannot be put back.") : gettext("Choose cards in the grid."),
    other && button(gettext("Other end"), () => amend(table, { take: other }), { disabled: !isOpen }),
    commit(table, label, isOpen && take, { kind: "take", ...take }),
  ];
}

function playing(table, draft) {
  const { view } = table.snapshot;
  const owesWind = view.must_wind && !draft.wind;
  const label = fill(ngettext("Play %(due)s card", "Play %(due)s cards", view.due), view);
  return [
    owesWind && !draft.lifted ? gettext("Winding is compulsory at this table.") : prospect(table, draft),
    draft.wind && button(gettext("Unwind"), () => amend(table, { wind: null, lifted: null }), { disabled: !draft.isOpen }),
    commit(table, label, draft.isOpen && !owesWind, { kind: "play", wind: draft.wind }),
  ];
}

function prospect(table, draft) {
  if (draft.lifted && !draft.wind) return gettext("Now choose a place nearer the front.");
  const spoilt = forecast(table.snapshot.view, draft).filter((laid) => !laid.is_face_up).map(({ card }) => cardName(table, card));
  if (!spoilt.length) return gettext("Every marked card fits its set.");
  return fill(ngettext("%(cards)s does not fit, and will cost 2.", "%(cards)s do not fit, and will cost 2 each.", spoilt.length), { cards: listed(spoilt) });
}

/** Taking and playing share a place, so neither a double click nor a second Enter may commit both. */
function commit(table, label, isReady, move) {
  return button(label, (event) => event.detail < 2 && table.move(move), { key: table.snapshot.turn, class: "primary", disabled: !isReady });
}
