import { toast } from "../toast.js";
import { Outbox } from "./outbox.js";

const sheet = document.getElementById("own-votes");

const outbox = new Outbox(sheet.dataset, {
  onReply({ refused, standing }) {
    for (const picture of Object.keys(refused)) {
      if (picture in standing) mark(picture, standing[picture]);
      else tileOf(picture)?.remove();
    }
  },
  onStop(reason) {
    toast(reason, { error: true });
    for (const button of sheet.querySelectorAll("[data-verdict]")) button.disabled = true;
  },
});

function tileOf(picture) {
  return sheet.querySelector(`[data-picture="${picture}"]`);
}

function mark(picture, verdict) {
  for (const button of tileOf(picture)?.querySelectorAll("[data-verdict]") ?? []) {
    button.setAttribute("aria-pressed", button.dataset.verdict === String(verdict));
  }
}

sheet.addEventListener("click", ({ target }) => {
  if (!target.dataset.verdict) return;
  const tile = target.closest("[data-picture]");
  const was = tile.querySelector("[aria-pressed=true]")?.dataset.verdict;
  outbox.add(tile.dataset.picture, Number(target.dataset.verdict), was && Number(was));
  mark(tile.dataset.picture, target.dataset.verdict);
});

for (const { picture, verdict } of outbox.unsaved) mark(picture, verdict);
