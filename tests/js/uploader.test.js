import assert from "node:assert/strict";
import { test } from "node:test";

import { element, pass, requests, settle, textsIn } from "./page.js";
import { postChunk } from "../../static/js/curation/chunk.js";
import { isSending } from "../../static/js/curation/progress.js";
import { transfer, upload } from "../../static/js/curation/transfer.js";
import { Refusal } from "../../static/js/http.js";

const DONE = { state: "done" };

const last = () => requests.at(-1);
const sent = () => requests.map(({ url, body }) => [url, body]);
const errors = () => textsIn("#transfers .errorlist");
const receiving = (received, url = "/uploads/1/") => ({ state: "receiving", url, received, chunkBytes: 4 });

function scan(text, name = "scan.tif") {
  return { name, size: text.length, lastModified: 5, slice: (...range) => ({ arrayBuffer: async () => text.slice(...range) }) };
}

async function begin(file, status = receiving(0)) {
  const outcome = transfer(file, status);
  await settle();
  return { outcome };
}

test("a file goes in chunks, from wherever the server says that it has got to", async () => {
  const { outcome } = await begin(scan("0123456789"), receiving(2));
  assert.equal(last().headers["X-CSRFToken"], "the token");
  await last().answer(receiving(8)); // another tab has sent some
  await last().answer(DONE);
  assert.deepEqual(sent(), [["/uploads/1/?offset=2", "2345"], ["/uploads/1/?offset=8", "89"]]);
  assert.deepEqual([await outcome, isSending()], [true, false]);
});

test("all files are announced at once, and then go three at a time", async () => {
  const files = ["a", "b", "c", "d"].map((name) => scan("01", name));
  const begun = upload("/begin/", files);
  const offered = files.map(({ name }) => ({ name, size: 2, fingerprint: "2-5" }));
  assert.deepEqual(JSON.parse(last().body.get("offered")), offered);
  await requests.pop().answer({ next: "/next/", uploads: files.map(({ name }) => receiving(0, `/${name}/`)) });
  assert.deepEqual(sent().map(([url]) => url), ["/a/?offset=0", "/b/?offset=0", "/c/?offset=0"]);
  await requests[1].answer(DONE);
  assert.equal(last().url, "/d/?offset=0");
  for (const index of [0, 2, 3]) await requests[index].answer(DONE);
  assert.deepEqual(await (await begun).sent, [true, true, true, true]);
});

test("an upload that is called off while it is announced sends nothing", async () => {
  const stop = new AbortController();
  const refused = assert.rejects(upload("/begin/", [scan("01")], undefined, undefined, stop.signal), { name: "AbortError" });
  stop.abort();
  await requests.pop().answer({ uploads: [receiving(0)] });
  await refused;
  assert.deepEqual(requests, []);
});

test("a chunk that does not arrive goes again, after pauses that grow to five seconds", async () => {
  const { outcome } = await begin(scan("0123"));
  for (const [failures, pause] of [500, 1000, 2000, 4000, 5000, 5000].entries()) {
    await (failures % 2 ? last().drop() : last().answer({}, 503));
    assert.match(element("#transfers [role=status]").textContent, /carries on by itself/);
    await pass(pause - 1);
    assert.equal(requests.length, failures + 1);
    await pass(1);
  }
  await last().answer(DONE);
  assert.deepEqual(sent(), Array(7).fill(["/uploads/1/?offset=0", "0123"]));
  assert.deepEqual([await outcome, errors()], [true, []]);
});

test("a refused file says why, and the others carry on", async () => {
  const [refused, other] = [await begin(scan("01", "big.tif")), await begin(scan("01"))];
  await requests[0].answer({ error: "The disk is full." }, 409);
  await requests[1].answer(DONE);
  await pass(60_000);
  assert.deepEqual([await refused.outcome, await other.outcome, requests.length], [false, true, 2]);
  assert.deepEqual(errors(), ["big.tif: The disk is full."]);
});

test("a file that can no longer be read says so", async () => {
  const { outcome } = await begin({ ...scan("01"), slice: () => ({ arrayBuffer: () => Promise.reject(new DOMException()) }) });
  assert.deepEqual([await outcome, requests], [false, []]);
  assert.deepEqual(errors(), ["scan.tif: The file has been moved or changed. Choose it again."]);
});

test("the sign-in page is not taken for an answer", async () => {
  const refused = assert.rejects(postChunk("/uploads/1/", "01"), (error) => error instanceof Refusal && /signed out/.test(error.message));
  await last().answer({}, 200, "/accounts/login/");
  await refused;
});

test("a chunk may take any time while it moves, and longer to be answered", async () => {
  const reported = [];
  const reply = postChunk("/uploads/1/", "0123456789", (bytes) => reported.push(bytes));
  for (const loaded of [3, 6, 10]) {
    await pass(59_000);
    last().upload.onprogress({ loaded, total: 10 });
  }
  await pass(179_000);
  await last().answer(DONE);
  assert.deepEqual([await reply, reported], [DONE, [3, 6, 10]]);
});

test("a chunk that stands still for a minute is given up, to be sent again", async () => {
  const failed = assert.rejects(postChunk("/uploads/1/", "01"), (error) => !(error instanceof Refusal));
  await pass(60_000);
  await failed;
});
