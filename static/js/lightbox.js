// A link with data-zoom opens its picture full screen. The arrows walk through the links of the same list.

const dialog = document.querySelector(".lightbox");
const image = dialog.querySelector("img");
let neighbours = [];
let current = 0;

export function zoom(url, caption = "") {
  neighbours = [];
  show(url, caption);
}

function show(url, caption) {
  image.src = url;
  image.alt = caption || gettext("The picture, enlarged");
  dialog.querySelector("p").textContent = caption;
  for (const button of dialog.querySelectorAll("[data-step]")) button.hidden = neighbours.length < 2;
  if (!dialog.open) dialog.showModal();
}

function step(by) {
  if (!neighbours.length) return;
  current = (current + by + neighbours.length) % neighbours.length;
  show(neighbours[current].href, neighbours[current].dataset.zoom);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-zoom]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  neighbours = [...(link.closest("ul, ol")?.querySelectorAll("a[data-zoom]") ?? [link])];
  current = neighbours.indexOf(link);
  step(0);
});

dialog.addEventListener("click", (event) => {
  if (event.target.dataset.step) step(Number(event.target.dataset.step));
  else dialog.close();
});

dialog.addEventListener("keydown", (event) => {
  event.stopPropagation(); // the page's own keys rest while a picture is open
  if (event.key === "ArrowLeft") step(-1);
  if (event.key === "ArrowRight") step(1);
});

dialog.addEventListener("close", () => image.removeAttribute("src"));
