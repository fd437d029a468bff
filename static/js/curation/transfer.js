// Sends files in chunks, a few at a time, and keeps trying for as long as the connection is away.

import { Refusal, sendForJson } from "../http.js";

const AT_ONCE = 3;
const CHUNK_TIMEOUT_MS = 180_000;
const LONGEST_WAIT_MS = 5000;

const waiting = [];
let running = 0;

/** Tells a file from another of the same name, to resume it after a reload. */
export const fingerprint = (file) => `${file.size}-${file.lastModified}`;

/** Announce the files, all at once so that each has begun before the deadline. `sent` resolves later. */
export async function upload(url, files, fields = new FormData(), nameOf = (file) => file.name) {
  const offered = files.map((file) => ({ name: nameOf(file), size: file.size, fingerprint: fingerprint(file) }));
  fields.set("offered", JSON.stringify(offered));
  const { uploads, next } = await sendForJson(url, fields);
  return { next, sent: Promise.all(uploads.map((status, index) => transfer(files[index], status))) };
}

/** Say why `upload` did not begin. */
export function showFailure(element, error) {
  element.textContent = error instanceof Refusal ? error.message : gettext("The site cannot be reached. Please try again.");
  element.hidden = false;
}

/** Resolves to whether the server has had its say on the file. */
export function transfer(file, status) {
  const row = addRow(file);
  return new Promise((resolve) => {
    waiting.push(() => sendChunks(file, status, row).then(resolve));
    startNext();
  });
}

function startNext() {
  while (running < AT_ONCE && waiting.length) {
    running += 1;
    waiting.shift()().finally(() => {
      running -= 1;
      startNext();
    });
  }
  report();
}

async function sendChunks(file, status, row) {
  try {
    while (status.state === "receiving") {
      row.querySelector("progress").value = status.received;
      status = await persist(`${status.url}?offset=${status.received}`, await read(file, status));
    }
  } catch (error) {
    row.className = "errorlist";
    row.textContent = `${file.name}: ${error.message}`;
    return false;
  }
  row.remove();
  document.body.dispatchEvent(new Event("uploaded"));
  return true;
}

async function read(file, { received, chunkBytes }) {
  try {
    return await file.slice(received, received + chunkBytes).arrayBuffer();
  } catch {
    throw new Error(gettext("The file has been moved or changed. Choose it again."));
  }
}

async function persist(url, chunk) {
  for (let failures = 0; ; failures++) {
    try {
      const status = await sendForJson(url, chunk, { signal: AbortSignal.timeout(CHUNK_TIMEOUT_MS) });
      if (failures) report();
      return status;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      report(gettext("The site cannot be reached. The upload carries on by itself when it can."));
      await new Promise((resolve) => setTimeout(resolve, Math.min(500 * 2 ** failures, LONGEST_WAIT_MS)));
    }
  }
}

function addRow(file) {
  const label = Object.assign(document.createElement("p"), { className: "clipped", textContent: file.name });
  const bar = Object.assign(document.createElement("progress"), { max: file.size || 1, value: 0, ariaLabel: file.name });
  const row = document.createElement("li");
  row.append(label, bar);
  document.querySelector("#transfers ul").append(row);
  return row;
}

function report(trouble) {
  const left = running + waiting.length;
  const section = document.querySelector("#transfers");
  const toGo = ngettext("%s file to go. Keep this page open.", "%s files to go. Keep this page open.", left);
  section.querySelector("[role=status]").textContent = trouble ?? (left ? interpolate(toGo, [left]) : "");
  section.hidden = !section.querySelector("li");
}

addEventListener("beforeunload", (event) => {
  if (document.querySelector("#transfers progress")) event.preventDefault();
});
