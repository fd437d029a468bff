import { followForm } from "./previews.js";

const form = document.querySelector("#design");
const { printer, card_size: size, pattern, new_artwork: artwork } = form.elements;

function offerWhatFits() {
  const frame = [...size].find((choice) => choice.value === "80x120");
  frame.disabled = printer.value === "online";
  if (frame.disabled && frame.checked) size.value = "tarot"; // the nearest
  form.querySelector("[data-artwork]").hidden = pattern.value !== "own";
  if (pattern.value !== "own") artwork.value = "";
  // The server would have to refuse the whole request, without the form.
  const isTooLarge = artwork.files[0]?.size > artwork.dataset.largest;
  artwork.setCustomValidity(isTooLarge ? gettext("That file is larger than 10 MB. Save it as a JPEG.") : "");
}

form.addEventListener("input", offerWhatFits);
artwork.addEventListener("change", () => artwork.files.length && form.requestSubmit()); // saving it shows it
offerWhatFits();
followForm(form);
