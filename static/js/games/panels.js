// What is a tap away. A panel is no dialog: the clock and the prompt stay in sight, and on a wide screen the cards too.

import { all, part } from "./page.js";

const buttons = all(".tools [aria-controls]");

/** @param {HTMLElement} button */
const panelOf = (button) => part(button.getAttribute("aria-controls") ?? "");

/** @param {string} id */
export const isOpen = (id) => !part(id).hidden;

/** @param {string | null} id the one to show, in place of any other */
export function openPanel(id) {
  for (const button of buttons) {
    const panel = panelOf(button);
    if (panel.id !== id && panel.contains(document.activeElement)) button.focus();
    panel.hidden = panel.id !== id;
    button.ariaExpanded = String(!panel.hidden);
  }
  if (id) part(id).focus();
}

/** @param {() => void} onChange */
export function watchPanels(onChange) {
  for (const button of buttons) {
    button.onclick = () => {
      openPanel(panelOf(button).hidden ? panelOf(button).id : null);
      onChange();
    };
  }
  part("table").addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    openPanel(null);
    onChange();
  });
}
