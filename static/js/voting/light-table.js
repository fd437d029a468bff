// One picture at a time. The next ones are loaded and decoded already, so a verdict only swaps an element.

import { toast } from "../toast.js";
import { watchCall } from "./changes.js";
import { handleGestures } from "./gestures.js";
import { Outbox } from "./outbox.js";

const RETRY_MS = 3000;
const MEDIUM_PX = 1024;

const element = (id) => document.getElementById(id);
const table = element("light-table");
const view = element("view");
const verdictButtons = [...table.querySelectorAll("[data-verdict]")];

let hand = []; // the picture on the table, then those that follow
const judged = [];
let isDealtOut = false;
let isStopped = false;
let wantsMore = null; // than their share; unknown until the first reply

const outbox = new Outbox(table.dataset, {
  holding: () => hand.map(({ id }) => id),
  onReply({ next, gone, progress }) {
    if (gone.includes(hand[0]?.id)) toast(gettext("That picture has left the call, so here is the next."));
    const known = new Set([...hand.map(({ id }) => id), ...outbox.unsaved.map(({ picture }) => picture)]);
    hand = [...hand.filter(({ id }) => !gone.includes(id)), ...next.filter(({ id }) => !known.has(id)).map(load)];
    isDealtOut = !hand.length && !outbox.unsaved.length;
    wantsMore ??= progress.done >= progress.total;
    draw();
  },
  onStop(reason, unsaved) {
    isStopped = true;
    element("stopped").querySelector("h2").textContent = reason;
    const late = ngettext("Your last vote was not saved.", "Your last %s votes were not saved.", unsaved);
    element("stopped").querySelector("p").textContent = unsaved ? interpolate(late, [unsaved]) : "";
    draw();
  },
});

/** The smallest that is sharp on this table. Zooming fetches the large one. */
function renditionOf({ shape, urls }) {
  const longSide = Math.max(shape, 1) * Math.min(view.clientWidth / shape, view.clientHeight);
  return longSide * Math.min(devicePixelRatio, 2) > MEDIUM_PX ? urls.large : urls.medium;
}

function load(picture) {
  const image = Object.assign(new Image(), { src: renditionOf(picture), draggable: false });
  image.alt = interpolate(gettext("Picture %s"), [picture.code]);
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
  if (isDealtOut || (progress && progress.done >= progress.total && !(wantsMore && hand.length))) return "finished";
  if (hand[0]?.image) return "showing";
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
  }
  for (const id of ["waiting", "broken", "finished", "stopped"]) element(id).hidden = id !== now;
  element("more").hidden = !hand.length;
  for (const button of verdictButtons) button.ariaDisabled = !mayGive(button.dataset.verdict);
  element("zoom").ariaDisabled = !image;
  element("undo").ariaDisabled = isStopped || !judged.length;
  if (outbox.progress) Object.assign(table.querySelector("progress"), { max: outbox.progress.total, value: outbox.progress.done });
}

function give(verdict) {
  if (!mayGive(verdict)) return;
  const picture = hand.shift();
  judged.push({ picture, verdict });
  outbox.add(picture.id, verdict);
  draw();
}

function undo() {
  if (isStopped || !judged.length) return;
  const { picture, verdict } = judged.pop();
  hand = [picture.image ? picture : load(picture), ...hand.filter(({ id }) => id !== picture.id)];
  isDealtOut = false;
  outbox.add(picture.id, "undo", verdict);
  draw();
}

function zoomOut() {
  view.classList.remove("zoomed");
  element("zoom").ariaPressed = false;
}

function toggleZoom(tap) {
  if (state() !== "showing" || view.classList.contains("zoomed")) return zoomOut();
  const { left, top, width, height } = view.getBoundingClientRect();
  const [across, down] = tap ? [(tap.clientX - left) / width, (tap.clientY - top) / height] : [0.5, 0.5];
  hand[0].image.src = hand[0].urls.large;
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

handleGestures(view, {
  canSwipe: () => state() === "showing",
  onSwipe: (way) => give(table.dataset.marks === "yes-no" ? Number(way > 0) : "skip"),
  onTap: toggleZoom,
});

watchCall(table.dataset.call, outbox.send);
draw();
