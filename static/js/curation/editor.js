// The page edits a recipe and nothing else. The server develops every preview, so what shows is what is saved.

import { confirm } from "../dialog.js";
import { sendForJson } from "../http.js";
import { toast } from "../toast.js";
import { cropFrame, pointPicker } from "./cropping.js";
import { reasonFor } from "./failures.js";
import { previewer } from "./previewer.js";

const editor = document.querySelector("#editor");
const one = (selector) => editor.querySelector(selector);
const all = (selector) => editor.querySelectorAll(selector);

let recipe = JSON.parse(document.querySelector("#recipe").textContent);
let tool = null; // "crop", "base" or "neutral"; each works on the whole scan
let isLeaving = false;
let lastTurn = Promise.resolve();
let gesture = null; // the control of the last change: one drag of a slider is one step to undo
const earlier = [];

const refresh = previewer(one("img"), editor.dataset.preview, () => ({ recipe, whole: tool !== null }), ({ whole }) => {
  one(".print").classList.toggle("whole", whole); // the tools wait for it, since their places are the whole scan's
});
const showCrop = cropFrame(one(".crop"), (crop) => change({ crop }, tool, "crop"));
const ask = (action, details) => sendForJson(editor.dataset[action], { recipe, ...details });
const complain = (error) => toast(reasonFor(error), { error: true });

function change(changes, nextTool = tool, control = null) {
  if (Object.keys(changes).length && (!control || control !== gesture)) earlier.push(recipe);
  [recipe, tool, gesture] = [{ ...recipe, ...changes }, nextTool, control];
  draw();
  refresh();
}

function draw() {
  const isPicking = tool === "base" || tool === "neutral";
  for (const slider of all("[type=range]")) {
    slider.value = recipe[slider.id];
    one(`output[for=${slider.id}]`).value = recipe[slider.id].toFixed(slider.id === "straighten" ? 1 : 2);
  }
  for (const button of all("[data-kind]")) button.ariaPressed = button.dataset.kind === recipe.kind;
  for (const button of all("[data-tool]")) button.ariaPressed = button.dataset.tool === tool;
  one("[data-undo]").ariaDisabled = !earlier.length;
  one("[data-mirror]").ariaPressed = recipe.mirror;
  one("[data-tool=base]").hidden = recipe.kind === "positive";
  one("[data-tool=neutral]").hidden = recipe.kind === "bw-negative";
  one(".crop").hidden = tool !== "crop";
  one(".pointer").hidden = !isPicking;
  one(".print").classList.toggle("picking", isPicking);
  one("[role=status]").textContent = tool ? one(`[data-tool=${tool}]`).dataset.hint : "";
  showCrop(recipe.crop);
}

async function press(button) {
  const { kind, turn, saveAs } = button.dataset;
  if (kind && kind !== recipe.kind) {
    const { turns, mirror } = recipe;
    change({ ...(await ask("propose", { recipe: { ...recipe, kind } })), turns, mirror }, null);
  } else if (turn) {
    // Mirroring comes last, and reverses the sense of a turn.
    change({ turns: (recipe.turns + 4 + (recipe.mirror ? -turn : +turn)) % 4 }, null);
  } else if ("mirror" in button.dataset) {
    change({ mirror: !recipe.mirror }, null);
  } else if ("undo" in button.dataset) {
    recipe = earlier.pop() ?? recipe;
    change({});
  } else if ("reset" in button.dataset) {
    change(await ask("propose"), null);
  } else if (button.dataset.tool) {
    change({}, tool === button.dataset.tool ? null : button.dataset.tool);
    one(tool === "crop" ? ".crop" : ".pointer").focus({ preventScroll: true });
  } else if (saveAs && !isLeaving && (!button.dataset.confirm || (await confirm(button.dataset.confirm)))) {
    const { next } = await ask("save", { as: saveAs });
    isLeaving = true;
    location.assign(next);
  }
}

/** Presses take turns, so that on a slow line none is lost and Save comes after the answers before it. */
function inTurn(work) {
  const turn = (lastTurn = lastTurn.then(work).catch(complain));
  editor.classList.add("waiting");
  turn.then(() => editor.classList.toggle("waiting", turn !== lastTurn));
}

function putToolDown(changes = {}) {
  const button = one(`[data-tool=${tool}]`);
  change(changes, null);
  button?.focus({ preventScroll: true });
}

pointPicker(one(".pointer"), (x, y) => {
  const picked = tool;
  if (one(".whole")) inTurn(async () => putToolDown({ [picked]: (await ask("sample", { x, y })).colour }));
});
editor.addEventListener("input", ({ target }) => change({ [target.id]: target.valueAsNumber }, tool, target.id));
editor.addEventListener("pointerup", () => setTimeout(() => (gesture = null)));
editor.addEventListener("dblclick", ({ target }) => target.type === "range" && change({ [target.id]: 0 }));
editor.addEventListener("click", ({ target }) => target.matches("button") && inTurn(() => press(target)));
editor.addEventListener("keydown", ({ key }) => key === "Escape" && tool && putToolDown());
one("[data-cancel]").addEventListener("click", () => (isLeaving = true));
addEventListener("pageshow", () => (isLeaving = false));
addEventListener("beforeunload", (event) => earlier.length && !isLeaving && event.preventDefault());
change({});
