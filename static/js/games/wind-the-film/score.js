// Points, and where they come from.

import { h } from "../dom.js";
import { fill } from "../words.js";

export const signed = (points) => String(points).replace("-", "−");
const change = (points) => (points > 0 ? `+${points}` : signed(points));

export const inPoints = (points) => fill(ngettext("%(points)s point", "%(points)s points", Math.abs(points)), { points: signed(points) });

/** What a player's last cards brought, item by item. */
export function lastGain({ last_laid: laid, last_gain: gain, score }) {
  if (!laid.length) return fill(gettext("Everybody starts at %(points)s: each colour that you lack counts −3."), { points: signed(score) });
  const items = {
    face_up: gettext("sets %(points)s"),
    missing: gettext("new colours %(points)s"),
    big_shot: gettext("big shot %(points)s"),
    face_down: gettext("face down %(points)s"),
  };
  const parts = Object.keys(items).filter((item) => gain[item]).map((item) => fill(items[item], { points: change(gain[item]) }));
  return fill(gettext("Last turn: %(items)s"), { items: parts.join(" · ") });
}

export function scoreTable(table, seats, label) {
  const { players } = table.snapshot.view;
  const items = { face_up: gettext("Sets"), big_shot: gettext("Big shots"), face_down: gettext("Face-down cards"), missing: gettext("Missing colours") };
  const line = (name, pointsOf, props) => h("tr", props, h("th", { scope: "row" }, name), seats.map((seat) => h("td.number", {}, signed(pointsOf(players[seat])))));
  return h("table.score", { "aria-label": label },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, gettext("Points")), seats.map((seat) => h("th.number", { scope: "col", title: table.name(seat) }, table.name(seat))))),
    h("tbody", {},
      Object.entries(items).map(([item, name]) => line(name, ({ sets }) => sets.reduce((sum, set) => sum + set.points[item], 0), {})),
      line(gettext("Total"), ({ score }) => score, { class: "total" }),
    ),
  );
}

export function scoring({ big_shot_at: cards }) {
  return h("p.help", {},
    gettext("A set of 1, 2, 3, 4, 5… face-up cards scores 1, 3, 6, 10, 15… A face-down card counts −2, and a colour that you lack −3."),
    " ",
    fill(ngettext("The first to have %(cards)s face-up card of a colour takes its big shot, worth 5.", "The first to have %(cards)s face-up cards of a colour takes its big shot, worth 5.", cards), { cards }),
  );
}
