// One picture at a time. The next ones are loaded and decoded already, so a verdict only swaps an element.

import { toast } from "../toast.js";
import { watchCall } from "./changes.js";
import { handleGestures } from "./gestures.js";
import { Loader } from "./loader.js";
import { openOfflineCopy } from "./offline-copy.js";
import { Outbox } from "./outbox.js";
import { inMedium, Stock } from "./stock.js";
import { withStorage } from "./storage.js";

const MEDIUM_PX = 1024;
const SHARP_ENOUGH = 1.5; // pixels to a CSS pixel: more would cost a phone four times the bytes for an upright picture
const UNDOS_KEPT = 20; // through a reload
const GLANCE_MS = 350; // a verdict that comes sooner is the second half of a double tap

const element = (id) => document.getElementById(id);
const table = element("light-table");
const view = element("view");
const verdictButtons = [...table.querySelectorAll("[data-verdict]")];
const buttonFor = (verdict) => verdictButtons.find(({ dataset }) => dataset.verdict === String(verdict));

const copy = await openOfflineCopy();
const kept = { hand: [], reserve: [], confirmed: null, wantsMore: null, clockAhead: 0, ...copy?.state };
const isCopy = !element("first"); // and so as old as the last visit with a connection
const stock = isCopy ? new Stock(kept.hand, kept.reserve) : new Stock(JSON.parse(element("first").text).map(inMedium), [...kept.hand, ...kept.reserve]);
const loader = new Loader(draw);

let { confirmed, clockAhead } = kept;
let wantsMore = isCopy ? kept.wantsMore : null; // than their share; unknown until the first reply
let hasHeard = false;
let hasShown = false; // until then the line is the first picture's alone
let isDealtOut = false;
let isStopped = false;
let shownAt = 0;

const judgedKey = `judged:${table.dataset.votes}${table.dataset.voter}/`;
const judged = withStorage((storage) => JSON.parse(storage.getItem(judgedKey)), "sessionStorage") ?? [];
for (const { picture } of judged) picture.src ??= picture.urls.medium;

const outbox = new Outbox({ ...table.dataset, ...(isCopy && { now: Date.now() + clockAhead }) }, {
  holding: () => stock.hand.map(({ id }) => id),
  wishes: () => (hasShown && hasHeard ? stock.wishes(wantsMore ? Infinity : confirmed.total - confirmed.done) : {}),
  confirmed: isCopy ? confirmed : null,
  asking: judged.map(({ picture }) => picture.id),
  onReply(reply) {
    if (!hasHeard) forgetChanged(reply.standing);
    if (reply.gone.includes(stock.hand[0]?.id)) toast(gettext("That picture has left the call, so here is the next."));
    stock.take(reply, unsavedPictures(), renditionOf);
    isDealtOut = !stock.hand.length && !outbox.unsaved.length;
    confirmed = reply.progress;
    clockAhead = reply.now - Date.now();
    wantsMore ??= confirmed.done >= confirmed.total;
    if (!hasHeard && hasShown) outbox.send(); // for the reserve
    hasHeard = true;
    draw();
  },
  onOffline: () => draw(),
  onStop(reason, unsaved) {
    isStopped = true;
    copy?.forget();
    element("stopped").querySelector("h2").textContent = reason;
    const late = ngettext("Your last vote was not saved.", "Your last %(unsaved)s votes were not saved.", unsaved);
    element("stopped").querySelector("p").textContent = unsaved ? interpolate(late, { unsaved }, true) : "";
    draw();
  },
});

/** An undone verdict leaves its picture to be judged. */
function unsavedPictures() {
  const latest = new Map(outbox.unsaved.map(({ picture, verdict }) => [picture, verdict]));
  return [...latest.keys()].filter((picture) => latest.get(picture) !== "undo");
}

/** A verdict that was changed on another page since is no longer this one's to undo. */
function forgetChanged(standing) {
  const isUnsaved = (id) => outbox.unsaved.some(({ picture }) => picture === id);
  judged.splice(0, Infinity, ...judged.filter(({ picture: { id }, verdict }) => standing[id] === verdict || isUnsaved(id)));
}

function keepJudged() {
  withStorage((storage) => storage.setItem(judgedKey, JSON.stringify(judged.slice(-UNDOS_KEPT))), "sessionStorage");
}

/** The smallest that is sharp on this table. Zooming fetches the large one. */
function renditionOf({ shape, urls }) {
  const longSide = Math.max(shape, 1) * Math.min(view.clientWidth / shape, view.clientHeight);
  return longSide * Math.min(devicePixelRatio, SHARP_ENOUGH) > MEDIUM_PX ? urls.large : urls.medium;
}

function state() {
  const { progress } = outbox;
  const { hand } = stock;
  if (isStopped) return "stopped";
  const isDone = isDealtOut || (progress && progress.done >= progress.total && !(wantsMore && hand.length));
  if (isDone) return outbox.isOffline && outbox.unsaved.length ? "offline" : "finished";
  if (loader.imageOf(hand[0])) return "showing";
  if (outbox.isOffline) return "offline";
  return loader.isBroken(hand[0]) ? "broken" : "waiting";
}

