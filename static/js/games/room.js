// Room mode. A phone that came by the code on the television is only a hand, at that table and at its rematches.

import { recall, remember } from "./preferences.js";

const REMEMBERED = 10;

/** @returns {string[]} */
const inTheRoom = () => [recall("hand-only") ?? []].flat();

/** @param {string} tableId */
export const isHandOnly = (tableId) => inTheRoom().includes(tableId);

/** @param {string} tableId @param {boolean} isWanted */
export function setHandOnly(tableId, isWanted) {
  const others = inTheRoom().filter((id) => id !== tableId);
  remember("hand-only", isWanted ? [...others, tableId].slice(-REMEMBERED) : others);
}

/** @param {string} tableId */
export function noteArrival(tableId) {
  if (location.hash !== "#hand") return;
  setHandOnly(tableId, true);
  history.replaceState(null, "", location.pathname); // or a reload would undo a change of mind
}

/** @param {string} tableId @param {string} rematchPath */
export function carryOver(tableId, rematchPath) {
  if (isHandOnly(tableId)) setHandOnly(rematchPath.split("/").at(-2) ?? "", true);
}
