const SWIPE_PX = 70;
const TAP_PX = 8;

/** Drag the picture sideways and let go to swipe: `onSwipe` gets 1 for right, -1 for left. Tap to zoom.
 *  `onLean` gets what letting go now would give, or 0. */
export function handleGestures(view, { canSwipe, onLean, onSwipe, onTap }) {
  let start = null;
  const moved = (event) => [event.clientX - start.clientX, event.clientY - start.clientY];
  const isZoomed = () => view.classList.contains("zoomed");

  view.addEventListener("pointerdown", (event) => {
    const { clientX, clientY } = event;
    const isOnScrollbar = event.target === view && isZoomed();
    start = event.isPrimary && !event.button && !isOnScrollbar ? { clientX, clientY, image: view.firstChild } : null;
    if (start) view.setPointerCapture(event.pointerId);
  });

  view.addEventListener("pointermove", (event) => {
    if (!start) return;
    if (isZoomed()) view.scrollBy(-event.movementX, -event.movementY);
    else if (canSwipe() && start.image) {
      start.image.style.translate = `${moved(event)[0]}px`;
      onLean(wayOf(...moved(event)));
    }
  });

  view.addEventListener("pointerup", (event) => {
    if (!start || start.image !== view.firstChild) return letGo();
    const [across, down] = moved(event);
    letGo();
    if (Math.hypot(across, down) < TAP_PX) onTap(event);
    else if (!isZoomed() && canSwipe() && wayOf(across, down)) onSwipe(wayOf(across, down));
  });

  view.addEventListener("pointercancel", letGo);

  function letGo() {
    start?.image?.style.removeProperty("translate");
    start = null;
    onLean(0);
  }
}

const wayOf = (across, down) => (Math.abs(across) > Math.max(SWIPE_PX, 2 * Math.abs(down)) ? Math.sign(across) : 0);
