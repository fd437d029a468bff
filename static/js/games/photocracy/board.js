// Photocracy's board. The server is already in the next round while a page still shows how the last one ended.

import { h } from "../dom.js";
import { fill, money } from "../words.js";
import { ending } from "./ending.js";
import { lookBack, reveal, revealStage } from "./reveal.js";
import { choosing, handingIn, selectedCard, shapes } from "./round.js";
import { storyline } from "./storyline.js";

const PHASES = { shapes, hand_in: handingIn, choose: choosing, pick: ending, over: ending };

export function show(table) {
  const { view } = table.snapshot;
  const stage = revealStage(table);
  const isSecret = stage === "countdown"; // nothing else on the page may spoil it
  const cards = isSecret && view.reveal.winner ? view.storyline.slice(0, -1) : view.storyline;
  const tried = { hand_in: view.played, choose: view.vote };
  const next = !stage && view.phase in tried && (tried[view.phase] ?? selectedCard(table));
  return {
    ...(stage ? reveal(table) : PHASES[view.phase](table)),
    above: storyline(table, cards, next),
    aside: h("div.stack.tight", {}, expenses(table, isSecret), facts(view, stage), !stage && lookBack(table)),
    noteOn: (number) => seatNote(view, number, stage),
    isLookingBack: Boolean(stage),
  };
}

function seatNote(view, number, stage) {
  const drawn = stage ? view.reveal.drawn[number] : 0;
  // Looking back, a hand is as that round left it, although a card may have been handed in since.
  const hasHandedIn = number !== view.storyteller && (view.phase === "choose" || (view.phase === "hand_in" && !view.to_move.includes(number)));
  const count = view.hand_sizes[number] + (stage && hasHandedIn ? 1 : 0) - (stage === "countdown" ? drawn : 0);
  const cards = fill(ngettext("%(count)s card", "%(count)s cards", count), { count });
  const storyteller = stage ? view.reveal.storyteller : !view.standings.length && view.storyteller;
  const news = number === storyteller ? gettext("storyteller") : stage === "strips" && drawn > 0 && fill(gettext("drew %(drawn)s"), { drawn });
  return [cards, " ", h("b", {}, news)];
}

function facts(view, stage) {
  const round = view.rounds + (stage || view.standings.length ? 0 : 1);
  return h("p.soft.small", {}, fill(ngettext("Round %(round)s · %(pile)s card in the pile", "Round %(round)s · %(pile)s cards in the pile", view.pile_size), { round, pile: view.pile_size }));
}

function expenses(table, isSecret) {
  const { hand, bill } = table.snapshot.view;
  const amount = (price) => money(price, table.settings.money);
  const total = Object.values(bill).reduce((sum, price) => sum + price, 0);
  return hand.length > 0 && h("details", {},
    h("summary", {}, gettext("Your expenses"), " ", h("b", {}, isSecret ? "…" : amount(total))),
    h("table.small", {}, h("tbody", {}, Object.entries(isSecret ? {} : bill).map(([film, price]) => h("tr", {}, h("th", { scope: "row" }, film), h("td.number", {}, amount(price)))))),
    h("p.help", {}, gettext("The price of one roll of each film in your hand. Nobody pays it: lower expenses rank higher at the end.")),
  );
}
