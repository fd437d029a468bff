// Whatever page comes next sends the votes that a closed tab left in this browser, and says what became of them.

import { toast } from "../toast.js";
import { withStorage } from "./storage.js";

const KEY = /^(\/calls\/[\w-]+\/rounds\/\d+\/votes\/)(\d+)\//;
const REFUSED_KEPT_MS = 30 * 24 * 3600 * 1000; // for the light table to send, should their round be reopened

/** @typedef {{ key: string, at: number, picture: string, verdict: number | string, wasRefused?: boolean }} Entry */

/** @returns {Entry[]} */
function storedEntries() {
  const read = (/** @type {Storage} */ storage) => Object.keys(storage).filter((key) => KEY.test(key)).map((key) => JSON.parse(storage[key]));
  return withStorage(read) ?? [];
}

/** @param {Entry[]} entries */
const picturesIn = (entries) => new Set(entries.map(({ picture }) => picture)).size;

/**
 * It stays, since a toast is easily missed on a page that has only just opened.
 * @param {string} text
 */
function warn(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", role: "alert", textContent: text });
  document.getElementById("main")?.prepend(notice);
}

/**
 * @param {string} votes the address that takes a round's votes
 * @param {string} voter whose they are, which the server compares with who is signed in
 */
async function send(votes, voter) {
  const { Outbox } = await import("./outbox.js");
  /** @type {Map<string, string>} */
  const refusals = new Map();
  const outbox = new Outbox({ votes, voter }, {
    isShown: false,
    onReply(/** @type {{ refused: Record<string, string> }} */ { refused }) {
      for (const [picture, reason] of Object.entries(refused)) refusals.set(picture, reason);
      if (outbox.unsaved.length || !left) return;
      const count = left - refusals.size;
      const saved = ngettext("%(count)s vote that was kept on this device is now saved.", "%(count)s votes that were kept on this device are now saved.", count);
      toast([...(count ? [interpolate(saved, { count }, true)] : []), ...new Set(refusals.values())].join(" "));
      left = 0;
    },
    onStop(/** @type {string} */ reason, /** @type {number} */ _unsaved, /** @type {number} */ status) {
      const count = picturesIn(outbox.unsaved);
      if (status === 401) {
        const waiting = ngettext("%(count)s vote is kept on this device. Sign in to send it.", "%(count)s votes are kept on this device. Sign in to send them.", count);
        toast(interpolate(waiting, { count }, true));
      } else if (status === 409 && count) {
        const lost = ngettext("%(count)s vote that was kept on this device could not be sent.", "%(count)s votes that were kept on this device could not be sent.", count);
        warn(`${interpolate(lost, { count }, true)} ${reason}`);
      } // otherwise they are somebody else's, and wait for them
    },
  });
  let left = picturesIn(outbox.unsaved);
}

const { votes: ownVotes, voter: ownVoter } = /** @type {HTMLElement | null} */ (document.querySelector("[data-votes]"))?.dataset ?? {};
const taken = new Set([`${ownVotes}${ownVoter}/`]); // a page that votes has its own outbox

for (const { key, at, wasRefused } of storedEntries()) {
  const [prefix = "", votes = "", voter = ""] = KEY.exec(key) ?? [];
  if (taken.has(prefix)) continue;
  if (!wasRefused) {
    taken.add(prefix);
    send(votes, voter);
  } else if (Date.now() - at > REFUSED_KEPT_MS) {
    localStorage.removeItem(key);
  }
}
