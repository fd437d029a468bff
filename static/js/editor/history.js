// Every recipe that the picture has had: those that were saved, and then the steps of this visit.

/** @import { Recipe } from "./recipe.js" */

export class History {
  /** @type {{ label: string, recipe: Recipe }[]} */
  steps;
  /** @type {unknown} What made the last step. One drag of a slider is one step. */
  #gesture = null;
  #saved;

  /** @param {Recipe[]} saved Oldest first. */
  constructor(saved) {
    this.steps = saved.map((recipe, number) => ({
      label: number ? interpolate(gettext("Saved edit %s"), [number]) : gettext("As first developed"),
      recipe,
    }));
    this.at = saved.length - 1;
    this.#saved = JSON.stringify(this.recipe);
  }

  get recipe() {
    return this.steps[this.at].recipe;
  }

  get isUnsaved() {
    return JSON.stringify(this.recipe) !== this.#saved;
  }

  /** @param {string} label @param {Partial<Recipe>} changes @param {unknown} gesture */
  add(label, changes, gesture = null) {
    const recipe = { ...this.recipe, ...changes };
    if (JSON.stringify(recipe) === JSON.stringify(this.recipe)) return;
    if (!gesture || gesture !== this.#gesture) this.at++;
    this.steps = [...this.steps.slice(0, this.at), { label, recipe }];
    this.#gesture = gesture;
  }

  endGesture() {
    this.#gesture = null;
  }

  /** @param {number} step The later ones stay until something else is changed. */
  goTo(step) {
    if (this.steps[step]) this.at = step;
    this.endGesture();
  }
}

/** @param {HTMLElement} list @param {History} history Buttons are kept, so that the one with the focus keeps it. */
export function showSteps(list, { steps, at }) {
  while (list.children.length > steps.length) list.lastElementChild?.remove();
  while (list.children.length < steps.length) {
    list.appendChild(document.createElement("li")).append(document.createElement("button"));
  }
  list.querySelectorAll("button").forEach((button, step) => {
    Object.assign(button, { className: "button small quiet", textContent: steps[step].label, ariaCurrent: step === at ? "step" : null });
    button.dataset.step = String(step);
  });
}
