// The moves of a round.

import { card, cardBack } from "../cards.js";
import { button, h } from "../dom.js";
import { waitingFor } from "../seats.js";
import { byShape, inSpread, spread } from "../spread.js";
import { fill } from "../words.js";
import { laidOut, marks, sentences, shapeAt, strip, stripsInHand } from "./candidates.js";
import { choice, choices, moveForm, selected, suggest } from "./choices.js";
import { draftOf, lineField, lineForm } from "./lines.js";
import { spotlight } from "./storyline.js";

/** @import { Scene } from "../types.js" */
/** @import { Table } from "./types.js" */

/** @type {Map<string, number>} the turn in which each card of the hand was first shown */
let heldSince = new Map();
/** @type {"unasked" | "asked" | "answered"} */
let opening = "unasked";

/** @param {Table} table @returns {Scene} */
export function shapes(table) {
  const needs = table.snapshot.seats.length - 1;
  if (table.isMyMove) suggest(table, [...Array(needs).keys()]); // any will do
  const strips = table.settings.shapes.map((shape, index) => h("li", {}, h("label.paper", {}, choice(table, index, "checkbox"), strip(shape))));
  return {
    heading: table.isMyMove
      ? fill(ngettext("You tell first. Choose %(needs)s shape", "You tell first. Choose %(needs)s shapes", needs), { needs })
      : fill(gettext("%(name)s, the first storyteller, is choosing the shapes"), { name: table.name(0) }),
    hint: gettext("Everybody votes with film strips of these shapes. Any will do."),
    board: choices(gettext("The shapes"), h("ul.shapes", {}, strips)),
    actions: moveForm(table, {
      help: fill(gettext("%(count)s of %(needs)s chosen"), { count: selected(table).length, needs }),
      action: gettext("Use these shapes"),
      needs,
      commit: (shapes) => table.move({ kind: "shapes", shapes }),
    }),
  };
}

/** @param {Table} table @returns {Scene} */
export function handingIn(table) {
  const { view } = table.snapshot;
  if (view.seat === null) return { heading: waitingFor(table), board: toBeContinued(table) };
  if (view.seat === 0 && !view.rounds) {
    if (opening === "unasked") opening = "asked";
    return firstStoryteller(table);
  }
  const draft = `turn ${table.snapshot.turn}`;
  const isShown = table.settings.showsSentences && !table.snapshot.seats.some((seat) => seat.is_bot);
  const hints = {
    storyteller: gettext("As the storyteller you hand in no card, and draw none."),
    played: gettext("Your card is in. Once all are, they are shuffled and laid out."),
    choosing: isShown ? gettext("First empty hand wins. All will see your sentence.") : gettext("First empty hand wins. A winning sentence is read out."),
  };
  const isStoryteller = view.seat === view.storyteller;
  return {
    heading: table.isMyMove ? gettext("Which of your cards continues the story?") : isStoryteller ? `${gettext("You are the storyteller.")} ${waitingFor(table)}` : waitingFor(table),
    hint: isStoryteller ? hints.storyteller : view.played ? hints.played : hints.choosing,
    board: choices(gettext("Your hand"), hand(table)),
    actions: moveForm(table, {
      field: lineField(table, draft, gettext("A sentence to go with your card"), isShown ? gettext("A sentence, for all to see") : gettext("A sentence, if you like")),
      action: gettext("Hand in"),
      commit: ([card]) => table.move({ kind: "hand_in", card }, { sentence: draftOf(draft) }),
    }),
  };
}

/** @param {Table} table */
function hand(table) {
  const { view, faces, turn } = table.snapshot;
  heldSince = new Map(view.hand.map((name) => [name, heldSince.get(name) ?? turn]));
  return spread(byShape(view.hand, faces).map((name, order) =>
    inSpread(faces[name].ratio, { key: name, class: heldSince.get(name) === turn && "dealt", "--order": order }, card(faces[name], { control: choice(table, name) }))));
}

/** The picture to be continued, and the cards that are in: face down, and in no seat's order. @param {Table} table */
function toBeContinued(table) {
  const { view } = table.snapshot;
  const due = view.hand_sizes.length - 1;
  const count = view.phase === "hand_in" ? due - view.to_move.length : due;
  const label = fill(gettext("%(count)s of %(due)s cards are in"), { count, due });
  const places = Array.from({ length: due }, (_, place) => h("span", {}, place < count && cardBack()));
  return spotlight(table, view.storyline[view.storyline.length - 1], h("div.handed-in", { role: "img", "aria-label": label }, places));
}

/** Their own cards stay face down for this round, so they have the opening picture to themselves. @param {Table} table @returns {Scene} */
function firstStoryteller(table) {
  const [first] = table.snapshot.view.storyline;
  const board = toBeContinued(table);
  if (opening === "answered" || table.lines[first]) return { heading: waitingFor(table), hint: gettext("Your cards stay face down until your round is over."), board };
  const onSaved = () => (opening = "answered");
  const skip = button(gettext("Skip"), () => (onSaved(), table.redraw()), { class: "quiet" });
  return {
    heading: gettext("Open the story with a line"),
    hint: gettext("You are the first storyteller. The others look for what comes next."),
    board,
    actions: lineForm(table, first, { label: gettext("The opening line"), placeholder: gettext("Once upon a time…"), action: gettext("Tell"), onSaved, more: skip }),
  };
}

/** Bots hand in at once, and people may do so in mid-sentence. Only a clock cuts the opening short. @param {Table} table */
function isStillOpening(table) {
  const { view: { rounds, storyline: [first] }, seats } = table.snapshot;
  if (opening !== "asked" || rounds || table.lines[first] || table.hasLiveClock || !table.isMyMove) return false;
  return Boolean(draftOf(first)) || seats.every((seat) => seat.is_bot || seat === table.seat);
}

/** @param {Table} table @returns {Scene} */
export function choosing(table) {
  if (isStillOpening(table)) return firstStoryteller(table);
  const { view, turn } = table.snapshot;
  const picked = String(selected(table)[0]);
  const cards = table.isHandOnly ? stripsInHand(table) : laidOut(table, view.shown, {
    turn,
    isOpen: true,
    stripOf: (name, shape) => strip(shape, marks(name, view)),
    classOf: (name) => name === view.vote && "chosen",
  });
  const lines = sentences(table, turn);
  const help = view.shown.includes(picked) ? strip(shapeAt(table, view.shown.indexOf(picked))) : gettext("All the strips turn over together.");
  return {
    heading: table.isMyMove ? gettext("Pick the strip of the card that comes next") : waitingFor(table),
    hint: view.seat === view.storyteller && !view.storyteller_votes
      ? gettext("As the storyteller you pick one too, but it only breaks a tie.")
      : gettext("Pick what most will pick. Your own card costs two if it loses."),
    board: choices(gettext("The cards that are laid out"), cards),
    actions: moveForm(table, {
      help: view.shown.some((name) => lines[name]) ? h("span.quoting", {}, lines[picked] ? h("q", {}, lines[picked]) : help) : help,
      action: gettext("Lay it down"),
      commit: ([card]) => table.move({ kind: "choose", card }),
    }),
  };
}
