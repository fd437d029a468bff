// Wind the Film's board. The rules stay on the server: a view says what can follow a set, and how cards would lie.

import { h } from "../dom.js";
import { fill } from "../words.js";
import { albums, ownSets } from "./albums.js";
import { draftOf } from "./draft.js";
import { ending } from "./ending.js";
import { grid } from "./grid.js";
import { animate } from "./motion.js";
import { actionBar, heading, hint } from "./prompts.js";
import { roll } from "./roll.js";
import { inPoints, scoreTable, scoring } from "./score.js";

export const PAUSE_MS = 600;

export function show(table) {
  const { view } = table.snapshot;
  const noteOn = (seat) => inPoints(view.players[seat].score);
  if (view.phase === "over") return { ...ending(table), noteOn };
  const draft = draftOf(table);
  animate(table, draft);
  return {
    heading: heading(table),
    above: sunset(view),
    board: h("div.wind", { "data-phase": view.phase, class: view.seat === null ? "watched" : table.isMyMove && "own-move" },
      hint(table),
      view.phase !== "final" && grid(table, draft),
      view.seat !== null && h("div.own", {}, roll(table, draft), ownSets(table), actionBar(table, draft)),
      albums(table),
    ),
    aside: h("div.stack.tight", {},
      h("p.soft.small", {}, fill(ngettext("%(pile_size)s card in the pile", "%(pile_size)s cards in the pile", view.pile_size), view)),
      h("details", {}, h("summary", {}, gettext("The score")), scoreTable(table, [...view.players.keys()], gettext("The score so far")), scoring(view)),
    ),
    noteOn,
  };
}

function sunset({ phase, has_sun_set: hasSunSet }) {
  if (phase === "sunset") {
    return h("div.sunset.setting", { key: "setting", role: "status" },
      h("b", {}, gettext("Sunset")),
      h("p", {}, gettext("Everybody plays two cards. Then hands hold three, and this grid is the last.")));
  }
  const words = phase === "final" ? gettext("The light has gone. Everybody plays two last cards.") : gettext("The sun has set. The game ends when three or fewer cards are left in the grid.");
  return hasSunSet && h("div.sunset", { role: "status" }, h("p", {}, words));
}
