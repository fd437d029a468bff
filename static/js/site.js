// The small behaviours that any page can ask for with a data attribute.

import { confirm, confirmSubmission } from "./dialog.js";
import { csrfToken, explain } from "./http.js";
import "./lightbox.js";
import "./local-times.js";
import "./tabs.js";
import { toast } from "./toast.js";
import "./voting/forgetting.js";
import "./voting/unsent-votes.js";

const SECONDS_BUSY = 10; // after which a form whose answer never came may be sent again

document.addEventListener("submit", confirmSubmission, true);
document.addEventListener("htmx:confirm", async (event) => {
  if (!event.detail.question) return;
  event.preventDefault();
  if (await confirm(event.detail.question)) event.detail.issueRequest(true);
});

// On a slow connection people press again, and the same thing would be made twice.
document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-once]")) return;
  if (event.target.ariaBusy) event.preventDefault();
  event.target.ariaBusy = "true";
  setTimeout(() => (event.target.ariaBusy = null), SECONDS_BUSY * 1000);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-back]")) history.back();
  const button = target.closest("[data-reveal]");
  if (!button) return;
  const input = document.getElementById(button.dataset.reveal);
  input.type = input.type === "password" ? "text" : "password";
  button.textContent = input.type === "password" ? gettext("Show") : gettext("Hide");
});

for (const button of document.querySelectorAll("[data-back]")) button.hidden = history.length < 2;

// A long form comes back at its top, where its error cannot be seen.
document.querySelector('[aria-invalid="true"]')?.focus();

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const input = document.getElementById(button.dataset.copy);
  input.select();
  // The clipboard API is missing on a club's plain-HTTP network.
  await (navigator.clipboard?.writeText(input.value) ?? document.execCommand("copy"));
  toast(gettext("Copied."));
});

document.addEventListener("change", (event) => {
  const { ticks } = event.target.dataset;
  if (ticks) for (const box of document.getElementsByName(ticks)) box.checked = event.target.checked;
});

for (const select of document.querySelectorAll("select[data-guess-time-zone]:not(:has([selected]))")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-CSRFToken"] = csrfToken()));
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => toast(explain(xhr.status, xhr.responseText), { error: true }));
document.addEventListener("htmx:sendError", () => toast(gettext("No connection. Please try again."), { error: true }));
