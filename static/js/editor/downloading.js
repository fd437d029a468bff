import { send } from "../http.js";

const KEPT_MS = 60_000; // the browser may ask where to save it first

/** @param {string} url @param {object} body Fetched, not navigated to, so that a refusal loses nothing on the page. */
export async function download(url, body) {
  const response = await send(url, body);
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const [, plain, encoded] = disposition.match(/filename="(.*)"|filename\*=utf-8''(.*)/) ?? [];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: plain ?? decodeURIComponent(encoded) }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
