import { toast } from "../toast.js";
import { draw, h, submitted } from "./dom.js";
import { part } from "./page.js";
import { isOpen } from "./panels.js";

/** @import { Table } from "./types.js" */
/** @typedef {{id: number, name: string, text: string}} Remark */

/** @type {number | undefined} */
let lastHeard;
let lastRead = 0;

/** @param {Table} table */
export function watchChat(table) {
  part("say").onsubmit = submitted((/** @type {HTMLFormElement} */ form) => {
    if (form.text.value.trim()) table.send("say", { text: form.text.value });
    form.reset();
  });
}

/** @param {Table} table @param {Remark[]} remarks */
export function drawChat(table, remarks) {
  const latest = remarks.at(-1);
  const said = remarks.map(({ id, name, text }) => h("p", { key: id }, h("b", {}, name), " ", text));
  draw(part("remarks"), said, table.pending("say").map(({ id, text }) => h("p.soft", { key: id, "aria-hidden": "true" }, text)));

  if (isOpen("chat") || lastHeard === undefined) lastRead = latest?.id ?? 0;
  else if (latest && latest.id > lastHeard) toast(`${latest.name}: ${latest.text}`);
  lastHeard = latest?.id ?? 0;
  draw(part("unread"), remarks.filter(({ id }) => id > lastRead).length || null);
}
