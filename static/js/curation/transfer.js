// Sends files in chunks, a few at a time, and keeps trying for as long as the connection is away.

import { Refusal, sendForJson } from "../http.js";
import { postChunk } from "./chunk.js";
import { reasonFor } from "./failures.js";
import { isSending, track } from "./progress.js";

const AT_ONCE = 3;
const LONGEST_WAIT_MS = 5000;
const ANNOUNCING_MS = 60_000;

const waiting = [];
let running = 0;
let wakeLock = null;

/** Tells a file from another of the same name, to resume it after a reload. */
export const fingerprint = (file) => `${file.size}-${file.lastModified}`;

/** Announce the files, all at once so that each has begun before the deadline. `sent` resolves later. */
export async function upload(url, files, fields = new FormData(), nameOf = (file) => file.name, stop = null) {
  const offered = files.map((file) => ({ name: nameOf(file), size: file.size, fingerprint: fingerprint(file) }));
  fields.set("offered", JSON.stringify(offered));
  const { uploads, next } = await sendForJson(url, fields, { signal: AbortSignal.timeout(ANNOUNCING_MS) });
  stop?.throwIfAborted();
  return { next, sent: Promise.all(uploads.map((status, index) => transfer(files[index], status))) };
}

/** Say why `upload` did not begin. */
export function showFailure(element, error) {
  element.textContent = reasonFor(error);
  element.hidden = false;
}

/** Try until it works or is refused, or until the signal `stop` is aborted. */
export async function persist(attempt, onFailure, stop = null) {
  for (let failures = 0; ; failures++) {
    stop?.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Refusal || stop?.aborted) throw error;
      onFailure();
      await new Promise((resolve) => setTimeout(resolve, Math.min(500 * 2 ** failures, LONGEST_WAIT_MS)));
    }
  }
}

/** Resolves to whether the server has had its say on the file. */
export function transfer(file, status) {
  const progress = track(file, status.received);
  return new Promise((resolve) => {
    waiting.push(() => sendChunks(file, status, progress).then(resolve));
    queueMicrotask(startNext); // once its whole batch is counted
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
  stayAwake();
}

async function sendChunks(file, status, progress) {
  progress.start();
  try {
    while (status.state === "receiving") {
      const { url, received } = status;
      const chunk = await read(file, status);
      const send = () => postChunk(`${url}?offset=${received}`, chunk, (bytes) => progress.advance(received + bytes));
      status = await persist(send, progress.cutOff);
      progress.advance(status.received);
    }
  } catch (error) {
    progress.fail(error.message);
    return false;
  }
  progress.end();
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

/** A phone that locks its screen stops sending. */
function stayAwake() {
  if (running && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

document.addEventListener("visibilitychange", stayAwake);
addEventListener("beforeunload", (event) => isSending() && event.preventDefault());
