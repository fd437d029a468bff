// Hands are laid open, the rolls are picked, and a note says who owes whom.

import { picture, zoomLink } from "../cards.js";
import { h } from "../dom.js";
import { fill, money } from "../words.js";
import { choice, moveForm } from "./round.js";

export function ending(table) {
  const { view, to_move: [picker] } = table.snapshot;
  const first = view.standings[0].seat;
  const winner = first === view.seat ? gettext("You win!") : fill(gettext("%(name)s wins!"), { name: table.name(first) });
  const next = table.isMyMove ? gettext("Pick your roll") : view.phase === "pick" && fill(gettext("%(name)s is picking a roll"), { name: table.name(picker) });
  return {
    heading: `${winner} ${next || gettext("The rolls are picked")}`,
    board: h("div.stack", {},
      view.phase === "pick" ? rolls(table) : debts(table),
      h("ol.standings", { "aria-label": gettext("The picking order") }, view.standings.map((standing, place) => row(table, standing, place))),
      h("p.help", {}, gettext("An empty hand picks first; then lower expenses, fewer cards, more cards in the storyline, and the seat nearer the last storyteller’s left.")),
    ),
  };
}

function rolls(table) {
  const { seats, view } = table.snapshot;
  const left = [...seats.keys()].filter((investor) => !view.standings.some(({ picked }) => picked === investor));
  const roll = (investor) => h("li", { key: investor },
    h("label.paper", {}, choice(table, investor), h("span.roll", {}, h("b", {}, seats[investor].roll), " ", h("span.small.soft", {}, fill(gettext("from %(name)s"), seats[investor])))));
  return moveForm(table, {
    label: gettext("The rolls that are left"),
    choices: h("ul.rolls", {}, left.map(roll)),
    help: gettext("Take another person’s roll, and they owe it to you. Bots owe nothing."),
    action: gettext("Take this roll"),
    move: ([investor]) => ({ kind: "pick", investor }),
  });
}

function debts(table) {
  const owed = table.snapshot.picks.filter((pick) => pick.is_debt);
  return h("section.panel.lit.stack.tight", { "aria-label": gettext("Who owes whom") },
    owed.map((pick) => h("p", {}, fill(gettext("%(investor)s owes %(picker)s a roll of %(roll)s."), pick))),
    !owed.length && h("p", {}, gettext("Nobody owes anybody a roll.")),
  );
}

function row(table, { seat, hand, bill, story_cards: told, picked }, place) {
  const { faces, seats, view } = table.snapshot;
  const amount = (price) => money(price, table.settings.money);
  const line = (label, price, props) => h("tr", props, h("th", { scope: "row" }, label), h("td.number", {}, amount(price)));
  return h("li.panel", { key: seat },
    h("div.stack.tight", {},
      h("h3", {}, h("span.figure", {}, place + 1), " ", table.name(seat), " ", seat === view.seat && h("span.badge", {}, gettext("you"))),
      h("p.soft.small", {}, fill(ngettext("%(told)s card in the storyline", "%(told)s cards in the storyline", told), { told })),
      picked !== null && h("p.edge", {}, fill(gettext("Takes %(roll)s"), seats[picked])),
    ),
    hand.length ? h("ul.left-over", {}, hand.map((card) => h("li", { key: card }, zoomLink(faces[card], {}, picture(faces[card], "small"))))) : h("p.soft", {}, gettext("An empty hand")),
    h("table.small", {}, h("tbody", {},
      Object.entries(bill).map(([film, price]) => line(film, price, {})),
      line(gettext("Expenses"), Object.values(bill).reduce((sum, price) => sum + price, 0), { class: "total" }),
    )),
  );
}
