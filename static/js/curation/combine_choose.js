const form = document.querySelector("#choose");

function count() {
  const chosen = form.querySelectorAll(":checked").length;
  for (const box of form.querySelectorAll("[type=checkbox]")) box.disabled = !box.checked && chosen >= form.dataset.most;
  form.querySelector("button").disabled = chosen < 2;
  const text = chosen < 2 ? gettext("Choose at least two.") : interpolate(ngettext("%s chosen", "%s chosen", chosen), [chosen]);
  form.querySelector("[role=status]").textContent = text;
}

form.addEventListener("change", count);
addEventListener("pageshow", count); // going back restores the ticks
count();
