// Photocracy's board.

import { cardBack, shapeIcon } from "../cards.js";
import { button, h } from "../dom.js";
import { openPanel } from "../panels.js";
import { fill } from "../words.js";
import { shapeAt } from "./candidates.js";
import { selected } from "./choices.js";
import { handsLaidOpen, over, picking } from "./ending.js";
import { handAndBill } from "./expenses.js";
import { revealStep, skipToResult } from "./reveal-timing.js";
import { reveal } from "./reveal.js";
import { choosing, handingIn, shapes } from "./round.js";
import { film, storySoFar } from "./storyline.js";

/** @import { Scene } from "../types.js" */
/** @import { Reveal, Stage, Table } from "./types.js" */

const PHASES = { shapes, hand_in: handingIn, choose: choosing, pick: picking, over };
const SPEECH_BUBBLE = { points: "4,10 96,10 96,72 48,72 20,96 24,72 4,72" };

/** @param {Table} table @returns {Scene} */
export function show(table) {
  const { view } = table.snapshot;
  const step = revealStep(table);
  if (step && view.reveal) return lookingBack(table, view.reveal, step);
  const isOn = !view.standings.length;
  const tried = view.phase === "choose" ? view.vote : view.played;
  return {
    ...PHASES[view.phase](table),
    above: view.phase !== "over" && film(table, view.storyline, tried ?? /** @type {string | undefined} */ (selected(table)[0])),
    story: () => storySoFar(table, view.storyline),
    aside: aside(table),
    noteOn: (seat) => [held(view.hand_sizes[seat]), isOn && seat === view.storyteller && storytellerMark()],
  };
}

/** Until the round is told, nothing else on the page may spoil it. @param {Table} table @param {Reveal} round @param {{stage: Stage, count?: number}} step @returns {Scene} */
function lookingBack(table, round, step) {
  const { view } = table.snapshot;
  const isTold = step.stage === "told";
  const cards = round.winner && !isTold ? view.storyline.slice(0, -1) : view.storyline;

  /** @param {number} seat */
  function noteOn(seat) {
    // A hand is as that round left it, although a card may have been handed in since.
    const hasHandedIn = seat !== view.storyteller && (view.phase === "choose" || (view.phase === "hand_in" && !view.to_move.includes(seat)));
    const [drawn, vote] = [round.drawn[seat], step.stage !== "countdown" && round.strips[seat]];
    return [
      vote && shapeIcon(shapeAt(table, round.shown.indexOf(vote)), { class: "turning" }),
      isTold && drawn > 0 ? drew(drawn) : held(view.hand_sizes[seat] + Number(hasHandedIn) - drawn),
      !vote && seat === round.storyteller && storytellerMark(),
    ];
  }

  return { ...reveal(table, round, step), above: film(table, cards), story: () => storySoFar(table, cards), aside: isTold && aside(table), noteOn, isLookingBack: true };
}

/** @param {string} sign @param {string} words @param {object} [props] */
const counted = (sign, words, props) => h("span.held", props, cardBack(), h("span", { "aria-hidden": "true" }, sign), h("span.visually-hidden", {}, words));
/** @param {number} count */
const held = (count) => counted(String(count), fill(ngettext("%(count)s card", "%(count)s cards", count), { count }));
/** @param {number} drawn */
const drew = (drawn) => counted(`+${drawn}`, fill(gettext("drew %(drawn)s"), { drawn }), { key: "drew", class: "drew" });

const storytellerMark = () => h("b.storyteller", {}, shapeIcon(SPEECH_BUBBLE), h("span.more", {}, gettext("storyteller")));

/** @param {Table} table */
function aside(table) {
  const { view } = table.snapshot;
  const facts = { round: view.rounds + (view.standings.length ? 0 : 1), pile: view.pile_size };
  const again = () => (openPanel(null), skipToResult(table));
  const expenses = view.hand.length > 0 && h("details", { open: true },
    h("summary", {}, gettext("Your hand and expenses")),
    handAndBill(table, view),
    h("p.help", {}, gettext("The price of one roll of each film in your hand. Nobody pays it: lower expenses rank higher at the end.")),
  );
  return h("div.stack.tight", {},
    h("p.soft", {}, fill(ngettext("Round %(round)s · %(pile)s card in the pile", "Round %(round)s · %(pile)s cards in the pile", facts.pile), facts)),
    view.reveal && button(gettext("See the last round again"), again),
    view.standings.length ? handsLaidOpen(table) : expenses,
  );
}
