// A link with data-zoom opens its picture full screen. The arrows, or a swipe, walk through the links of the same list.

const SWIPE_PIXELS = 60;

const dialog = document.querySelector(".lightbox");
const image = dialog.querySelector("img");
let neighbours = [];
let current = 0;
let touchedAt = null;

export function zoom(url, caption = "") {
  neighbours = [];
  show(url, caption);
}

function show(url, caption) {
  image.src = url;
  image.alt = caption || gettext("The picture, enlarged");
  const place = neighbours.length > 1 && interpolate(gettext("%(number)s of %(all)s"), { number: current + 1, all: neighbours.length }, true);
  dialog.querySelector("p").textContent = [place, caption].filter(Boolean).join(" · ");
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

dialog.addEventListener("touchstart", ({ touches }) => {
  touchedAt = touches.length === 1 && visualViewport.scale < 1.01 ? touches[0].clientX : null; // not while pinching or panning
}, { passive: true });

dialog.addEventListener("touchend", ({ changedTouches: [touch] }) => {
  if (touchedAt !== null && Math.abs(touch.clientX - touchedAt) > SWIPE_PIXELS) step(Math.sign(touchedAt - touch.clientX));
});

dialog.addEventListener("close", () => image.removeAttribute("src"));
