// The rolls are picked, the story gets its title, and a note says who owes whom.

import { card } from "../cards.js";
import { h } from "../dom.js";
import { inSpread, spread } from "../spread.js";
import { fill } from "../words.js";
import { choice, choices, moveForm } from "./choices.js";
import { handAndBill, total } from "./expenses.js";
import { TITLE, lineForm } from "./lines.js";

/** @import { Scene } from "../types.js" */
/** @import { Standing, Table } from "./types.js" */

/** @param {Table} table */
function winner(table) {
  const { standings: [{ seat: first }], seat } = table.snapshot.view;
  return first === seat ? gettext("You win!") : fill(gettext("%(name)s wins!"), { name: table.name(first) });
}

/** @param {Table} table @returns {Scene} */
export function picking(table) {
  const { seats, view, to_move: [picker] } = table.snapshot;
  const left = [...seats.keys()].filter((investor) => !view.standings.some(({ picked }) => picked === investor));
  /** @param {number} investor */
  const roll = (investor) => h("li", { key: investor },
    h("label.paper", {}, choice(table, investor), h("span.roll", {}, h("b", {}, seats[investor].roll), " ", h("span", {}, fill(gettext("from %(name)s"), seats[investor])))));
  return {
    heading: `${winner(table)} ${table.isMyMove ? gettext("Pick your roll") : fill(gettext("%(name)s is picking a roll"), { name: table.name(picker) })}`,
    board: h("div.ending.picking", {}, choices(gettext("The rolls that are left"), h("ul.rolls", {}, left.map(roll))), result(table)),
    actions: moveForm(table, {
      help: gettext("Take another person’s roll, and they owe it to you. Bots owe nothing."),
      action: gettext("Take this roll"),
      commit: ([investor]) => table.move({ kind: "pick", investor }),
    }),
  };
}

/** @param {Table} table @returns {Scene} */
export function over(table) {
  const { view, faces, seats, gives_title: givesTitle } = table.snapshot;
  const giver = seats.find((seat) => seat.id === givesTitle);
  const isGiver = giver !== undefined && giver === table.seat;
  const title = table.lines[TITLE];
  const untitled = isGiver ? gettext("What is this story called?") : giver && fill(gettext("%(name)s gives the story its title"), giver);
  const story = view.storyline.map((name) => inSpread(faces[name].ratio, { key: name, caption: table.settings.isScreen ? table.lines[name] : undefined }, card(faces[name], { sentence: table.lines[name] })));
  return {
    heading: `${winner(table)} ${gettext("The rolls are picked")}`,
    board: h("div.ending", {},
      h("div.whole-story", {}, h("h2", { key: title, class: !title && "untitled" }, title ?? untitled ?? gettext("The story")), spread(story, { class: "bare" })),
      result(table),
    ),
    actions: isGiver && lineForm(table, TITLE, { label: gettext("The story’s title"), placeholder: gettext("A title for the story"), action: gettext("Save the title") }),
  };
}

/** @param {Table} table */
function result(table) {
  const { view, seats, picks } = table.snapshot;
  const owed = picks.filter((pick) => pick.is_debt).map((pick) => h("p", {}, fill(gettext("%(investor)s owes %(picker)s a roll of %(roll)s."), pick)));
  /** @param {Standing} standing */
  const row = ({ seat, hand, bill, picked }) => h("li", { key: seat },
    h("b", {}, table.name(seat)),
    h("span", {}, hand.length ? total(table, bill) : gettext("empty hand")),
    picked !== null && h("span.edge", {}, seats[picked].roll),
  );
  return h("section.result", { tabindex: 0, "aria-label": gettext("The result") },
    h("ol", { "aria-label": gettext("The picking order") }, view.standings.map(row)),
    view.phase === "over" && h("div.debts", {}, owed.length ? owed : h("p", {}, gettext("Nobody owes anybody a roll."))),
  );
}

/** Why the order is what it is. @param {Table} table */
export function handsLaidOpen(table) {
  /** @param {Standing} standing @param {number} place */
  const open = (standing, place) => h("div.stack.tight", { key: standing.seat },
    h("p", {}, h("b", {}, `${place + 1}. ${table.name(standing.seat)}`), " · ", fill(ngettext("%(story_cards)s card in the storyline", "%(story_cards)s cards in the storyline", standing.story_cards), standing)),
    standing.hand.length > 0 && handAndBill(table, standing),
  );
  return h("details", { open: true },
    h("summary", {}, gettext("The hands, laid open")),
    h("div.stack", {},
      table.snapshot.view.standings.map(open),
      h("p.help", {}, gettext("An empty hand picks first; then lower expenses, fewer cards, more cards in the storyline, and the seat nearer the last storyteller’s left.")),
    ),
  );
}
