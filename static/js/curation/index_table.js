// What is typed in one ticked row goes into all of them.

import "./unsaved.js";

const ticked = "tr:has([name=ticked]:checked)";

document.querySelector("#index-table").addEventListener("input", ({ target, currentTarget }) => {
  if (target.type === "checkbox" || !target.closest(ticked)) return;
  const column = target.name.slice(target.name.indexOf("-"));
  for (const input of currentTarget.querySelectorAll(`${ticked} [name$="${column}"]:not([type=hidden])`)) {
    if (input !== target) input.value = target.value;
  }
});

const boxes = [...document.getElementsByName("ticked")];
let last = 0;

boxes.forEach((box, place) => box.addEventListener("click", ({ shiftKey }) => {
  if (shiftKey) for (const other of boxes.slice(Math.min(last, place), Math.max(last, place) + 1)) other.checked = box.checked;
  last = place;
}));
