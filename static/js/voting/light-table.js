// One picture at a time. The next ones are loaded and decoded already, so a verdict only swaps an element.

import { toast } from "../toast.js";
import { watchCall } from "./changes.js";
import { handleGestures } from "./gestures.js";
import { Outbox } from "./outbox.js";
import { withStorage } from "./storage.js";

const RETRY_MS = 3000;
const MEDIUM_PX = 1024;
const UNDOS_KEPT = 20; // through a reload
const GLANCE_MS = 350; // a verdict that comes sooner is the second half of a double tap

const element = (id) => document.getElementById(id);
const table = element("light-table");
const view = element("view");
const verdictButtons = [...table.querySelectorAll("[data-verdict]")];
const buttonFor = (verdict) => verdictButtons.find(({ dataset }) => dataset.verdict === String(verdict));

let hand = []; // the picture on the table, then those that follow
let isDealtOut = false;
let isStopped = false;
let wantsMore = null; // than their share; unknown until the first reply
let shownAt = 0;

const judgedKey = `judged:${table.dataset.votes}${table.dataset.voter}/`;
const judged = withStorage((storage) => JSON.parse(storage.getItem(judgedKey)), "sessionStorage") ?? [];

const outbox = new Outbox(table.dataset, {
  holding: () => hand.map(({ id }) => id),
  asking: judged.map(({ picture }) => picture.id),
  onReply({ next, gone, progress, standing }) {
    if (wantsMore === null) forgetChanged(standing);
    if (gone.includes(hand[0]?.id)) toast(gettext("That picture has left the call, so here is the next."));
    const known = new Set([...hand.map(({ id }) => id), ...outbox.unsaved.map(({ picture }) => picture)]);
    hand = [...hand.filter(({ id }) => !gone.includes(id)), ...next.filter(({ id }) => !known.has(id)).map(load)];
    isDealtOut = !hand.length && !outbox.unsaved.length;
    wantsMore ??= progress.done >= progress.total;
    draw();
  },
  onOffline: () => draw(),
  onStop(reason, unsaved) {
    isStopped = true;
    element("stopped").querySelector("h2").textContent = reason;
    const late = ngettext("Your last vote was not saved.", "Your last %(unsaved)s votes were not saved.", unsaved);
    element("stopped").querySelector("p").textContent = unsaved ? interpolate(late, { unsaved }, true) : "";
    draw();
  },
});

/** A verdict that was changed on another page since is no longer this one's to undo. */
function forgetChanged(standing) {
  const isUnsaved = (id) => outbox.unsaved.some(({ picture }) => picture === id);
  judged.splice(0, Infinity, ...judged.filter(({ picture: { id }, verdict }) => standing[id] === verdict || isUnsaved(id)));
}

function keepJudged() {
  const kept = JSON.stringify(judged.slice(-UNDOS_KEPT), (name, value) => (name === "image" ? undefined : value));
  withStorage((storage) => storage.setItem(judgedKey, kept), "sessionStorage");
}

/** The smallest that is sharp on this table. Zooming fetches the large one. */
function renditionOf({ shape, urls }) {
  const longSide = Math.max(shape, 1) * Math.min(view.clientWidth / shape, view.clientHeight);
  return longSide * Math.min(devicePixelRatio, 2) > MEDIUM_PX ? urls.large : urls.medium;
}

function load(picture) {
  const image = Object.assign(new Image(), { src: renditionOf(picture), draggable: false });
  image.alt = interpolate(gettext("Picture %(code)s"), picture, true) + (picture.shows ? `. ${picture.shows}` : "");
  image.decode().then(
    () => Object.assign(picture, { image, isBroken: false }),
    () => {
      picture.isBroken = true;
      setTimeout(() => hand.includes(picture) && load(picture), RETRY_MS);
    },
  ).then(draw);
  return picture;
}

function state() {
  const progress = outbox.progress;
  if (isStopped) return "stopped";
  const isDone = isDealtOut || (progress && progress.done >= progress.total && !(wantsMore && hand.length));
  if (isDone) return outbox.isOffline && outbox.unsaved.length ? "offline" : "finished";
  if (hand[0]?.image) return "showing";
  if (outbox.isOffline) return "offline";
  return hand[0]?.isBroken ? "broken" : "waiting";
}

/** Nothing can be said of a picture that is not on the table, except that it should wait. */
const mayGive = (verdict) => state() === "showing" || (verdict === "skip" && state() === "broken");

function draw() {
  const now = state();
  const image = now === "showing" ? hand[0].image : null;
  if (view.firstChild !== image) {
    zoomOut();
    view.replaceChildren(...(image ? [image] : []));
    shownAt = performance.now();
  }
  const focusedNotice = document.activeElement.closest(".empty");
  for (const id of ["waiting", "offline", "broken", "finished", "stopped"]) element(id).hidden = id !== now;
  if (focusedNotice?.hidden) view.focus();
  if (document.activeElement === view) element(now)?.querySelector("a")?.focus();
  element("more").hidden = !hand.length;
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
  const picture = hand.shift();
  judged.push({ picture, verdict });
  outbox.add(picture.id, verdict);
  keepJudged();
  draw();
}

function undo() {
  if (isStopped || !judged.length) return;
  const { picture, verdict } = judged.pop();
  hand = [picture.image ? picture : load(picture), ...hand.filter(({ id }) => id !== picture.id)];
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
function sharpen({ image, urls }) {
  const large = Object.assign(new Image(), { src: urls.large });
  large.decode().then(() => (image.src = large.src), () => {});
}

function toggleZoom(tap) {
  if (state() !== "showing" || view.classList.contains("zoomed")) return zoomOut();
  const { left, top, width, height } = view.getBoundingClientRect();
  const [across, down] = tap ? [(tap.clientX - left) / width, (tap.clientY - top) / height] : [0.5, 0.5];
  sharpen(hand[0]);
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
draw();
