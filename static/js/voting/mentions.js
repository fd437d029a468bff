// Offers members' names beneath a comment while an @ is being typed.

import { sendForJson } from "../http.js";

const UNFINISHED = /(?<=^|\s)@([^@\n]{0,30})$/;

const typedName = (box) => box.value.slice(0, box.selectionStart).match(UNFINISHED)?.[1];

async function findNames(typed) {
  const url = `${document.getElementById("live").dataset.names}?${new URLSearchParams({ q: typed })}`;
  return sendForJson(url).then(({ names }) => names, () => []); // a name that is typed out in full works as well
}

function offer(box, typed, name) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "button small", textContent: `@${name}` });
  const end = box.selectionStart;
  button.addEventListener("click", () => {
    box.setRangeText(`${name} `, end - typed.length, end, "end");
    box.focus();
    button.parentElement.replaceChildren();
  });
  return button;
}

document.addEventListener("input", async ({ target: box }) => {
  if (!box.matches("textarea")) return;
  const typed = typedName(box);
  const names = typed === undefined ? [] : await findNames(typed);
  if (typed === typedName(box)) box.form.querySelector("[data-offers]").replaceChildren(...names.map((name) => offer(box, typed, name)));
});

document.addEventListener("reset", ({ target }) => target.querySelector("[data-offers]")?.replaceChildren());
