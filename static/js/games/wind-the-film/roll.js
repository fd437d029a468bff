// The hand, as a roll of negatives from its front to its back.

import { h } from "../dom.js";
import { fill } from "../words.js";
import { forecast, woundHand } from "./draft.js";
import { cardName, frame } from "./frames.js";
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
    return h("li", { class: laid && (laid.is_face_up ? "leaving" : "leaving spoilt") },
      h("span.end.edge", {}, place === 0 && gettext("Front ▸"), place === hand.length - 1 && gettext("Back ▸")),
      h("button.spot", {
        type: "button",
        disabled: !mayWind,
        class: draft.wind?.[1] === place && "wound",
        "data-place": place,
        "aria-pressed": String(draft.lifted === card),
        "aria-label": laid ? fill(gettext("%(name)s, will lie %(fate)s"), { name, fate }) : name,
        ...(mayWind && windingControls(table, draft, card, place)),
      }, frame(table, card, { "data-flies": card })),
      h("span.fate", { "aria-hidden": "true" }, fate),
    );
  }

  return h("ol.negatives", { "aria-label": gettext("Your hand, from front to back"), "data-count": hand.length, "--count": hand.length }, hand.map(negative));
}
