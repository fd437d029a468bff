// The crop's frame and the picking of a point, by pointer or by arrow keys. All places are fractions of the print.

const SMALLEST = 0.03;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const percent = (fraction) => `${fraction * 100}%`;

function placeOf(event, print) {
  const box = print.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

function onArrows(element, move) {
  element.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    move(event.target, ...ARROWS[event.key].map((direction) => direction * (event.shiftKey ? 0.05 : 0.005)));
  });
}

function moved([left, top, width, height], corner, dx, dy) {
  if (!corner) return [clamp(left + dx, 0, 1 - width), clamp(top + dy, 0, 1 - height), width, height];
  let [right, bottom] = [left + width, top + height];
  if (corner.includes("left")) left = clamp(left + dx, 0, right - SMALLEST);
  else right = clamp(right + dx, left + SMALLEST, 1);
  if (corner.includes("top")) top = clamp(top + dy, 0, bottom - SMALLEST);
  else bottom = clamp(bottom + dy, top + SMALLEST, 1);
  return [left, top, right - left, bottom - top].map((part) => clamp(part, 0, 1));
}

/** Returns a function that shows a crop, or null for the whole scan. */
export function cropFrame(frame, onChange) {
  let crop;

  function show(next) {
    crop = next ?? [0, 0, 1, 1];
    const [left, top, width, height] = crop.map(percent);
    Object.assign(frame.style, { left, top, width, height });
  }

  frame.addEventListener("pointerdown", (down) => {
    const [start, [x0, y0]] = [crop, placeOf(down, frame.parentElement)];
    frame.setPointerCapture(down.pointerId);
    frame.onpointermove = (move) => {
      const [x, y] = placeOf(move, frame.parentElement);
      show(moved(start, down.target.dataset.corner, x - x0, y - y0));
    };
  });
  frame.addEventListener("lostpointercapture", () => {
    frame.onpointermove = null;
    onChange(crop);
  });
  onArrows(frame, (target, dx, dy) => onChange(moved(crop, target.dataset.corner, dx, dy)));
  return show;
}

export function pointPicker(pointer, onPick) {
  const print = pointer.parentElement;
  let place;

  function show(x, y) {
    place = [clamp(x, 0, 1), clamp(y, 0, 1)];
    Object.assign(pointer.style, { left: percent(place[0]), top: percent(place[1]) });
  }

  show(0.5, 0.5);
  onArrows(pointer, (_, dx, dy) => show(place[0] + dx, place[1] + dy));
  print.addEventListener("click", (event) => {
    if (pointer.hidden) return;
    if (event.target !== pointer) show(...placeOf(event, print));
    onPick(...place);
  });
}
