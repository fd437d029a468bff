import assert from "node:assert/strict";
import { mock, test } from "node:test";

import { element, NOW, pass, requests, settle, textsIn } from "./page.js";
import { Outbox } from "../../static/js/voting/outbox.js";

const VOTES = "/calls/night/rounds/1/votes/";

const last = () => requests.at(-1);
const state = () => element("#saved").textContent;
const kept = () => Object.values(localStorage).map((entry) => JSON.parse(entry).picture);
const accept = (reply) => last().answer({ progress: { done: 0, total: 9, yeses: 0 }, refused: {}, now: NOW, ...reply });

function openTab({ voter = "7", onStop = assert.fail } = {}) {
  return new Outbox({ votes: VOTES, voter, marks: "yes-no", now: String(NOW) }, { onStop });
}

async function greeted(options) {
  const outbox = openTab(options);
  await accept();
  return outbox;
}

test("a verdict is kept until the server has it", async () => {
  (await greeted()).add("a", 1);
  assert.deepEqual([last().url, last().body.votes, kept(), state()], [VOTES, { a: 1 }, ["a"], "Saving…"]);
  await accept();
  assert.deepEqual([kept(), state()], [[], "✓ Saved"]);
});

test("verdicts cast meanwhile go together, but a change of mind goes after what it changes", async () => {
  const outbox = await greeted();
  for (const [picture, verdict] of [["a", 1], ["b", 1], ["c", 0], ["b", 0], ["d", 1]]) outbox.add(picture, verdict);
  for (let replies = 0; replies < 3; replies++) await accept();
  assert.deepEqual(requests.slice(1).map(({ body }) => body.votes), [{ a: 1 }, { b: 1, c: 0 }, { b: 0, d: 1 }]);
  assert.deepEqual(kept(), []);
});

test("a long queue goes 200 at a time", async () => {
  const outbox = openTab();
  for (let picture = 0; picture < 450; picture++) outbox.add(picture, 1);
  for (let replies = 0; replies < 4; replies++) await accept();
  assert.deepEqual(requests.map(({ body }) => Object.keys(body.votes).length), [0, 200, 200, 50]);
});

for (const [failure, fail] of [["a lost connection", () => last().drop()], ["an outage", () => last().answer({}, 503)]]) {
  test(`after ${failure} the same verdict goes again, with the time at which it was cast`, async () => {
    const outbox = await greeted();
    outbox.add("a", 1);
    await fail();
    assert.deepEqual([outbox.isOffline, kept(), state()], [true, ["a"], "Offline: 1 vote kept to send"]);
    await pass(2000);
    assert.equal(requests.length, 3);
    assert.deepEqual(requests[2].body, requests[1].body);
    await accept();
    assert.deepEqual([outbox.isOffline, kept()], [false, []]);
  });
}

test("it tries at once when the browser is online again", async () => {
  (await greeted()).add("a", 1);
  await last().drop();
  globalThis.dispatchEvent(new Event("online"));
  assert.deepEqual([requests.length, last().body.votes], [3, { a: 1 }]);
});

test("the next tab sends what two closed ones left, in order, and only for the same voter", async () => {
  const [one, other] = [await greeted(), await greeted()];
  for (const [tab, verdict] of [[other, 1], [one, 0]]) {
    await pass(10);
    tab.add("a", verdict);
  }
  await greeted({ voter: "8" });
  assert.deepEqual([last().body.votes, kept()], [{}, ["a", "a"]]);
  requests.length = 0;
  await greeted();
  await accept();
  assert.deepEqual([requests.map(({ body }) => body.votes), kept()], [[{ a: 1 }, { a: 0 }], []]);
});

test("verdicts bear the server's time, in order, whatever the device's clock does", async () => {
  mock.timers.setTime(NOW + 86_400_000);
  const outbox = openTab();
  await pass(500);
  outbox.add("a", 1);
  mock.timers.setTime(NOW);
  outbox.add("b", 1);
  await accept();
  assert.deepEqual(last().body.times, { a: NOW + 500, b: NOW + 501 });
});

test("a verdict that release 0.1 left waits until the device's clock can be corrected", async () => {
  const key = `${VOTES}7/0.5`;
  localStorage.setItem(key, JSON.stringify({ key, at: NOW - 60_000, picture: "a", verdict: 1, was: null }));
  new Outbox({ votes: VOTES, voter: "7" }, { onStop: assert.fail });
  assert.deepEqual(last().body.votes, {});
  await accept({ now: NOW + 5000 });
  assert.deepEqual([last().body.votes, last().body.times], [{ a: 1 }, { a: NOW - 55_000 }]);
});

test("a refusal stops it, says why and keeps the verdicts", async () => {
  const onStop = mock.fn();
  const outbox = await greeted({ onStop });
  outbox.add("a", 1);
  await last().answer({ error: "The round is closed." }, 409);
  outbox.add("b", 1);
  await pass(60_000);
  assert.deepEqual(onStop.mock.calls.map((call) => call.arguments), [["The round is closed.", 1, 409]]);
  assert.deepEqual([requests.length, kept(), state()], [2, ["a", "b"], "Not saved"]);
});

test("a verdict that is refused alone is explained, and not sent again", async () => {
  (await greeted()).add("a", 1);
  await accept({ refused: { a: "That picture was withdrawn." } });
  assert.deepEqual([textsIn(".toasts"), kept(), requests.length], [["That picture was withdrawn."], [], 2]);
});

test("progress counts what is still on its way, and a change of mind only once", async () => {
  const outbox = openTab();
  await accept({ progress: { done: 3, total: 9, yeses: 2 } });
  outbox.add("a", 1);
  outbox.add("b", 0);
  outbox.add("c", 0, 1);
  assert.equal(element("#progress").textContent, "5 of 9 · 2 yeses");
});

test("where storage is forbidden, verdicts are still sent", async () => {
  Object.defineProperty(globalThis, "localStorage", { get: () => assert.fail("forbidden"), configurable: true });
  (await greeted()).add("a", 1);
  await settle();
  assert.deepEqual(last().body.votes, { a: 1 });
});
