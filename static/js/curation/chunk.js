// `fetch` cannot say how much of a body has gone, and on a slow line one chunk takes minutes.

import { csrfToken, explain, Refusal } from "../http.js";

const STALLED_MS = 60_000;
const REPLY_MS = 180_000; // the last bytes may still be in the system's buffers, and a crowded site queues chunks

/** Resolves to the server's reply. However slow the line, it gives up only when nothing moves. */
export function postChunk(url, chunk, onProgress) {
  const request = new XMLHttpRequest();
  let timer;

  function allow(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), milliseconds);
  }

  request.upload.onprogress = ({ loaded, total }) => {
    allow(loaded < total ? STALLED_MS : REPLY_MS);
    onProgress(loaded);
  };
  request.open("POST", url);
  request.setRequestHeader("Accept", "application/json");
  request.setRequestHeader("X-CSRFToken", csrfToken());
  allow(STALLED_MS);
  request.send(chunk);
  return new Promise((resolve) => (request.onloadend = resolve)).then(() => {
    clearTimeout(timer);
    return replyTo(url, request);
  });
}

function replyTo(url, { status, responseText, responseURL }) {
  if (!status || status >= 500) throw new Error("The chunk did not arrive.");
  if (!responseURL.endsWith(url)) throw new Refusal(gettext("You are signed out. Reload the page to sign in again."));
  if (status >= 400) throw new Refusal(explain(status, responseText));
  return JSON.parse(responseText);
}
