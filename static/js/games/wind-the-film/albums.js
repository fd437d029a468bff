// Sets: at a glance under the hand, and picture by picture in each player's album.

import { zoomLink } from "../cards.js";
import { h } from "../dom.js";
import { fill } from "../words.js";
import { cardName, edge, frame, shapeOf } from "./frames.js";
import { inPoints, lastGain } from "./score.js";

const ARROWS = { 1: "↑", 0: "", "-1": "↓" };
const UNBROKEN_DASH = "\u2060–\u2060";

export function ownSets(table) {
  const { players, seat } = table.snapshot.view;

  function glance(set) {
    const shown = set.numbers.filter((number) => number > 0);
    return h("li", { "data-colour": set.colour, "data-set": set.colour, class: !shown.length && "unbegun" },
      h("span.visually-hidden", {}, described(table, set)),
      h("span", { "aria-hidden": "true" },
        edge(table, set.colour, shown.length > 0 && `${shown.at(-1)}${ARROWS[set.direction]}`),
        h("span.follows", {}, follows(set)),
        h("span.pips", {}, "▮".repeat(shown.length), set.points.big_shot > 0 && "★"),
      ),
    );
  }

  return h("div.own-sets", {},
    h("p.soft", { id: "own-sets" }, gettext("Your sets, and what can follow")),
    h("ul.glance", { "aria-labelledby": "own-sets" }, players[seat].sets.map(glance)),
    h("p.soft", { role: "status" }, lastGain(players[seat])),
  );
}

export function albums(table, linkProps) {
  const { players, seat: own } = table.snapshot.view;
  const seats = [...players.keys()].map((step) => (step + (own ?? 0)) % players.length);
  return h("div.albums", { role: "group", tabindex: 0, "aria-label": gettext("The albums") }, seats.map((seat) => album(table, seat, linkProps)));
}

function album(table, seat, linkProps) {
  const { players, seat: own } = table.snapshot.view;
  const begun = players[seat].sets.filter((set) => set.cards.length);
  const fresh = players[seat].last_laid.map(({ card }) => card);
  const item = (set) => h("li", { key: set.colour, "data-colour": set.colour },
    pictures(table, set, fresh, linkProps),
    h("span.visually-hidden", {}, described(table, set)),
    h("span.follows", { "aria-hidden": "true" }, `${ARROWS[set.direction]} ${follows(set)}`, set.points.big_shot > 0 && [" ", bigShot()]),
  );
  return h("section.album", { key: seat },
    h("div.row.spread", {},
      h("h2", {}, seat === own ? gettext("Your album") : fill(gettext("%(name)s’s album"), { name: table.name(seat) })),
      h("p.small", {}, inPoints(players[seat].score)),
    ),
    begun.length ? h("ul", {}, begun.map(item)) : h("p.soft.small", {}, gettext("No pictures yet")),
    seat !== own && begun.length > 0 && h("p.soft.gain", {}, lastGain(players[seat])),
  );
}

export const bigShot = () => h("span.badge.lit", {}, gettext("★ big shot"));

export function pictures(table, set, fresh = [], linkProps = {}) {
  return h("span.pictures", {}, set.cards.map(({ card, is_face_up: isFaceUp }) => {
    const name = cardName(table, card);
    const props = { key: card, class: !isFaceUp && "spoilt", "aria-label": isFaceUp ? name : fill(gettext("%(name)s, face down"), { name }), ...linkProps };
    return zoomLink(table.snapshot.faces[card], props, frame(table, card, { class: fresh.includes(card) && "fresh" }));
  }));
}

/** What can follow, as runs: "4–6, 8–10". */
function follows({ cards, can_follow: numbers }) {
  if (!cards.length) return gettext("any");
  const starts = numbers.filter((number) => !numbers.includes(number - 1));
  const ends = numbers.filter((number) => !numbers.includes(number + 1));
  return starts.map((start, run) => (start === ends[run] ? start : `${start}${UNBROKEN_DASH}${ends[run]}`)).join(", ") || gettext("none");
}

function described(table, set) {
  const way = { 1: gettext("going up"), 0: gettext("up or down"), "-1": gettext("going down") }[set.direction];
  const words = fill(gettext("%(name)s, %(way)s. Can follow: %(numbers)s."), { name: shapeOf(table, set.colour).name, way, numbers: follows(set) });
  return set.points.big_shot ? `${words} ${gettext("Big shot.")}` : words;
}
