// The story: as the film that grows, as its latest frame in the spotlight, and in full in its panel.

import { card, picture, zoomLink } from "../cards.js";
import { button, h } from "../dom.js";
import { inSpread, spread } from "../spread.js";
import { fill } from "../words.js";
import { TITLE, lineForm } from "./lines.js";

/** @import { Drawing, Face } from "../types.js" */
/** @import { Table } from "./types.js" */

/** @type {string | null} */
let writingFor = null;

/** @param {Face} face */
const credit = (face) => fill(gettext("Photograph by %(photographer)s"), face);

/**
 * The end of the storyline. A line is set before its picture, like a silent film's title card.
 * @param {Table} table
 * @param {string[]} cards
 * @param {string | null} [tried] in the next frame
 */
export function film(table, cards, tried) {
  const { faces, view } = table.snapshot;
  const goesOn = !view.standings.length || cards.length < view.storyline.length;
  /** @param {string} name */
  const frame = (name) => {
    const line = table.lines[name];
    return h("li", { key: name }, line && h("p.line", { "--letters": line.length }, h("span", {}, line)), h("span", { "data-frame": name }, picture(faces[name], table.settings.isScreen ? "medium" : "small")));
  };
  return cards.length > 0 && h("section.film", { "aria-label": gettext("The storyline"), onclick: table.openStory },
    h("ol", {}, cards.map(frame), goesOn && h("li.next", { key: "next", "aria-hidden": "true" }, h("span", {}, tried && picture(faces[tried])))),
  );
}

/**
 * One card as large as can be, with its line and its photographer.
 * @param {Table} table
 * @param {string} name
 * @param {Drawing} [beside]
 * @param {Drawing} [strip]
 */
export function spotlight(table, name, beside, strip) {
  const [face, line] = [table.snapshot.faces[name], table.lines[name]];
  return h("div.spotlight", { key: name },
    spread([inSpread(face.ratio, { key: name, "data-card": name, strip }, card(face, { size: table.settings.isScreen ? "large" : "medium" }))], { class: "lit" }),
    h("div.telling", {},
      line && h("blockquote", { key: line, "--letters": line.length }, line),
      h("p.credit", {}, face.title && h("cite", {}, face.title), credit(face)),
    ),
    beside,
  );
}

/** @param {Table} table @param {string} name */
export function writeLine(table, name) {
  writingFor = name;
  table.openStory();
  /** @type {HTMLElement | null} */ (document.querySelector("#story input"))?.focus();
}

/** @param {Table} table @param {string[]} cards */
export function storySoFar(table, cards) {
  const { faces, view } = table.snapshot;
  /** @param {string} name */
  const writing = (name) => {
    if (name !== writingFor) return button(table.lines[name] ? gettext("Change your line") : gettext("Add a line"), () => writeLine(table, name), { class: "small" });
    const words = { label: gettext("Your card’s line of the story"), placeholder: gettext("What happens here?"), action: gettext("Save the line") };
    return lineForm(table, name, { ...words, onSaved: () => (writingFor = null) });
  };
  /** @param {string} name */
  const page = (name) => h("li", { key: name },
    zoomLink(faces[name], {}, picture(faces[name])),
    table.lines[name] && h("blockquote", {}, table.lines[name]),
    h("p.credit", {}, credit(faces[name]), " ", h("span.edge", {}, faces[name].films)),
    view.story_cards.includes(name) && writing(name),
  );
  return [
    h("h2", {}, table.lines[TITLE] ?? gettext("The story so far")),
    cards.length ? h("ol.pages", {}, cards.map(page)) : h("p.soft", {}, gettext("It opens when the cards are dealt.")),
  ];
}
