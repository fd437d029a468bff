// What is typed in one ticked row goes into all of them.

const ticked = "tr:has([name=ticked]:checked)";

document.querySelector("#index-table").addEventListener("input", ({ target, currentTarget }) => {
  if (target.type === "checkbox" || !target.closest(ticked)) return;
  const column = target.name.slice(target.name.indexOf("-"));
  for (const input of currentTarget.querySelectorAll(`${ticked} [name$="${column}"]:not([type=hidden])`)) {
    if (input !== target) input.value = target.value;
  }
});
