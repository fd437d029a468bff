// Keeps #live as the server would draw it now, and sends its forms that are marked data-quiet without leaving the page.

import { Refusal, sendForJson } from "../http.js";
import { toast } from "../toast.js";
import { oneAtATime, watchCall } from "./changes.js";
import { keepingFocus } from "./focus.js";
import { fetchPage, morph } from "./morph.js";

const REST_MS = 200; // between two fetches, however busy the board is
const RETRY_MS = 3000;
const PATIENCE_MS = 20000; // a request into a tunnel never fails by itself

const root = document.getElementById("live");
const sending = new WeakSet();

export const refresh = oneAtATime(async () => {
  if (document.hidden) return;
  try {
    draw(await fetchPage(location.href, { signal: AbortSignal.timeout(PATIENCE_MS) }));
  } catch {
    setTimeout(refresh, RETRY_MS);
  }
  await new Promise((resolve) => setTimeout(resolve, REST_MS));
});

function draw(page) {
  const fresh = page.getElementById("live");
  if (fresh) {
    keepingFocus(root, () => morph(root, fresh));
    root.dispatchEvent(new Event("redrawn"));
  } else if ([...root.querySelectorAll("textarea")].some((box) => box.value !== box.defaultValue)) {
    toast(gettext("This page is out of date. Copy what you have written, then reload it."), { error: true });
  } else {
    location.reload();
  }
}

async function sendQuietly(form, submitter) {
  const target = submitter?.getAttribute("formaction") ?? form.action;
  try {
    const { message } = await sendForJson(target, new URLSearchParams(new FormData(form, submitter)), { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (message) toast(message);
    else document.querySelector(".toasts .error")?.remove(); // from the try before
    form.reset();
    holdAsBegun(form, false);
    keepingFocus(root, () => form.closest("details")?.removeAttribute("open"));
  } catch (error) {
    if (error instanceof Refusal) holdAsBegun(form, false);
    toast(error instanceof Refusal ? error.message : gettext("No connection. Please try again."), { error: true });
  }
}

/** From the first key until the server has answered, a form goes on saying what its writer had seen by then. */
function holdAsBegun(form, isHeld) {
  form?.querySelector("[data-as-begun]")?.toggleAttribute("data-scripted", isHeld);
}

root?.addEventListener("input", ({ target }) => holdAsBegun(target.form, true));

// By the second half of a double click, another picture or another step may be under the pointer.
root?.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")?.form?.hasAttribute("data-quiet")) event.preventDefault();
});

root?.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.hasAttribute("data-quiet")) return;
  event.preventDefault();
  const control = submitter ?? form;
  if (sending.has(control)) return;
  sending.add(control);
  await sendQuietly(form, submitter);
  sending.delete(control);
  refresh();
});

if (root) {
  watchCall(root.dataset.call, refresh, root.dataset.topics?.split(" "));
  document.addEventListener("visibilitychange", refresh);
  // Votes are not announced, and neither is the clock.
  if (root.dataset.alsoEvery) setInterval(refresh, root.dataset.alsoEvery * 1000);
}
