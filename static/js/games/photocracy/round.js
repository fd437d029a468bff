// The moves of a round. Each is a native form, so arrows choose and Enter confirms.

import { print, prints, shapeIcon } from "../cards.js";
import { h, submitted } from "../dom.js";
import { fill, listed } from "../words.js";

let selection = { turn: null, values: [] };

const selected = (table) => (selection.turn === table.snapshot.turn ? selection.values : []);
const mayChoose = (table) => table.isMyMove && !table.pendingMove;

export const selectedCard = (table) => selected(table)[0];

/** An input for one of this turn's choices. */
export function choice(table, value, type = "radio") {
  const onchange = ({ target }) => {
    const others = type === "radio" ? [] : selected(table).filter((other) => other !== value);
    selection = { turn: table.snapshot.turn, values: target.checked ? [...others, value] : others };
    table.redraw();
  };
  return table.isMyMove && h("input", { type, name: "choice", checked: selected(table).includes(value), disabled: !mayChoose(table), onchange });
}

/** The choices, and under them the button that makes the move. */
export function moveForm(table, { label, choices, action, needs = 1, move, help }) {
  const values = selected(table);
  const isReady = mayChoose(table) && values.length === needs;
  return h("form.stack", { key: table.snapshot.turn, onsubmit: submitted(() => isReady && table.move(move(values))) },
    h("fieldset", { "aria-label": label }, choices),
    table.isMyMove && h("div.action-bar", {},
      h("p.soft.small", { role: "status" }, table.pendingMove ? gettext("Sending your move…") : help),
      h("button.button.primary", { disabled: !isReady }, action),
    ),
  );
}

export const strip = (shape, ...more) => h("span.strip", {}, shapeIcon(shape), h("span", {}, shape.name), more);

export const shapeAt = (table, place) => table.settings.shapes[table.snapshot.view.shapes[place]];

export const waitingFor = (table) => fill(gettext("Waiting for %(names)s"), { names: listed(table.snapshot.to_move.map(table.name)) });

export function shapes(table) {
  const needs = table.snapshot.seats.length - 1;
  if (!table.isMyMove) {
    return {
      heading: fill(gettext("%(name)s, the first storyteller, is choosing the shapes"), { name: table.name(0) }),
      board: h("ul.shapes", {}, table.settings.shapes.map((shape) => h("li", {}, strip(shape)))),
    };
  }
  // Any shapes will do, so the first ones are ready to be confirmed.
  if (selection.turn !== table.snapshot.turn) selection = { turn: table.snapshot.turn, values: [...Array(needs).keys()] };
  return {
    heading: fill(ngettext("You are the first storyteller. Choose %(needs)s shape", "You are the first storyteller. Choose %(needs)s shapes", needs), { needs }),
    board: h("div.stack", {},
      table.hint(gettext("Everybody votes with film strips of these shapes. Any will do: keep these, or swap some.")),
      moveForm(table, {
        label: gettext("The shapes"),
        choices: h("ul.shapes", {}, table.settings.shapes.map((shape, index) => h("li", {}, h("label.paper", {}, choice(table, index, "checkbox"), strip(shape))))),
        help: fill(gettext("%(count)s of %(needs)s chosen"), { count: selected(table).length, needs }),
        action: gettext("Use these shapes"),
        needs,
        move: (shapes) => ({ kind: "shapes", shapes }),
      }),
    ),
  };
}

export function handingIn(table) {
  const { view, faces } = table.snapshot;
  const isStoryteller = view.seat === view.storyteller;
  const toPlay = view.played
    ? gettext("Your card is in. Once all are, they are shuffled and everybody votes for one.")
    : gettext("Whoever first gets rid of their hand wins. Hand in the card that you think the others will pick.");
  const hand = view.hand.map((card) => print(faces[card], { control: choice(table, card) }));
  return {
    heading: table.isMyMove ? gettext("Which of your cards continues the story?") : waitingFor(table),
    board: h("div.stack", {},
      isStoryteller ? h("p.hint", {}, gettext("You are the storyteller, so you hand in no card and draw none this round.")) : table.hint(toPlay),
      view.seat === null ? lastFrame(table) : moveForm(table, {
        label: gettext("Your hand"),
        choices: hand.length || view.rounds ? prints(hand, { class: "hand" }) : faceDown(view),
        help: gettext("Nobody will see that it is yours, unless it wins."),
        action: gettext("Hand in this card"),
        move: ([card]) => ({ kind: "hand_in", card }),
      }),
    ),
  };
}

export function choosing(table) {
  const { view, faces } = table.snapshot;
  const isOnlyATieBreak = view.seat === view.storyteller && !view.storyteller_votes;
  const hint = isOnlyATieBreak
    ? gettext("A strip is your vote. As the storyteller you pick one too, but it only breaks a tie.")
    : gettext("A strip is your vote. Pick what most will pick, and you draw nothing. Your own card costs two if it loses.");
  const laidOut = view.shown.map((card, place) => {
    const marks = [card === view.played && gettext("your card"), card === view.vote && gettext("your strip")].filter(Boolean);
    const below = strip(shapeAt(table, place), marks.map((mark) => h("span.badge", {}, mark)));
    return print(faces[card], { control: choice(table, card), below, class: card === view.vote && "chosen" });
  });
  const place = view.shown.indexOf(selectedCard(table));
  return {
    heading: table.isMyMove ? gettext("Pick the strip of the card that should come next") : waitingFor(table),
    board: h("div.stack", {},
      table.hint(hint),
      moveForm(table, {
        label: gettext("The cards that are laid out"),
        choices: prints(laidOut, { class: "laid-out" }),
        help: place < 0 ? gettext("All the strips turn over together.") : strip(shapeAt(table, place)),
        action: gettext("Lay down this strip"),
        move: ([card]) => ({ kind: "choose", card }),
      }),
      view.hand.length > 0 && h("details", {}, h("summary", {}, gettext("Your hand")), prints(view.hand.map((card) => print(faces[card])), { class: "hand" })),
    ),
  };
}

function faceDown(view) {
  return h("div.stack", {},
    h("div.backs", { "aria-hidden": "true" }, Array.from({ length: view.hand_sizes[view.seat] }, () => h("span", {}))),
    h("p.soft", {}, gettext("Your cards stay face down until your round is over.")),
  );
}

/** While hands are busy, those who watch see the picture that is to be continued. */
function lastFrame(table) {
  const { view, faces } = table.snapshot;
  return prints([print(faces[view.storyline.at(-1)])]);
}
