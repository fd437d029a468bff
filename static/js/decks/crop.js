import { followForm } from "./previews.js";

const form = document.querySelector("#crop");
const image = form.querySelector("img[data-preview]");
const resolution = form.querySelector("[data-dpi]");
const { x, y, zoom } = form.elements;

function set(values) {
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  form.dispatchEvent(new Event("input"));
}

function showResolution() {
  const dpi = Math.round(resolution.dataset.dpi / zoom.value);
  const verdict = dpi < resolution.dataset.soft ? gettext("%(dpi)s dpi: this will print soft.") : gettext("%(dpi)s dpi: sharp enough to print.");
  resolution.value = interpolate(verdict, { dpi }, true);
}

image.addEventListener("pointerdown", (start) => {
  const from = { x: x.valueAsNumber, y: y.valueAsNumber };
  const { width, height } = form.dataset;
  const scale = zoom.value * Math.max(image.clientWidth / width, image.clientHeight / height);
  image.setPointerCapture(start.pointerId);
  image.onpointermove = ({ clientX, clientY }) =>
    set({ x: from.x - (clientX - start.clientX) / (width * scale), y: from.y - (clientY - start.clientY) / (height * scale) });
});
image.addEventListener("lostpointercapture", () => (image.onpointermove = null));

form.querySelector("[data-uncrop]").addEventListener("click", () => set({ x: 0.5, y: 0.5, zoom: 1 }));
form.addEventListener("input", showResolution);
showResolution();
followForm(form);
