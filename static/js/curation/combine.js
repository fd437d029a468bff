import { previewer } from "./previewer.js";

const form = document.querySelector("#combine");
const refresh = previewer(form.querySelector("img"), location.href, () => new FormData(form));

form.addEventListener("input", refresh);
refresh();
