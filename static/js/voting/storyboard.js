// The story is in the page's address, so Back undoes a step. This changes the address, and the server draws the rest.

import { toast } from "../toast.js";
import { allowDragging } from "./dragging.js";
import { refresh } from "./live.js";

const root = /** @type {HTMLElement} */ (document.getElementById("storyboard"));
const sequence = /** @type {HTMLElement} */ (document.getElementById("sequence"));
const said = /** @type {HTMLElement} */ (document.getElementById("said"));
const PICTURES = "[data-picture]";
/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const story = () => (new URL(location.href).searchParams.get("story") ?? "").split(",").filter(Boolean);

/** @param {Record<string, string>} changes */
function addressWith(changes) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) address.searchParams.set(name, value);
  return address;
}

/** @param {Record<string, string>} changes */
function go(changes) {
  history.pushState(null, "", addressWith(changes));
  refresh();
}

/**
 * @param {HTMLElement} item
 * @param {number} index among the other pictures
 */
function put({ dataset: { picture = "", code } }, index) {
  const others = story().filter((id) => id !== picture);
  if (others.length >= Number(sequence.dataset.longest)) {
    toast(gettext("The storyboard is full. Take a picture off first."), { error: true });
    return;
  }
  const at = Math.min(Math.max(index, 0), others.length);
  if (at === story().indexOf(picture)) return;
  go({ story: others.toSpliced(at, 0, picture).join() });
  said.textContent = interpolate(gettext("%(code)s is at place %(place)s of %(all)s."), { code, place: at + 1, all: others.length + 1 }, true);
}

/**
 * @param {HTMLElement} item
 * @param {number} steps
 */
const shift = (item, steps) => put(item, story().indexOf(item.dataset.picture ?? "") + steps);

/** @param {HTMLElement} item */
function remove({ dataset: { picture, code } }) {
  go({ story: story().filter((id) => id !== picture).join() });
  said.textContent = interpolate(gettext("%(code)s is off the storyboard."), { code }, true);
}

/**
 * The frame of the strip at this point, whose place a dropped picture takes. Its bare film counts as its end.
 * @param {number} x
 * @param {number} y
 */
function frameAt(x, y) {
  const under = document.elementFromPoint(x, y);
  return under === sequence ? sequence.lastElementChild : under?.closest("#sequence > li");
}

/** @param {Element | null} [target] */
function light(target) {
  for (const frame of sequence.children) frame.classList.toggle("target", frame === target);
}

allowDragging(root, PICTURES, {
  onMove: (x, y) => light(frameAt(x, y)),
  onDrop(item, x, y) {
    const frame = frameAt(x, y);
    if (frame) put(item, [...sequence.children].indexOf(frame));
  },
  onEnd: light,
});

root.addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  const item = button?.closest(PICTURES);
  // By the second half of a double click, another picture may be under the pointer.
  if (!button || !(item instanceof HTMLElement) || detail > 1) return;
  if ("add" in button.dataset) put(item, Infinity);
  else if ("remove" in button.dataset) remove(item);
  else if (button.dataset.shift) shift(item, Number(button.dataset.shift));
});

sequence.addEventListener("keydown", (event) => {
  const item = event.target instanceof Element ? event.target.closest(".grip")?.closest(PICTURES) : null;
  const steps = ARROWS[event.key];
  if (!steps || event.altKey || !(item instanceof HTMLElement)) return;
  event.preventDefault();
  shift(item, steps);
});

// In place, so that a half-told story stays in its box.
root.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || event.target.id !== "search") return;
  event.preventDefault();
  go({ q: String(new FormData(event.target).get("q")) });
});

addEventListener("popstate", refresh);
history.replaceState(null, "", addressWith({ story: sequence.dataset.story ?? "" })); // less any that have left the call
