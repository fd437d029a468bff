import "./live.js";
import "./mentions.js";

// The server picks a first place to show. Naming it keeps a refresh from picking another.
const showing = document.getElementById("places")?.dataset.showing;
const address = new URL(location);
if (showing && !address.searchParams.has("show")) {
  address.searchParams.set("show", showing);
  history.replaceState(null, "", address);
}

const boxes = document.getElementsByName("pictures");

function countTicks() {
  const badge = document.getElementById("ticked");
  const count = [...boxes].filter(({ checked }) => checked).length;
  const text = count ? interpolate(ngettext("%(count)s ticked", "%(count)s ticked", count), { count }, true) : "";
  if (badge && badge.textContent !== text) badge.textContent = text;
}

addEventListener("change", countTicks); // on the window, to come after “Tick all” has done its work
document.getElementById("live").addEventListener("redrawn", countTicks);

document.addEventListener("click", (event) => {
  const { tickFirst } = event.target.dataset;
  if (tickFirst) {
    boxes.forEach((box, index) => (box.checked = index < tickFirst));
    countTicks();
  }
});
