// The form for a roll, and the uploads that an earlier visit left unfinished.

import { confirm } from "../dialog.js";
import { Refusal } from "../http.js";
import { toast } from "../toast.js";
import { takeDrops } from "./dropping.js";
import { isSending, megabytes } from "./progress.js";
import { fingerprint, persist, showFailure, transfer, upload } from "./transfer.js";

// What systems and editors leave in a folder of scans.
const CLUTTER = /^\.|^thumbs\.db$|^desktop\.ini$|\.(xmp|pp3|dop|aae)$/i;
// A key that only the apps' logs have. The server reads the log; this tells it from a scanner's or a cloud's JSON.
const ROLL_LOG = /[":](film_?Stock|DocumentName|SpectralSensitivity|ImageNumber)"|"frames"\s*:\s*\[[^\]]*?"count"/i;
const LOG_HEAD_BYTES = 2 ** 16;

const form = document.querySelector("#upload");
const outcome = document.querySelector("#outcome");
const problem = form?.querySelector("[role=alert]");
const markOf = (file) => `${file.name} ${fingerprint(file)}`;
let chosen = [];
let leftOut = []; // the names of JSON files that are not the roll's log
let submitting = null; // the AbortController of the latest submission

async function isRollLog(file) {
  const head = await file.slice(0, LOG_HEAD_BYTES).text().catch(() => "");
  return ROLL_LOG.test(head.replaceAll("\0", "")); // without its zeros, UTF-16 reads as ASCII
}

async function add(files) {
  const wanted = files.filter((file) => !CLUTTER.test(file.name));
  const json = wanted.filter((file) => /\.json$/i.test(file.name));
  const logs = [];
  for (const file of json) if (await isRollLog(file)) logs.push(file);
  const log = logs.length === 1 ? logs[0] : null; // of several, a guess could give a roll the wrong film
  leftOut = [...new Set([...leftOut, ...json.filter((file) => file !== log).map((file) => file.name)])];
  if (log) {
    const carrier = new DataTransfer();
    carrier.items.add(log);
    form.elements.roll_log.files = carrier.files;
  }
  const byMark = new Map([...chosen, ...wanted.filter((file) => !json.includes(file))].map((file) => [markOf(file), file]));
  chosen = [...byMark.values()].sort((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
  showChosen();
}

function clear() {
  stopSubmitting();
  chosen = [];
  leftOut = [];
  form.elements.roll_log.value = "";
  showChosen();
}

function showChosen() {
  const names = [...form.elements.roll_log.files, ...chosen].map((file) => file.name);
  const count = interpolate(ngettext("%s scan chosen", "%s scans chosen", chosen.length), [chosen.length]);
  const size = megabytes(chosen.reduce((total, file) => total + file.size, 0));
  form.querySelector("[data-chosen]").textContent = names.length ? `${count} · ${size}` : "";
  form.querySelector("[data-names]").textContent = names.join(", ");
  const note = interpolate(gettext("Left out, as neither a scan nor this roll's one log: %s"), [leftOut.join(", ")]);
  form.querySelector("[data-left-out]").textContent = leftOut.length ? note : "";
  form.querySelector("[data-clear]").hidden = !names.length && !leftOut.length;
}

function stopSubmitting() {
  submitting?.abort();
  problem.hidden = true;
  form.ariaBusy = "false";
}

async function submit(event) {
  event.preventDefault();
  // A disabled button would drop the focus. A submission that has failed gives way to a new one.
  if (form.ariaBusy === "true" && problem.hidden) return;
  stopSubmitting();
  submitting = new AbortController();
  const [files, fields, { signal }] = [chosen, new FormData(form), submitting];
  form.ariaBusy = "true";
  try {
    const attempt = () => checkRollLog(fields.get("roll_log")).then(() => upload(form.action, files, fields, undefined, signal));
    const { sent } = await persist(attempt, showRetrying, signal);
    problem.hidden = true;
    chosen = chosen.filter((file) => !files.includes(file));
    leftOut = [];
    // What is folded away must not slip into the next roll unseen.
    for (const field of form.querySelectorAll("details [name]")) field.value = "";
    showChosen();
    takeInterrupted(files);
    follow(sent);
  } catch (error) {
    if (signal.aborted) return;
    showFailure(problem, error);
  }
  form.ariaBusy = "false";
}

function showRetrying() {
  problem.textContent = gettext("The site cannot be reached, so nothing is submitted yet. This page keeps trying.");
  problem.hidden = false;
}

/** To `fetch`, a file that cannot be read looks like a lost connection. */
async function checkRollLog(log) {
  try {
    if (log.name) await log.slice(0, 1).arrayBuffer();
  } catch {
    throw new Refusal(gettext("The roll log has been moved or changed. Choose it again."));
  }
}

/** The files that had been interrupted, each with its status. Their rows go. */
function takeInterrupted(files) {
  const taken = [];
  for (const row of document.querySelectorAll("#interrupted li")) {
    const { mark, url, received, chunkBytes } = row.dataset;
    const file = files.find((each) => markOf(each) === mark);
    if (!file) continue;
    taken.push([file, { state: "receiving", url, received: Number(received), chunkBytes: Number(chunkBytes) }]);
    row.remove();
  }
  return taken;
}

function resume(files) {
  const taken = takeInterrupted(files);
  if (taken.length) follow(Promise.all(taken.map(([file, status]) => transfer(file, status))));
  else toast(gettext("Those are other files, or they have changed since."), { error: true });
}

async function follow(sent) {
  const transfers = document.querySelector("#transfers");
  transfers.focus({ preventScroll: true });
  transfers.scrollIntoView({ block: "center" });
  const outcomes = await sent;
  if (isSending() || !outcomes.every(Boolean)) return;
  if (!document.querySelector("#interrupted li")) toast(gettext("The upload is finished."));
  if ([transfers, document.body].includes(document.activeElement)) outcome.focus({ preventScroll: true });
}

document.querySelector("#resume")?.addEventListener("change", ({ target }) => {
  resume([...target.files]);
  target.value = "";
});

document.querySelector("#give-up-all")?.addEventListener("click", async ({ target }) => {
  if (await confirm(target.dataset.confirm)) for (const button of document.querySelectorAll("#interrupted li button")) button.click();
});

// A button that goes with its notice would take the focus with it.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.shouldSwap && detail.requestConfig.verb === "post") outcome.focus({ preventScroll: true });
});

if (form) {
  form.addEventListener("submit", submit);
  form.addEventListener("change", ({ target }) => {
    if (target.type !== "file") return;
    if (!("scans" in target.dataset)) return showChosen();
    add([...target.files]);
    target.value = "";
  });
  form.querySelector("[data-clear]").addEventListener("click", () => {
    clear();
    form.querySelector("[data-scans]").focus();
  });
  takeDrops(form.querySelector(".dropzone"), add);
  addEventListener("beforeunload", (event) => form.ariaBusy === "true" && event.preventDefault());
}
