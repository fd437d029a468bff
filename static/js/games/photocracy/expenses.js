// Hands, and what their films cost.

import { picture, zoomLink } from "../cards.js";
import { h } from "../dom.js";
import { money } from "../words.js";

/** @import { Table } from "./types.js" */

/** @param {Table} table @param {Record<string, number>} bill */
export const total = (table, bill) => money(Object.values(bill).reduce((sum, price) => sum + price, 0), table.settings.money);

/** @param {Table} table @param {{hand: string[], bill: Record<string, number>}} held */
export function handAndBill(table, { hand, bill }) {
  const { faces } = table.snapshot;
  /** @param {string} label @param {string} amount */
  const line = (label, amount) => h("tr", {}, h("th", { scope: "row" }, label), h("td.number", {}, amount));
  return [
    h("ul.left-over", {}, hand.map((name) => h("li", { key: name }, zoomLink(faces[name], {}, picture(faces[name], "small"))))),
    h("table.bill", {}, h("tbody", {},
      Object.entries(bill).map(([film, price]) => line(film, money(price, table.settings.money))),
      line(gettext("Expenses"), total(table, bill)),
    )),
  ];
}
