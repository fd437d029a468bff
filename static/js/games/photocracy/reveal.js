// The count, the strips turning over, and the winning card joining the film.

import { card, shapeIcon } from "../cards.js";
import { button, h } from "../dom.js";
import { wantsStillness } from "../preferences.js";
import { byShape, inSpread, spread } from "../spread.js";
import { fill } from "../words.js";
import { laidOut, marks, shapeAt, strip } from "./candidates.js";
import { choices } from "./choices.js";
import { moveOn, skipToResult } from "./reveal-timing.js";
import { spotlight, writeLine } from "./storyline.js";

/** @import { Scene, Shape } from "../types.js" */
/** @import { Reveal, Stage, Table } from "./types.js" */

const GROWING = { duration: 550, easing: "ease-in-out" };
/** @type {KeyframeAnimationOptions} */
const JOINING = { duration: 700, delay: 900, easing: "ease-in-out", fill: "backwards" };

/** @param {Table} table @param {Reveal} round @param {{stage: Stage, count?: number}} step @returns {Scene} */
export function reveal(table, round, { stage, count }) {
  const headings = {
    countdown: fill(gettext("%(name)s counts down"), { name: table.name(round.storyteller) }),
    strips: gettext("The strips turn over"),
    told: verdict(table, round),
  };
  const counting = count && h("p.countdown", { key: count, "aria-hidden": "true" }, count);
  const isTold = stage === "told";
  const scene = { heading: headings[stage], actions: table.seat && actions(table, round, isTold) };
  if (table.isHandOnly) return { ...scene, board: h("div.choices", {}, counting || h("p.aside", {}, isTold ? whyIDraw(table, round) : gettext("Look at the TV."))) };
  if (isTold && round.winner) return { ...scene, board: winnerAndRest(table, round, round.winner), onceDrawn: takeOff(round.winner) };
  const cards = laidOut(table, round.shown, {
    turn: round.turn,
    stripOf: (name, shape) => (count ? strip(shape, marks(name, round)) : turned(table, round, name, shape)),
    classOf: (name) => !count && (name === round.winner ? "won" : "lost"),
  });
  return { ...scene, board: choices(gettext("The cards that are laid out"), cards, counting) };
}

/** @param {Table} table @param {Reveal} round @param {boolean} isTold */
function actions(table, round, isTold) {
  const { view } = table.snapshot;
  const onward = view.standings.length ? gettext("See the result") : gettext("Next round");
  const { winner } = round;
  const mayAddLine = isTold && winner && round.owner === view.seat && !table.lines[winner];
  // One button skips and then moves on, so a double click must not do both.
  const act = (/** @type {MouseEvent} */ { detail: clicks }) => clicks < 2 && (isTold ? moveOn : skipToResult)(table);
  return h("div.move", {},
    h("p", { role: "status" }, isTold && [h("span.visually-hidden", {}, winner && table.lines[winner], " "), !table.isHandOnly && whyIDraw(table, round)]),
    mayAddLine && button(gettext("Add a line"), () => writeLine(table, winner)),
    button(isTold ? onward : gettext("Skip the count"), act, { class: isTold ? "primary" : "quiet" }),
  );
}

/** @param {Table} table @param {Reveal} round @param {string} winner */
function winnerAndRest(table, round, winner) {
  const { faces } = table.snapshot;
  /** @param {string} name */
  const stripsFor = (name) => turned(table, round, name, shapeAt(table, round.shown.indexOf(name)));
  const rest = byShape(round.shown.filter((name) => name !== winner), faces).map((name) =>
    inSpread(faces[name].ratio, { key: name, class: "lost", strip: stripsFor(name) }, card(faces[name])));
  return spotlight(table, winner, spread(rest, { class: "bare", "aria-label": gettext("The other cards") }), stripsFor(winner));
}

/** @param {Table} table @param {Reveal} round @param {string} name @param {Shape} shape */
function turned(table, { strips, storyteller }, name, shape) {
  const voters = [...strips.keys()].filter((seat) => strips[seat] === name);
  /** @param {number} seat */
  const named = (seat) => (seat === storyteller ? fill(gettext("Storyteller %(name)s"), { name: table.name(seat) }) : table.name(seat));
  return h("ul.votes", { "aria-label": gettext("Strips for this card") }, voters.map((seat) =>
    h("li", { title: named(seat), class: seat === storyteller && "deciding" }, h("span.strip", {}, shapeIcon(shape), h("span.voter", {}, table.name(seat))))));
}

/**
 * Notes where the winner lies among the candidates. What it returns flies it to the spotlight, and on to the film.
 * @param {string} winner
 */
function takeOff(winner) {
  const among = document.querySelector(`.choices [data-card="${winner}"] img`)?.getBoundingClientRect();
  return () => {
    const [lit, frame] = [".lit > li", `[data-frame="${winner}"]`].map((selector) => document.querySelector(selector));
    if (!among || !lit || !frame || wantsStillness()) return;
    const spot = lit.getBoundingClientRect();
    frame.animate({ transform: [laidOver(frame, spot), "none"], opacity: [0, 1, 1, 1] }, JOINING);
    lit.animate({ transform: [laidOver(lit, among), "none"] }, GROWING);
  };
}

/** @param {Element} node @param {DOMRect} place */
function laidOver(node, place) {
  const { x, y, width } = node.getBoundingClientRect();
  return `translate(${place.x - x}px, ${place.y - y}px) scale(${place.width / width})`;
}

/** @param {Table} table @param {Reveal} round */
function verdict(table, { owner, tied, storyteller }) {
  const names = { storyteller: table.name(storyteller), owner: owner !== null && table.name(owner) };
  if (owner === null) return fill(gettext("A tie that %(storyteller)s’s strip does not break: the round is void"), names);
  const result = owner === table.snapshot.view.seat ? gettext("Your card continues the story") : fill(gettext("%(owner)s’s card continues the story"), names);
  return tied ? `${fill(gettext("%(storyteller)s breaks a tie."), names)} ${result}` : result;
}

/** @param {Table} table @param {Reveal} round */
function whyIDraw({ snapshot: { view: { seat }, bot_turns: botTurns } }, { reason, drawn, turn }) {
  if (seat === null || !reason) return "";
  const byBot = botTurns.includes(turn);
  const { due = 0, words } = /** @type {{due?: number, words: string}} */ ({
    storyteller: { words: gettext("You were the storyteller, so you draw nothing.") },
    owner: { words: gettext("Your card won, so you draw nothing.") },
    agreed: { words: byBot ? gettext("A bot picked the winning card for you, so you draw nothing.") : gettext("You picked the winning card, so you draw nothing.") },
    own_card: { due: 2, words: byBot ? gettext("A bot picked your own card for you and it lost, so you draw two.") : gettext("You picked your own card and it lost, so you draw two.") },
    missed: { due: 1, words: byBot ? gettext("Neither your card won nor the one that a bot picked for you, so you draw one.") : gettext("Neither your card nor your strip won, so you draw one.") },
    void: { due: 1, words: gettext("The round is void, so you draw one.") },
  }[reason]);
  return drawn[seat] < due ? `${words} ${gettext("The pile ran out, and what it lacked is forgiven.")}` : words;
}
