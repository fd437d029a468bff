// The fixed parts of a table's page, which are in templates/games/table.html.

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * Parts say in `data-when` what must hold for them to show.
 * @param {Record<string, unknown>} holds
 */
export function showParts(holds) {
  for (const element of all("[data-when]")) element.hidden = !element.dataset.when?.split(" ").every((name) => holds[name]);
}
