// Verdicts wait here, and in the browser's storage, until the server has them. Sending one twice is harmless.

import { Refusal, sendForJson } from "../http.js";
import { toast } from "../toast.js";
import { oneAtATime } from "./changes.js";
import { ServerClock } from "./server-clock.js";
import { withStorage } from "./storage.js";

const RETRY_MS = 2000;
const PATIENCE_MS = 15000;
const MOST_AT_ONCE = 200;

export class Outbox {
  #waiting;
  #clock = new ServerClock();
  #confirmed = null;
  #isOffline = false;
  #isStopped = false;

  /** `holding` lists the pictures that the page has, if it wants more dealt. The first reply says what stands for those in `asking`.
   *  `wishes` gives further fields for a request, and `confirmed` is the progress that an earlier page was told. */
  constructor({ votes, voter, marks = "", now = "" }, { holding = undefined, wishes = () => ({}), confirmed = null, asking = [], isShown = true, onReply = (_reply) => {}, onOffline = () => {}, onStop }) {
    Object.assign(this, { url: votes, voter, prefix: `${votes}${voter}/`, countsYeses: marks === "yes-no", holding, wishes, asking, isShown, onReply, onOffline, onStop });
    this.#confirmed = confirmed;
    if (now) this.#clock.set(Number(now));
    this.#waiting = stored(this.prefix);
    this.send = oneAtATime(() => this.#exchange());
    addEventListener("online", this.send);
    this.send();
  }

  get isOffline() {
    return this.#isOffline;
  }

  get unsaved() {
    return this.#waiting;
  }

  /** The server's figures, and what is still on its way there. */
  get progress() {
    if (!this.#confirmed) return null;
    const change = (counts) => this.#waiting.reduce((sum, { verdict, was }) => sum + counts(verdict) - counts(was), 0);
    const done = this.#confirmed.done + change(Number.isInteger);
    return { done, total: Math.max(this.#confirmed.total, done), yeses: this.#confirmed.yeses + change((verdict) => verdict === 1) };
  }

  add(picture, verdict, was = null) {
    // A key for each, so that two tabs never overwrite each other's.
    const entry = { key: `${this.prefix}${Math.random()}`, at: Date.now(), castAt: this.#clock.stamp(), picture, verdict, was };
    this.#waiting.push(entry);
    store(entry);
    this.#report();
    this.send();
  }

  async #exchange() {
    if (this.#isStopped) return;
    // Release 0.1 stored only the device's own time. Such verdicts wait until a reply has told how far off that is.
    for (const entry of this.#waiting) entry.castAt ??= this.#clock.convert(entry.at);
    const batch = this.#waiting.every(({ castAt }) => castAt) ? upToARepeat(this.#waiting) : [];
    const times = Object.fromEntries(batch.map(({ picture, castAt }) => [picture, castAt]));
    const votes = Object.fromEntries(batch.map(({ picture, verdict }) => [picture, verdict]));
    const holding = this.holding && [...this.holding(), ...this.#waiting.slice(batch.length, MOST_AT_ONCE).map(({ picture }) => picture)];
    const { asking = [], ...wishes } = this.wishes();
    try {
      this.#accept(batch, await sendForJson(this.url, { voter: this.voter, votes, times, holding, asking: [...this.asking, ...asking], ...wishes }, { signal: AbortSignal.timeout(PATIENCE_MS) }));
    } catch (error) {
      this.#fail(error);
    }
    this.#report();
  }

  #accept(batch, reply) {
    this.#waiting.splice(0, batch.length);
    for (const { key } of batch) withStorage((storage) => storage.removeItem(key));
    this.#confirmed = reply.progress;
    this.#clock.set(reply.now);
    this.#isOffline = false;
    this.asking = [];
    if (this.isShown) for (const reason of Object.values(reply.refused)) toast(reason);
    this.onReply(reply);
    if (this.#waiting.length) this.send();
  }

  #fail(error) {
    if (error instanceof Refusal) {
      this.#isStopped = true; // what is stored stays: after signing in again it can still be sent
      if (error.status === 409) for (const entry of this.#waiting) store({ ...entry, wasRefused: true });
      this.onStop(error.message, this.#waiting.length, error.status);
    } else {
      this.#isOffline = true;
      clearTimeout(this.retry);
      this.retry = setTimeout(this.send, RETRY_MS);
      this.onOffline();
    }
  }

  #report() {
    if (!this.isShown) return;
    const saved = document.getElementById("saved");
    const text = this.#state();
    if (saved.textContent !== text) saved.textContent = text;
    if (!this.progress) return;
    const { done, total, yeses } = this.progress;
    const parts = [interpolate(gettext("%(done)s of %(total)s"), { done, total }, true)];
    if (this.countsYeses) parts.push(interpolate(ngettext("%(yeses)s yes", "%(yeses)s yeses", yeses), { yeses }, true));
    document.getElementById("progress").textContent = parts.join(" · ");
  }

  #state() {
    const count = this.#waiting.length;
    if (this.#isStopped) return count ? gettext("Not saved") : "";
    if (this.#isOffline && !count) return gettext("Offline");
    if (this.#isOffline) return interpolate(ngettext("Offline: %(count)s vote kept to send", "Offline: %(count)s votes kept to send", count), { count }, true);
    return count ? gettext("Saving…") : gettext("✓ Saved");
  }
}

/** One request holds one verdict a picture, and their order matters. */
function upToARepeat(entries) {
  const pictures = new Set();
  const end = entries.findIndex(({ picture }, index) => index === MOST_AT_ONCE || pictures.has(picture) || !pictures.add(picture));
  return entries.slice(0, end < 0 ? undefined : end);
}

function store(entry) {
  withStorage((storage) => storage.setItem(entry.key, JSON.stringify(entry)));
}

function stored(prefix) {
  const found = withStorage((storage) => Object.keys(storage).filter((key) => key.startsWith(prefix)).map((key) => JSON.parse(storage[key])));
  return (found ?? []).sort((one, other) => (one.castAt ?? 0) - (other.castAt ?? 0) || one.at - other.at);
}
