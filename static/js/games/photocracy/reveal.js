// The countdown, the strips turning over, and why each player draws what they draw.

import { print, prints, shapeIcon } from "../cards.js";
import { button, h } from "../dom.js";
import { wantsStillness } from "../preferences.js";
import { fill, listed } from "../words.js";
import { shapeAt, strip } from "./round.js";
import { lineForm } from "./storyline.js";

const BEAT_MS = 650;
const LOOK_MS = 7000;

let roundsSeen;
let count = null; // 3, 2, 1; then 0 while the strips are shown
let timer;

/** "countdown", "strips" or null. A round that ends while the page is open starts the countdown. */
export function revealStage(table) {
  const { view, status } = table.snapshot;
  if (roundsSeen === undefined) {
    // By post a round ends while one is away, so it is the first thing to see on coming back.
    if (table.settings.isByPost && view.reveal && view.phase === "hand_in" && status === "playing" && !view.played) count = 0;
  } else if (view.rounds > roundsSeen) {
    countFrom(wantsStillness() ? 0 : 3, table);
  }
  roundsSeen = view.rounds;
  if (count === null) return null;
  return count ? "countdown" : "strips";
}

function countFrom(number, table) {
  clearTimeout(timer);
  count = number;
  const hasNoTimeToLinger = !table.seat || (table.snapshot.seconds_left !== null && !table.settings.isByPost);
  if (number) timer = setTimeout(() => goTo(number - 1, table), BEAT_MS);
  else if (number === 0 && hasNoTimeToLinger) timer = setTimeout(() => document.activeElement.name === "text" || goTo(null, table), LOOK_MS);
}

function goTo(number, table) {
  countFrom(number, table);
  table.redraw();
}

export function lookBack(table) {
  const again = () => {
    count = 0;
    table.redraw();
    document.getElementById("heading").focus();
  };
  return table.snapshot.view.reveal && button(gettext("See the last round again"), again, { class: "small" });
}

export function reveal(table) {
  const { view, faces } = table.snapshot;
  const { shown, winner, owner, storyteller } = view.reveal;
  const cards = shown.map((card, place) => {
    const below = strip(shapeAt(table, place), card === view.reveal.played && h("span.badge", {}, gettext("your card")), !count && card === winner && h("span.badge.lit", {}, gettext("wins")));
    return print(faces[card], { below, after: !count && strips(table, card, place), class: !count && (card === winner ? "won" : "lost") });
  });
  const onward = view.standings.length ? gettext("See the result") : gettext("Next round");
  return {
    heading: count ? fill(gettext("%(name)s counts down"), { name: table.name(storyteller) }) : verdict(table),
    board: h("div.stack", {},
      h("p.soft.small.draws", {}, count ? gettext("All the strips turn over together.") : draws(table)),
      !count && owner !== null && owner === view.seat && lineForm(table, winner),
      h("div.revealing", {},
        prints(cards, { class: "laid-out" }),
        count > 0 && h("p.countdown", { key: count, "aria-hidden": "true" }, count),
      ),
      h("div.action-bar", {},
        h("p", { role: "status" }, !count && whyIDraw(table.snapshot)),
        button(count ? gettext("Skip the countdown") : onward, () => goTo(count ? 0 : null, table), { class: !count && "primary" }),
      ),
    ),
  };
}

function strips(table, card, place) {
  const { strips, storyteller } = table.snapshot.view.reveal;
  const voters = [...strips.keys()].filter((seat) => strips[seat] === card);
  const named = (seat) => (seat === storyteller ? fill(gettext("Storyteller %(name)s"), { name: table.name(seat) }) : table.name(seat));
  return h("ul.turned", { "aria-label": gettext("Strips for this card") }, voters.map((seat) => h("li.strip", {}, shapeIcon(shapeAt(table, place)), h("span", { title: named(seat) }, named(seat)))));
}

function verdict(table) {
  const { seat, reveal: { winner, owner, tied, storyteller } } = table.snapshot.view;
  const names = { storyteller: table.name(storyteller), owner: winner && table.name(owner) };
  if (!winner) return fill(gettext("A tie that %(storyteller)s’s strip does not break: the round is void"), names);
  const result = owner === seat ? gettext("Your card continues the story") : fill(gettext("%(owner)s’s card continues the story"), names);
  return tied ? `${fill(gettext("%(storyteller)s breaks a tie."), names)} ${result}` : result;
}

function whyIDraw({ view: { seat, reveal: { reason, drawn, turn } }, bot_turns: botTurns }) {
  const byBot = botTurns.includes(turn);
  const [due, sentence] = {
    storyteller: [0, gettext("You were the storyteller, so you draw nothing.")],
    owner: [0, gettext("Your card won, so you draw nothing.")],
    agreed: [0, byBot ? gettext("A bot picked the winning card for you, so you draw nothing.") : gettext("You picked the winning card, so you draw nothing.")],
    own_card: [2, byBot ? gettext("A bot picked your own card for you and it lost, so you draw two.") : gettext("You picked your own card and it lost, so you draw two.")],
    missed: [1, byBot ? gettext("Neither your card won nor the one that a bot picked for you, so you draw one.") : gettext("Neither your card nor your strip won, so you draw one.")],
    void: [1, gettext("The round is void, so you draw one.")],
  }[reason] ?? [0, ""];
  return drawn[seat] < due ? `${sentence} ${gettext("The pile ran out, and what it lacked is forgiven.")}` : sentence;
}

function draws(table) {
  const { drawn } = table.snapshot.view.reveal;
  const sentences = [
    (who) => ngettext("%(names)s draws nothing.", "%(names)s draw nothing.", who),
    (who) => ngettext("%(names)s draws one.", "%(names)s draw one.", who),
    (who) => ngettext("%(names)s draws two, for picking their own losing card.", "%(names)s draw two, for picking their own losing cards.", who),
  ];
  return sentences.map((sentence, cards) => {
    const names = [...drawn.keys()].filter((seat) => drawn[seat] === cards).map(table.name);
    return names.length ? `${fill(sentence(names.length), { names: listed(names) })} ` : "";
  });
}
