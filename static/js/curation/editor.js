// The page edits a recipe and nothing else. The server develops every preview, so what shows is what is saved.

import { sendForJson } from "../http.js";
import { toast } from "../toast.js";
import { cropFrame, pointPicker } from "./cropping.js";
import { previewer } from "./previewer.js";

const editor = document.querySelector("#editor");
const one = (selector) => editor.querySelector(selector);
const all = (selector) => editor.querySelectorAll(selector);

let recipe = JSON.parse(document.querySelector("#recipe").textContent);
let tool = null; // "crop", "base" or "neutral"; each works on the whole scan

const refresh = previewer(one("img"), editor.dataset.preview, () => ({ recipe, whole: tool !== null }));
const showCrop = cropFrame(one(".crop"), (crop) => change({ crop }));
const ask = (action, details) => sendForJson(editor.dataset[action], { recipe, ...details });
const complain = (error) => toast(error.message, { error: true });

function change(changes, nextTool = tool) {
  recipe = { ...recipe, ...changes };
  tool = nextTool;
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
  } else if ("reset" in button.dataset) {
    change(await ask("propose"), null);
  } else if (button.dataset.tool) {
    change({}, tool === button.dataset.tool ? null : button.dataset.tool);
    one(tool === "crop" ? ".crop" : ".pointer").focus({ preventScroll: true });
  } else if (saveAs) {
    button.disabled = true;
    location.assign((await ask("save", { as: saveAs }).finally(() => (button.disabled = false))).next);
  }
}

pointPicker(one(".pointer"), (x, y) => {
  const picked = tool;
  ask("sample", { x, y }).then(({ colour }) => change({ [picked]: colour }, null), complain);
});
editor.addEventListener("input", ({ target }) => change({ [target.id]: target.valueAsNumber }));
editor.addEventListener("dblclick", ({ target }) => target.type === "range" && change({ [target.id]: 0 }));
editor.addEventListener("click", ({ target }) => target.matches("button") && press(target).catch(complain));
change({});
