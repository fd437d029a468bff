// When each stage of a reveal is on. The server is already in the next round while a page shows how the last one ended.

import { wantsStillness } from "../preferences.js";
import { readAloud } from "../sounds.js";

/** @import { Stage, Table } from "./types.js" */

const BEAT_MS = 650;
const STRIPS_MS = 1900;
const LOOK_MS = 4500;
const MS_A_LETTER = 25;

/** @type {{stage: Stage, count?: number, ms?: number}[]} */
const STEPS = [...[3, 2, 1].map((count) => ({ stage: /** @type {Stage} */ ("countdown"), count, ms: BEAT_MS })), { stage: "strips", ms: STRIPS_MS }, { stage: "told" }];
const TOLD = STEPS.length - 1;
const NONE = STEPS.length;

/** @type {number | undefined} */
let roundsSeen;
let step = NONE;
/** @type {number | undefined} */
let timer;

/** A round that ends while the page is open starts a reveal. @param {Table} table @returns {(typeof STEPS)[number] | undefined} */
export function revealStep(table) {
  const { view, status } = table.snapshot;
  if (roundsSeen === undefined) {
    // By post a round ends while one is away, so it is the first thing to see on coming back.
    if (table.settings.isByPost && view.reveal && view.phase === "hand_in" && status === "playing" && !view.played) step = TOLD;
  } else if (view.rounds > roundsSeen) {
    // A hand keeps time with the television, so as not to give the result away.
    begin(table, wantsStillness() && !table.isHandOnly ? TOLD : 0);
  }
  roundsSeen = view.rounds;
  return STEPS[step];
}

/** @param {Table} table @param {number} next */
function begin(table, next) {
  clearTimeout(timer);
  step = next;
  if (step < TOLD) timer = setTimeout(() => goTo(table, next + 1), STEPS[step].ms);
  else if (step === TOLD) tell(table);
}

/** @param {Table} table */
function tell(table) {
  const line = table.lines[table.snapshot.view.reveal?.winner ?? ""] ?? "";
  if (line) readAloud(line);
  const hasNoTimeToLinger = !table.seat || table.isHandOnly || table.hasLiveClock;
  if (hasNoTimeToLinger) timer = setTimeout(() => moveOn(table), LOOK_MS + MS_A_LETTER * line.length);
}

/** @param {Table} table @param {number} next */
function goTo(table, next) {
  begin(table, next);
  table.redraw();
}

/** @param {Table} table */
export const skipToResult = (table) => goTo(table, TOLD);
/** @param {Table} table */
export const moveOn = (table) => goTo(table, NONE);
