// Keeps the contact sheet up to date while scans arrive and develop, without disturbing ticks or the focus.

import { morph } from "../voting/morph.js";
import { showTicks } from "./keepers.js";

const AFTER_A_FAILURE_MS = 3000;

const sheet = /** @type {HTMLElement} */ (document.querySelector("#own-pictures"));
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let isAsking = false;
let isBehind = false; // an upload ended while the last answer was on its way

async function fetchChanges() {
  const response = await fetch(location.href, { headers: { "Sheet-Seen": sheet.dataset.digest ?? "" }, cache: "no-store" });
  if (response.status >= 500) throw new Error(response.statusText);
  if (response.status === 204) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(sheet.id);
  if (!fresh) return sheet.removeAttribute("data-again-in"); // signed out, or no longer in the call
  morph(sheet, fresh);
  htmx.process(sheet);
  showTicks();
}

async function refresh() {
  isBehind = isAsking;
  if (isAsking) return;
  isAsking = true;
  const wait = await fetchChanges().then(() => Number(sheet.dataset.againIn), () => AFTER_A_FAILURE_MS);
  isAsking = false;
  if (isBehind) refresh();
  else refreshIn(wait);
}

/** @param {number} wait in milliseconds, or NaN for never */
function refreshIn(wait) {
  clearTimeout(timer);
  if (wait) timer = setTimeout(refresh, wait);
}

document.body.addEventListener("uploaded", refresh);
refreshIn(Number(sheet.dataset.againIn));
