import { refresh } from "./live.js";
import "./mentions.js";

// The server picks a first place to show. Naming it keeps a refresh from picking another.
const showing = document.getElementById("places")?.dataset.showing;
const address = new URL(location);
if (showing && !address.searchParams.has("show")) {
  address.searchParams.set("show", showing);
  history.replaceState(null, "", address);
}

document.addEventListener("click", (event) => {
  const { tickFirst } = event.target.dataset;
  if (tickFirst) document.getElementsByName("pictures").forEach((box, index) => (box.checked = index < tickFirst));

  const link = event.target.closest("a[data-in-place]");
  if (link) {
    event.preventDefault();
    history.replaceState(null, "", link.href);
    refresh();
  }
});
