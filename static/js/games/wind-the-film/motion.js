// Cards travel. Whatever has `data-flies` is measured before a drawing and after it, and flies the difference.

import { wantsStillness } from "../preferences.js";
import { colourOf } from "./frames.js";

const SLIDE = { duration: 220, easing: "ease-out" };
const FLIGHT = { duration: 480, easing: "ease-in-out" };

let last = null;

/** To be called just before the board is drawn. */
export function animate(table, draft) {
  const { turn, view } = table.snapshot;
  const [earlier, now] = [last, { turn, view, wind: String(draft.wind), take: draft.take }];
  last = now;
  if (earlier?.turn === turn && earlier.wind === now.wind) return;
  const before = measure();
  queueMicrotask(() => {
    if (earlier && !wantsStillness()) travel(before, measure(), earlier, now);
  });
}

function measure() {
  return new Map([...document.querySelectorAll("[data-flies]")].filter((node) => node.offsetWidth).map((node) => [node.dataset.flies, { node, box: boxOf(node) }]));
}

function boxOf(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return { x, y, width, height };
}

const between = (from, to) => `translate(${to.x - from.x}px, ${to.y - from.y}px) scale(${to.width / from.width})`;

function travel(before, after, earlier, now) {
  const timing = earlier.turn === now.turn ? SLIDE : FLIGHT;
  const gone = [...before].filter(([name]) => !after.has(name));
  // A face-down card has a new name once it is seen. The last one taken is the first in the hand.
  const turned = gone.filter(([name]) => name.includes(","));
  if (earlier.take?.side === "left") turned.reverse();
  for (const [name, { node }] of after) {
    node.getAnimations().forEach((animation) => animation.finish());
    const isDrawn = earlier.take && !before.has(name) && now.view.hand.includes(name);
    const origin = isDrawn ? turned.shift()?.[1] : before.get(name);
    if (origin) node.animate({ transform: [between(boxOf(node), origin.box), "none"] }, timing);
    else node.animate({ opacity: [0, 1] }, FLIGHT);
  }
  for (const [name, flier] of gone) send(flier, destination(name, earlier.view));
}

/** A card leaves the hand for its set, and the grid for the seat of whoever else took it. */
function destination(name, { hand, seat, to_move: [mover] }) {
  if (hand.includes(name)) return document.querySelector(`[data-set="${colourOf(name)}"]`);
  return mover !== seat && document.querySelectorAll("#seats .seat")[mover];
}

function send({ node, box }, target) {
  if (!target) return;
  const ghost = node.cloneNode(true);
  ghost.removeAttribute("data-flies");
  ghost.setAttribute("aria-hidden", "true");
  ghost.classList.add("ghost");
  Object.assign(ghost.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` });
  document.body.append(ghost);
  const arrival = between(box, { ...boxOf(target), width: box.width / 2 });
  ghost.animate({ transform: ["none", arrival], opacity: [1, 1, 0] }, FLIGHT).finished.finally(() => ghost.remove());
}
