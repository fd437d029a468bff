// The film strip that grows, and the lines that its cards' owners add.

import { toast } from "../../toast.js";
import { picture, zoomLink } from "../cards.js";
import { button, h, submitted } from "../dom.js";

const LONGEST_LINE = 140;

let writingFor = null;
let length = 0;
let linesRead = null;

/** `next` is a card that the player is trying in the next frame. */
export function storyline(table, cards, next) {
  const { faces, view } = table.snapshot;
  if (!cards.length) return null;
  if (cards.length !== length) requestAnimationFrame(windOn);
  length = cards.length;
  readOutNewLines(table);
  const isOn = !view.standings.length;
  return h("section.stack.tight.storyline", { class: isOn && "growing", "aria-label": gettext("The storyline") },
    h("div.spool", { id: "storyline" }, h("ol.filmstrip", {},
      cards.map((card) => frame(table, card)),
      isOn && h("li.next", { key: "next", "aria-hidden": "true" }, h("div.next-frame", {}, next && picture(faces[next]))),
    )),
    writingFor && lineForm(table, writingFor),
  );
}

/** A line is set before its picture, like a silent film's title card, which on a phone may be out of sight. */
function readOutNewLines({ lines, hasHeardTalk }) {
  const told = Object.keys(lines).find((card) => linesRead && lines[card] !== linesRead[card]);
  if (told) toast(`“${lines[told]}”`);
  if (hasHeardTalk) linesRead = lines;
}

function frame(table, card) {
  const { faces, view } = table.snapshot;
  const line = table.lines[card];
  const write = () => {
    writingFor = card;
    table.redraw();
    document.querySelector(".storyline input").focus();
  };
  return h("li", { key: card },
    line && h("p.line", { "--length": line.length }, line),
    zoomLink(faces[card], {}, picture(faces[card])),
    h("span.edge", {}, faces[card].films),
    view.story_cards.includes(card) && button("✎", write, { class: "small write", "aria-label": line ? gettext("Change your line") : gettext("Add a line") }),
  );
}

export function lineForm(table, card) {
  const save = (form) => {
    writingFor = null;
    const was = table.pending("line").findLast((line) => line.card === card)?.text ?? table.lines[card] ?? "";
    table.send("line", { card, text: form.elements.text.value, was });
  };
  const label = gettext("Your card’s line of the story");
  return h("form.row.line-form", { key: card, onsubmit: submitted(save) },
    h("input.grow", { name: "text", value: table.lines[card], maxlength: LONGEST_LINE, autocomplete: "off", "aria-label": label, placeholder: gettext("What happens here?") }),
    h("button.button", {}, gettext("Save the line")),
  );
}

function windOn() {
  document.getElementById("storyline")?.scrollTo({ left: 0 });
}
