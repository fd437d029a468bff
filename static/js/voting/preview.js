// Counts again as the terms change. What is published is what was previewed, so publishing waits for the count.

import { toast } from "../toast.js";
import { oneAtATime } from "./changes.js";
import { fetchPage, morph } from "./morph.js";
import { beginWaiting, endWaiting } from "./waiting.js";

const PAUSE_MS = 350; // in typing
const RETRY_MS = 3000;
const PATIENCE_MS = 240_000; // longer than the server allows a count

const preview = document.getElementById("preview");
const terms = document.getElementById("terms");
let timer;
let latest = 0;

function countSoon(delay) {
  preview.ariaBusy = true;
  const publish = preview.querySelector("#publish button");
  if (publish) beginWaiting(publish, gettext("Counting…"));
  clearTimeout(timer);
  latest += 1;
  timer = setTimeout(count, delay);
}

const count = oneAtATime(async () => {
  const turn = latest;
  const address = new URL(location);
  for (const [name, value] of new FormData(terms)) address.searchParams.set(name, value);
  address.searchParams.delete("page");
  const page = await fetchPage(address, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  if (turn !== latest) return;
  if (!page) {
    toast(gettext("No connection. We keep trying."), { error: true });
    return countSoon(RETRY_MS);
  }
  history.replaceState(null, "", address);
  const fresh = page.getElementById("preview");
  if (!fresh) return location.reload(); // another curator has published or cancelled it
  endWaiting();
  morph(preview, fresh);
});

document.body.classList.add("is-scripted");
terms.addEventListener("input", () => countSoon(PAUSE_MS));
terms.addEventListener("submit", (event) => {
  event.preventDefault();
  countSoon(0);
});
