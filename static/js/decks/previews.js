import { toast } from "../toast.js";

/** Keep each img[data-preview] in step with the form. One request is out at a time, and the last change always shows. */
export function followForm(form) {
  for (const image of form.querySelectorAll("img[data-preview]")) {
    let shown = address(form, image);

    async function refresh() {
      if (image.ariaBusy || shown === address(form, image)) return;
      image.ariaBusy = "true";
      image.src = shown = address(form, image);
      await image.decode().catch(() => toast(gettext("The preview could not be drawn. The next change tries again."), { error: true }));
      image.ariaBusy = null;
      refresh();
    }

    form.addEventListener("input", refresh);
    if (form.querySelector(".errorlist")) image.src = shown; // the form holds more than was saved
  }
}

function address(form, image) {
  const fields = [...new FormData(form)].filter(([name, value]) => typeof value === "string" && name !== "csrfmiddlewaretoken");
  return `?${new URLSearchParams([["preview", image.dataset.preview], ...fields])}`;
}
