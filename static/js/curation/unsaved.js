// Asks before leaving a page whose form, marked data-unsaved, has been typed in.

let typedIn = null;

document.addEventListener("input", ({ target }) => {
  if (target.type !== "checkbox" && target.form?.matches("[data-unsaved]")) typedIn = target.form;
});
document.addEventListener("submit", ({ target }) => target === typedIn && (typedIn = null));
addEventListener("beforeunload", (event) => typedIn && event.preventDefault());
