// A move is a native form, so arrows choose and Enter confirms. Its inputs lie on the board, and its button under it.

import { h, submitted } from "../dom.js";

/** @import { Drawing } from "../types.js" */
/** @import { Table } from "./types.js" */
/** @typedef {string | number} Value */

/** @type {{turn: number | null, values: Value[]}} */
let selection = { turn: null, values: [] };

/** @param {Table} table */
export const selected = (table) => (selection.turn === table.snapshot.turn ? selection.values : []);
/** @param {Table} table */
const mayChoose = (table) => table.isMyMove && !table.pendingMove;

/** @param {Table} table @param {Value[]} values */
export function suggest(table, values) {
  if (selection.turn !== table.snapshot.turn) selection = { turn: table.snapshot.turn, values };
}

/** @param {Table} table @param {Value} value */
export function choice(table, value, type = "radio") {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const others = type === "radio" ? [] : selected(table).filter((other) => other !== value);
    selection = { turn: table.snapshot.turn, values: target.checked ? [...others, value] : others };
    table.redraw();
  };
  return table.isMyMove && h("input", { type, name: "choice", form: "move", checked: selected(table).includes(value), disabled: !mayChoose(table), onchange });
}

/** @param {string} label @param {Drawing[]} children */
export const choices = (label, ...children) => h("div.choices", { key: label, role: "group", "aria-label": label }, children);

/**
 * @param {Table} table
 * @param {{action: string, commit: (values: Value[]) => void, needs?: number, help?: Drawing, field?: Drawing}} options
 */
export function moveForm(table, { action, commit, needs = 1, help, field }) {
  const values = selected(table);
  const isReady = mayChoose(table) && values.length === needs;
  return table.isMyMove && h("form.move", { key: table.snapshot.turn, id: "move", onsubmit: submitted(() => isReady && commit(values)) },
    field,
    h("p", { role: "status", class: field && "visually-hidden" }, table.pendingMove ? gettext("Sending your move…") : help),
    h("button.button.primary", { disabled: !isReady }, action),
  );
}
