// A button or link with data-wait says so while its page is on the way. A large round takes seconds to count.

const labels = new Map();

export function beginWaiting(control, words = control.dataset.wait) {
  if (!labels.has(control)) labels.set(control, control.textContent);
  control.textContent = words;
  control.classList.add("waiting");
  control.ariaDisabled = true;
  control.toggleAttribute("data-scripted", true);
}

export function endWaiting() {
  for (const [control, label] of labels) {
    control.textContent = label;
    control.classList.remove("waiting");
    control.ariaDisabled = null;
    control.removeAttribute("data-scripted");
  }
  labels.clear();
}

document.addEventListener("submit", (event) => {
  const { submitter } = event;
  if (labels.has(submitter)) event.preventDefault();
  else if (submitter?.dataset.wait) beginWaiting(submitter);
});

document.addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
  if (target.matches("a[data-wait]") && !(ctrlKey || metaKey || shiftKey)) beginWaiting(target);
});

addEventListener("pageshow", ({ persisted }) => persisted && endWaiting());
