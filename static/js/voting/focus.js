// When the focused element goes, the focus moves to what is nearest, and not back to the top of the page.

const CONTROLS = "a[href], button, summary, textarea, input:not([type=hidden])";

export function keepingFocus(root, change) {
  const focused = document.activeElement;
  const places = root.contains(focused) ? [...around(focused, root)] : [];
  change();
  if (!places.length || (focused.isConnected && isShown(focused))) return;
  for (const place of places.filter(({ isConnected }) => isConnected)) {
    const controls = [place, ...place.querySelectorAll(CONTROLS)].filter((each) => each.matches(CONTROLS) && isShown(each));
    const next = controls.find(({ tagName }) => tagName === focused.tagName) ?? controls[0];
    if (next) return next.focus({ preventScroll: true });
  }
}

/** Nearest first: the element itself, what follows it, what precedes it, and then the same for its parent. */
function* around(element, root) {
  for (; element !== root; element = element.parentElement) {
    yield element;
    for (let other = element; (other = other.nextElementSibling); ) yield other;
    for (let other = element; (other = other.previousElementSibling); ) yield other;
  }
}

const isShown = (element) => element.getClientRects().length > 0 && !element.closest("details:not([open]) > :not(summary)");
