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
  const next = !stage && view.phase === "hand_in" && (view.played ?? selectedCard(table));
  return {
    ...(stage ? reveal(table) : PHASES[view.phase](table)),
    above: storyline(table, cards, next),
    aside: h("div.stack.tight", {}, expenses(table, isSecret), facts(view, stage), !stage && lookBack(table)),
    noteOn: (number) => seatNote(view, number, stage),
    isLookingBack: Boolean(stage),
  };
}

function seatNote(view, number, stage) {
  const count = view.hand_sizes[number] - (stage === "countdown" ? view.reveal.drawn[number] : 0);
  const cards = fill(ngettext("%(count)s card", "%(count)s cards", count), { count });
  const storyteller = stage ? view.reveal.storyteller : !view.standings.length && view.storyteller;
  return number === storyteller ? `${cards} · ${gettext("storyteller")}` : cards;
}

function facts(view, stage) {
  const round = view.rounds + (stage || view.standings.length ? 0 : 1);
  return h("p.soft.small", {}, fill(gettext("Round %(round)s · %(pile)s in the pile"), { round, pile: view.pile_size }));
}

function expenses(table, isSecret) {
  const { hand, bill } = table.snapshot.view;
  const amount = (price) => money(price, table.settings.money);
  const total = Object.values(bill).reduce((sum, price) => sum + price, 0);
  return hand.length > 0 && h("details", {},
    h("summary", {}, gettext("Your expenses"), " ", h("b", {}, isSecret ? "…" : amount(total))),
    h("table.small", {}, h("tbody", {}, Object.entries(isSecret ? {} : bill).map(([film, price]) => h("tr", {}, h("th", { scope: "row" }, film), h("td.number", {}, amount(price)))))),
    h("p.help", {}, gettext("One roll for each film in your hand. Lower expenses pick earlier at the end.")),
  );
}
