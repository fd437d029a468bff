// The ticks on a contact sheet. Until they are submitted, they outlast a visit to the editor and a refusal.

const STORED_AS = `ticks ${location.pathname}`;
const WHOLE_ROLL = "[data-whole-roll]";

/** @param {ParentNode} [within] */
const boxes = (within = document) => [.../** @type {NodeListOf<HTMLInputElement>} */ (within.querySelectorAll("[form=keepers]"))];
const changed = () => boxes().filter((box) => box.checked !== box.defaultChecked);
let isComingBack = false;

/** Bring the button, and each roll's own box, into line with the ticks. */
export function showTicks() {
  for (const roll of document.querySelectorAll(".sleeve")) {
    const [all, ticked] = [boxes(roll).length, boxes(roll).filter((box) => box.checked).length];
    Object.assign(roll.querySelector(WHOLE_ROLL) ?? {}, { checked: ticked === all, indeterminate: ticked > 0 && ticked < all });
  }
  const changes = changed();
  const coming = changes.filter((box) => box.checked).length;
  const button = document.querySelector("#submit-keepers");
  const textContent = wording(coming, changes.length - coming);
  if (button && button.textContent !== textContent) button.textContent = textContent;
  button?.toggleAttribute("disabled", !changes.length);
  sessionStorage.setItem(STORED_AS, JSON.stringify(Object.fromEntries(changes.map((box) => [box.value, box.checked]))));
}

/**
 * @param {number} coming
 * @param {number} going
 */
function wording(coming, going) {
  if (coming && going) return interpolate(gettext("Submit %(coming)s and withdraw %(going)s"), { coming, going }, true);
  if (going) return interpolate(ngettext("Withdraw %s picture", "Withdraw %s pictures", going), [going]);
  if (coming) return interpolate(ngettext("Submit %s frame", "Submit %s frames", coming), [coming]);
  return gettext("Submit the ticked frames");
}

/**
 * @param {HTMLInputElement} box
 * @param {string} key
 */
function neighbour(box, key) {
  const all = boxes();
  const [before, after] = [all.slice(0, all.indexOf(box)).reverse(), all.slice(all.indexOf(box) + 1)];
  /** @param {HTMLInputElement} other */
  const isInLine = (other) => other.getBoundingClientRect().left === box.getBoundingClientRect().left;
  return { ArrowLeft: before[0], ArrowRight: after[0], ArrowUp: before.find(isInLine), ArrowDown: after.find(isInLine) }[key];
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const roll = target.closest(".sleeve");
  if (roll && target.matches(WHOLE_ROLL)) for (const box of boxes(roll)) box.checked = target.checked;
  if (roll) showTicks();
});

document.addEventListener("keydown", (event) => {
  const box = boxes().find((each) => each === event.target);
  const next = box && !event.altKey && neighbour(box, event.key);
  if (!next) return;
  event.preventDefault();
  next.focus();
});

// Whoever leaves by the sheet's own links and buttons is on their way back to it.
for (const type of ["click", "submit"]) {
  document.addEventListener(type, ({ target }) => {
    isComingBack = target instanceof Element && target.matches("#own-pictures :is(a:not([data-zoom]), form)");
  });
}
addEventListener("beforeunload", (event) => {
  if (changed().length && !isComingBack) event.preventDefault();
  isComingBack = false;
});

const stored = JSON.parse(sessionStorage.getItem(STORED_AS) ?? "{}");
for (const box of boxes()) if (box.value in stored) box.checked = stored[box.value];
showTicks();
