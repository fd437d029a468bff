// Dragging by pointer events, since the browser's own drag and drop does not start from a touch everywhere.

const SLACK_PX = 6; // less is a click
const EDGE_PX = 48; // nearer than this to the window's top or bottom, the page scrolls
const SCROLL_PX = 10; // a frame

/**
 * @typedef {object} Handlers
 * @property {(x: number, y: number) => void} onMove
 * @property {(item: HTMLElement, x: number, y: number) => void} onDrop
 * @property {() => void} onEnd after a drop, and also when the drag is given up
 */

/**
 * A mouse takes an item by its picture. A finger takes it by its grip, and scrolls the page from anywhere else.
 * @param {HTMLElement} root
 * @param {string} items a selector
 * @param {Handlers} handlers
 */
export function allowDragging(root, items, handlers) {
  root.addEventListener("dragstart", (event) => {
    if (event.target instanceof Element && event.target.closest(items)) event.preventDefault();
  });
  root.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary || !(event.target instanceof Element)) return;
    const item = event.target.closest(event.pointerType === "mouse" ? ".grip, .frame" : ".grip")?.closest(items);
    if (item instanceof HTMLElement) drag(item, event, handlers);
  });
}

/**
 * @param {HTMLElement} item
 * @param {PointerEvent} start
 * @param {Handlers} handlers
 */
function drag(item, start, { onMove, onDrop, onEnd }) {
  const ghost = Object.assign(new Image(), { src: item.querySelector("img")?.src, className: "dragged", alt: "" });
  const ending = new AbortController();
  const { signal } = ending;
  let { clientX: x, clientY: y } = start;

  function follow() {
    if (signal.aborted) return;
    scrollBy(0, SCROLL_PX * (Number(y > innerHeight - EDGE_PX) - Number(y < EDGE_PX)));
    ghost.style.translate = `calc(${x}px - 50%) calc(${y}px - 50%)`;
    onMove(x, y);
    requestAnimationFrame(follow);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    ({ clientX: x, clientY: y } = event);
    if (ghost.isConnected || Math.hypot(x - start.clientX, y - start.clientY) < SLACK_PX) return;
    document.body.append(ghost);
    follow();
  }

  function drop() {
    if (ghost.isConnected) {
      ignoreTheClickThatFollows();
      onDrop(item, x, y);
    }
    end();
  }

  function end() {
    ending.abort();
    ghost.remove();
    onEnd();
  }

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", drop, { signal });
  addEventListener("pointercancel", end, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && end(), { signal });
}

function ignoreTheClickThatFollows() {
  /** @param {Event} event */
  const ignore = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, { capture: true });
  setTimeout(() => removeEventListener("click", ignore, { capture: true }));
}
