import { toast } from "../toast.js";
import { takeDrops } from "./dropping.js";
import { fingerprint, showFailure, transfer, upload } from "./transfer.js";

// What systems and editors leave in a folder of scans.
const CLUTTER = /^\.|^thumbs\.db$|^desktop\.ini$|\.(xmp|pp3|dop|aae)$/i;

const form = document.querySelector("#upload");
let chosen = [];

function choose(files) {
  const wanted = files.filter((file) => !CLUTTER.test(file.name));
  const log = wanted.find((file) => /\.json$/i.test(file.name));
  if (log) {
    const carrier = new DataTransfer();
    carrier.items.add(log);
    form.elements.roll_log.files = carrier.files;
  }
  chosen = wanted.filter((file) => file !== log);
  const count = interpolate(ngettext("%s scan chosen", "%s scans chosen", chosen.length), [chosen.length]);
  form.querySelector("[data-chosen]").textContent = chosen.length ? `${count}${log ? ` + ${log.name}` : ""}` : "";
}

async function submit(event) {
  event.preventDefault();
  const problem = form.querySelector("[role=alert]");
  event.submitter.disabled = true;
  try {
    await upload(form.action, chosen, new FormData(form));
    problem.hidden = true;
    choose([]);
    // What is true of one picture or roll must not slip into the next upload.
    for (const name of ["roll_log", "roll", "frame", "title", "description"]) form.elements[name].value = "";
    document.querySelector("#transfers").scrollIntoView({ block: "nearest" });
  } catch (error) {
    showFailure(problem, error);
  }
  event.submitter.disabled = false;
}

function resume(files) {
  const rows = [...document.querySelectorAll("#interrupted li")];
  for (const file of files) {
    const row = rows.find(({ dataset }) => dataset.name === file.name && dataset.fingerprint === fingerprint(file));
    if (!row?.isConnected) continue;
    const { url, received, chunkBytes } = row.dataset;
    transfer(file, { state: "receiving", url, received: Number(received), chunkBytes: Number(chunkBytes) });
    row.remove();
  }
  if (rows.every((row) => row.isConnected)) toast(gettext("None of those is one of these files, unchanged."), { error: true });
  document.querySelector("#interrupted").hidden = !rows.some((row) => row.isConnected);
}

document.querySelector("#resume")?.addEventListener("change", (event) => resume(event.target.files));

if (form) {
  form.addEventListener("submit", submit);
  form.addEventListener("change", ({ target }) => {
    if (!("scans" in target.dataset)) return;
    choose([...target.files]);
    target.value = "";
  });
  takeDrops(form.querySelector(".dropzone"), choose);
}
