// The small behaviours that any page can ask for with a data attribute.

import { csrfToken, explain } from "./http.js";
import "./lightbox.js";
import { toast } from "./toast.js";

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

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