/** Nothing can be said of a picture that is not on the table, except that it should wait. */
const mayGive = (verdict) => state() === "showing" || (verdict === "skip" && state() === "broken");

function restock() {
  const isStuck = stock.hand.length ? outbox.isOffline && loader.isBroken(stock.hand[0]) : outbox.isOffline || outbox.unsaved.length;
  if (isStuck) stock.fallBack((picture) => loader.imageOf(picture));
  const { hand, reserve } = stock;
  loader.want([...hand, ...reserve, ...judged.slice(-UNDOS_KEPT).map(({ picture }) => picture)]);
  if (!hasShown && loader.imageOf(hand[0])) {
    hasShown = true;
    if (hasHeard) outbox.send(); // for the reserve
  }
  if (hasShown && (hasHeard || isCopy)) copy?.keep({ hand, reserve, confirmed, wantsMore, clockAhead }, loader.addresses);
}

function draw() {
  if (!isStopped) restock();
  const now = state();
  const [picture] = stock.hand;
  const image = now === "showing" ? loader.imageOf(picture) : null;
  if (view.firstChild !== image) {
    zoomOut();
    view.replaceChildren(...(image ? [image] : []));
    shownAt = performance.now();
    if (image && renditionOf(picture) === picture.urls.large) sharpen(picture);
  }
  const focusedNotice = document.activeElement.closest(".empty");
  for (const id of ["waiting", "offline", "broken", "finished", "stopped"]) element(id).hidden = id !== now;
  if (focusedNotice?.hidden) view.focus();
  if (document.activeElement === view) element(now)?.querySelector("a")?.focus();
  element("more").hidden = !picture;
  for (const button of verdictButtons) button.ariaDisabled = !mayGive(button.dataset.verdict);
  element("zoom").ariaDisabled = !image;
  element("undo").ariaDisabled = isStopped || !judged.length;
  element("undo").firstElementChild.textContent = undoLabel();
  if (outbox.progress) Object.assign(table.querySelector("progress"), { max: outbox.progress.total, value: outbox.progress.done });
}

/** Names the last verdict, since the picture that it was for has gone in an instant. */
function undoLabel() {
  const verdict = judged.at(-1)?.verdict;
  if (verdict === undefined) return gettext("Undo");
  return interpolate(gettext("Undo “%(verdict)s”"), { verdict: buttonFor(verdict).dataset.label }, true);
}

function give(verdict) {
  if (!mayGive(verdict) || performance.now() - shownAt < GLANCE_MS) return;
  const picture = stock.hand.shift();
  judged.push({ picture, verdict });
  outbox.add(picture.id, verdict);
  keepJudged();
  draw();
}

function undo() {
  if (isStopped || !judged.length) return;
  const { picture, verdict } = judged.pop();
  stock.putOnTheTable(picture);
  isDealtOut = false;
  outbox.add(picture.id, "undo", verdict);
  keepJudged();
  draw();
}

function zoomOut() {
  view.classList.remove("zoomed");
  element("zoom").ariaPressed = false;
}

/** The picture stays as it is until the large one has come, which on a train may be never. */
function sharpen(picture) {
  const image = loader.imageOf(picture);
  if (image.src.endsWith(picture.urls.large)) return;
  const large = Object.assign(new Image(), { src: picture.urls.large });
  large.decode().then(() => (image.src = large.src), () => {});
}

function toggleZoom(tap) {
  if (state() !== "showing" || view.classList.contains("zoomed")) return zoomOut();
  const { left, top, width, height } = view.getBoundingClientRect();
  const [across, down] = tap ? [(tap.clientX - left) / width, (tap.clientY - top) / height] : [0.5, 0.5];
  sharpen(stock.hand[0]);
  view.classList.add("zoomed");
  element("zoom").ariaPressed = true;
  view.scrollTo(across * (view.scrollWidth - width), down * (view.scrollHeight - height));
  view.focus(); // so that the arrows pan
}

for (const button of verdictButtons) {
  const { verdict } = button.dataset;
  button.addEventListener("click", () => give(verdict === "skip" ? verdict : Number(verdict)));
}
element("undo").addEventListener("click", undo);
element("zoom").addEventListener("click", () => toggleZoom());
element("more").addEventListener("click", () => {
  wantsMore = true;
  draw();
  view.focus();
});

// Each button declares its own keys.
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") zoomOut();
  const isPanning = view.classList.contains("zoomed") && event.key.startsWith("Arrow");
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || isPanning) return;
  const button = table.querySelector(`[aria-keyshortcuts~="${CSS.escape(event.key)}" i]`);
  if (!button) return;
  event.preventDefault();
  button.click();
});

const swiped = (way) => (table.dataset.marks === "yes-no" ? Number(way > 0) : "skip");

handleGestures(view, {
  canSwipe: () => state() === "showing",
  onLean: (way) => verdictButtons.forEach((button) => button.classList.toggle("leaning", way !== 0 && button === buttonFor(swiped(way)))),
  onSwipe: (way) => give(swiped(way)),
  onTap: toggleZoom,
});

watchCall(table.dataset.call, outbox.send);
stock.drop(unsavedPictures());
draw();
