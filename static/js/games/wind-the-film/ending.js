// The final score, item by item, and every player's sets as their album.

import { h } from "../dom.js";
import { fill, listed } from "../words.js";
import { bigShot, pictures } from "./albums.js";
import { edge, shapeOf } from "./frames.js";
import { inPoints, scoreTable, scoring } from "./score.js";

export function ending(table) {
  const { view } = table.snapshot;
  return {
    heading: verdict(table, view),
    board: h("div.stack.final-albums", { tabindex: 0, role: "group", "aria-label": gettext("The result") }, scores(table, view), view.ranking.map((seat) => album(table, seat))),
  };
}

function verdict(table, { winners, seat }) {
  if (winners.length > 1) return fill(gettext("%(names)s share the win!"), { names: listed(winners.map(table.name)) });
  return winners[0] === seat ? gettext("You win!") : fill(gettext("%(name)s wins!"), { name: table.name(winners[0]) });
}

function scores(table, view) {
  const { players, ranking } = view;
  return h("div.panel.lit.stack.tight", {},
    scoreTable(table, ranking, gettext("The final score")),
    scoring(view),
    players[ranking[0]].score === players[ranking[1]].score && h("p.help", {}, gettext("On equal points, fewer face-down cards win.")),
  );
}

function album(table, seat) {
  const page = (set) => h("li", { "data-colour": set.colour },
    h("p.row", {},
      edge(table, set.colour, shapeOf(table, set.colour).name),
      h("span", {}, inPoints(set.total)),
      set.points.big_shot > 0 && bigShot(),
    ),
    set.cards.length ? pictures(table, set) : h("p.soft.small", {}, gettext("No pictures")),
  );
  return h("section.album.finished", { key: seat },
    h("h2", {}, fill(gettext("%(name)s’s album"), { name: table.name(seat) })),
    h("ul", {}, table.snapshot.view.players[seat].sets.map(page)),
  );
}
