import { pathOf, takeDrops } from "../curation/dropping.js";
import { showFailure, upload } from "../curation/transfer.js";

const form = document.querySelector("#import");
const problem = form.querySelector("[role=alert]");
let chosen = [];

function choose(files) {
  chosen = files.filter((file) => !file.name.startsWith("."));
  const count = interpolate(ngettext("%(count)s file chosen", "%(count)s files chosen", chosen.length), { count: chosen.length }, true);
  form.querySelector("[data-chosen]").textContent = chosen.length === 1 ? chosen[0].name : count;
}

async function submit(event) {
  event.preventDefault();
  event.submitter.disabled = problem.hidden = true;
  try {
    const { next, sent } = await upload(form.action, chosen, new FormData(form), pathOf);
    document.querySelector("#transfers").scrollIntoView({ block: "nearest" });
    if ((await sent).every(Boolean)) location.assign(next);
  } catch (error) {
    showFailure(problem, error);
  }
  event.submitter.disabled = false;
  event.submitter.focus({ preventScroll: true });
}

form.addEventListener("submit", submit);
form.addEventListener("change", ({ target }) => target.files && choose([...target.files]));
takeDrops(form.querySelector(".dropzone"), choose);
