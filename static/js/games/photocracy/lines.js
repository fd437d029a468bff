// Writing for the story: a card's line, or the title. What is typed outlasts the form that it was typed in.

import { h, submitted } from "../dom.js";

/** @import { Drawing } from "../types.js" */
/** @import { Table } from "./types.js" */

export const TITLE = "title";
const LONGEST = { line: 140, title: 60 };

/** @type {Map<string, {text: string, was: string}>} with what was stored when the typing began */
const drafts = new Map();

/** @param {string} name */
export const draftOf = (name) => drafts.get(name)?.text ?? "";

/** @param {Table} table @param {string} name */
const latest = (table, name) => table.pending("line").findLast(({ card }) => card === name)?.text ?? table.lines[name] ?? "";

/** @param {Table} table @param {string} name of a card, or any other for a draft @param {string} label @param {string} placeholder */
export function lineField(table, name, label, placeholder) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => drafts.set(name, { was: latest(table, name), ...drafts.get(name), text: target.value });
  const { was, text: value } = drafts.get(name) ?? { was: latest(table, name), text: latest(table, name) };
  return h("input.line-field", { key: `${name} ${was}`, value, maxlength: name === TITLE ? LONGEST.title : LONGEST.line, autocomplete: "off", enterkeyhint: "send", "aria-label": label, placeholder, oninput });
}

/**
 * @param {Table} table
 * @param {string} card
 * @param {{label: string, placeholder: string, action: string, onSaved?: () => void, more?: Drawing}} options
 */
export function lineForm(table, card, { label, placeholder, action, onSaved, more }) {
  const save = () => {
    const draft = drafts.get(card);
    drafts.delete(card);
    onSaved?.();
    if (draft) table.send("line", { card, ...draft });
    else table.redraw();
  };
  return h("form.move", { key: card, onsubmit: submitted(save) }, lineField(table, card, label, placeholder), h("button.button", {}, action), more);
}
