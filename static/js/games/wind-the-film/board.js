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
import { inPoints, scoreTable, scoring, signed } from "./score.js";

/** @import { Scene, Table } from "../types.js" */
/**
 * @typedef {object} View what this file reads of games/engines/wind_the_film/views.py
 * @property {number | null} seat
 * @property {"take" | "wind" | "sunset" | "final" | "over"} phase
 * @property {boolean} has_sun_set
 * @property {number} pile_size
 * @property {number} big_shot_at
 * @property {{score: number}[]} players
 */

export const PAUSE_MS = 600;

/** @param {Table<View>} table @returns {Scene} */
export function show(table) {
  const { view } = table.snapshot;
  /** @param {number} seat */
  const noteOn = (seat) => [h("span", { "aria-hidden": "true" }, signed(view.players[seat].score)), h("span.visually-hidden", {}, inPoints(view.players[seat].score))];
  if (view.phase === "over") return { ...ending(table), noteOn };
  const draft = draftOf(table);
  const isWinding = table.isMyMove && view.phase !== "take";
  animate(table, draft);
  return {
    heading: heading(table),
    hint: hint(table),
    above: sunset(view),
    board: h("div.wind", { "data-phase": view.phase, class: view.seat === null ? "watched" : isWinding && "winding" },
      albums(table, { tabindex: -1 }), // the keyboard has their pictures in the panel
      view.phase !== "final" && h("div.on-offer", {}, grid(table, draft)),
      view.seat !== null && [roll(table, draft), ownSets(table)],
    ),
    actions: actionBar(table, draft),
    story: () => albums(table),
    aside: h("div.stack.tight", {},
      h("p.soft", {}, fill(ngettext("%(pile_size)s card in the pile", "%(pile_size)s cards in the pile", view.pile_size), view)),
      scoreTable(table, [...view.players.keys()], gettext("The score so far")),
      scoring(view),
    ),
    noteOn,
  };
}

/** @param {View} view */
function sunset({ phase, has_sun_set: hasSunSet }) {
  if (phase === "sunset") {
    return h("div.sunset.setting", { key: "setting", role: "status" },
      h("b", {}, gettext("Sunset")),
      h("p", {}, gettext("Everybody plays two cards. Then hands hold three, and this grid is the last.")));
  }
  const words = phase === "final" ? gettext("The light has gone. Everybody plays two last cards.") : gettext("The sun has set, and this grid is the last.");
  return hasSunSet && h("div.sunset", { role: "status" }, h("p", {}, words));
}
