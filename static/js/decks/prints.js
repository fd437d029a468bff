import { upload } from "../curation/transfer.js";
import { toast } from "../toast.js";

let isChoosing = false;

// The list refreshes itself, which would take the input away from under an open file dialogue.
document.addEventListener("click", ({ target }) => (isChoosing = "print" in target.dataset));
document.addEventListener("cancel", () => (isChoosing = false), true);
document.addEventListener("htmx:beforeSwap", ({ detail }) => (detail.shouldSwap &&= !isChoosing));

document.addEventListener("change", async ({ target }) => {
  if (!target.dataset.print) return;
  isChoosing = false;
  try {
    await upload(target.dataset.print, [...target.files]);
  } catch (error) {
    toast(error.message, { error: true });
  }
});
