// The hand, as a roll of negatives from its front to its back.

import { h } from "../dom.js";
import { fill } from "../words.js";
import { forecast, woundHand } from "./draft.js";
import { cardName, forLooking, frame } from "./frames.js";
import { windingControls } from "./winding.js";

export function roll(table, draft) {
  const { view } = table.snapshot;
  const hand = woundHand(view, draft);
  const leaving = forecast(view, draft);
  const mayWind = draft.isOpen && view.due > 0;

  function negative(card, place) {
    const laid = leaving.find((each) => each.card === card);
    const fate = laid && (laid.is_face_up ? gettext("face up") : gettext("face down"));
    const name = cardName(table, card);
    const sentence = laid && (laid.is_face_up ? gettext("%(name)s, will lie face up") : gettext("%(name)s, will lie face down"));
    const forWinding = {
      disabled: !mayWind,
      class: draft.wind?.[1] === place && "wound",
      "aria-pressed": String(draft.lifted === card),
      ...(mayWind && windingControls(table, draft, card, place)),
    };
    return h("li", { class: laid && (laid.is_face_up ? "leaving" : "leaving spoilt") },
      fate ? h("span.fate", { "aria-hidden": "true" }, fate) : h("span.end.edge", {}, place === 0 && gettext("Front ▸"), place === hand.length - 1 && gettext("Back ▸")),
      h("button.spot", {
        type: "button",
        "data-place": place,
        "aria-label": laid ? fill(sentence, { name }) : name,
        ...(table.isMyMove && view.due > 0 ? forWinding : forLooking(table, card)),
      }, frame(table, card, { "data-flies": card })),
    );
  }

  return h("ol.negatives", { "aria-label": gettext("Your hand, from front to back"), "data-count": hand.length, "--count": hand.length }, hand.map(negative));
}
