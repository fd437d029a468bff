// The editor changes a recipe and nothing else. Whatever a slider does is drawn here, without asking the server.

import { cropFrame, pointPicker } from "../curation/cropping.js";
import { confirm } from "../dialog.js";
import { sendForJson } from "../http.js";
import { toast } from "../toast.js";
import { all, complain, input, oncePerFrame, one, penOf } from "./dom.js";
import { download } from "./downloading.js";
import { Easel } from "./easel.js";
import { WHOLE, cropOf, inside, moved, movedBox, straightening, turning } from "./geometry.js";
import { followGestures } from "./gestures.js";
import { drawHistogram } from "./histogram.js";
import { History, showSteps } from "./history.js";
import { untouched } from "./recipe.js";
import { areWithin, drawSpot, spotAlong } from "./spotting.js";

/** @import { Box, Point, Recipe, Spot, Tones } from "./recipe.js" */
/** @import { Limits } from "./spotting.js" */
/** @typedef {keyof Tones | "straighten"} Slid */

/** @type {{ versions: Recipe[], urls: Record<string, string>, narrowestLevels: number, spots: Limits }} */
const page = JSON.parse(one("#page").textContent);
const editor = one("#editor");
const canvas = /** @type {HTMLCanvasElement} */ (one("#preview"));
const history = new History(page.versions);
const redraw = oncePerFrame(draw);
const easel = new Easel(canvas, page.urls.light, redraw);
const { view } = easel;

/** @type {string | undefined} "crop", "base", "neutral" or "spot" */
let tool;
/** @type {Recipe | null} Shown instead of the present one. */
let before = null;
/** @type {Spot | null} It shows while it is drawn, and until it is healed. */
let stroke = null;
let isStroking = false;
let isLeaving = false;
let lastTurn = Promise.resolve();

/** @type {(name: string, details?: object) => Promise<any>} */
const ask = (name, details) => sendForJson(page.urls[name], { recipe: history.recipe, ...details });
/** @type {(control: HTMLElement) => string} */
const nameOf = (control) => control.ariaLabel ?? control.textContent.trim();
/** @type {(name?: string) => HTMLElement} */
const buttonOf = (name) => one(`button[data-tool=${name}]`);

/** @param {string} label @param {Partial<Recipe>} changes @param {unknown} [gesture] */
function change(label, changes, gesture) {
  history.add(label, changes, gesture);
  before = null;
  refresh();
}

/** @param {number} step */
function goTo(step) {
  history.goTo(step);
  before = null;
  refresh();
}

/** @param {string} [next] */
function takeUp(next) {
  const last = tool;
  tool = next;
  if (tool === "crop" || tool === "base") view.zoom = null;
  refresh();
  if (last || tool) (tool ? one(tool === "crop" ? ".crop" : ".pointer") : buttonOf(last)).focus({ preventScroll: true });
}

function refresh() {
  const { recipe } = history;
  for (const { id } of all("[data-slider]")) {
    const value = recipe[/** @type {Slid} */ (id)];
    input(`#${id}`).valueAsNumber = value;
    one(`output[for=${id}]`).textContent = value.toFixed(id === "straighten" ? 1 : 2);
  }
  for (const button of all("[data-kind]")) button.ariaPressed = String(button.dataset.kind === recipe.kind);
  for (const button of all("button[data-tool]")) button.ariaPressed = String(button.dataset.tool === tool);
  one("[data-mirror]").ariaPressed = String(recipe.mirror);
  one("[data-before]").ariaPressed = String(before !== null);
  one("[data-undo]").ariaDisabled = String(!history.at);
  one("[data-clear-spots]").ariaDisabled = String(!recipe.spots.length);
  input("#infrared").checked = recipe.infrared;
  buttonOf("base").hidden = recipe.kind === "positive";
  buttonOf("neutral").hidden = recipe.kind === "bw-negative";
  one(".crop").hidden = tool !== "crop";
  one(".pointer").hidden = !tool || tool === "crop";
  one(".glass [role=status]").textContent = (tool && buttonOf(tool).dataset.hint) ?? "";
  canvas.dataset.tool = tool ?? "";
  showSteps(one(".steps"), history);
  canvas.ariaBusy = "true";
  redraw();
}

function draw() {
  const recipe = before ?? history.recipe;
  easel.draw(recipe, tool === "crop" || tool === "base");
  one("[data-zoom-in]").ariaPressed = canvas.dataset.zoomed = String(view.zoom !== null);
  one("[data-zoom-in]").textContent = `${Math.round(100 * (view.zoom ?? 1))}%`;
  if (!easel.light) return;
  const { scan, has_infrared: hasInfrared } = easel.light.figures;
  const [left, top, width, height] = easel.filled.map((part) => `${part / devicePixelRatio}px`);
  Object.assign(one(".print").style, { left, top, width, height });
  one("label:has(#infrared)").hidden = !hasInfrared;
  if (!one(".crop").matches(":active")) showCrop(movedBox(turning(recipe, [1, 1]), cropOf(recipe, scan)));
  if (!isStroking && canvas.ariaBusy === "false") stroke = null;
  if (stroke) drawSpot(easel.pen, stroke, view, scan);
  if (one("#tones").hasAttribute("open")) drawHistogram(penOf(one(".histogram")), easel.light, recipe);
}

/** @param {() => Promise<void> | void} work Presses take turns, so that on a slow line Save comes after the rest. */
function inTurn(work) {
  const turn = (lastTurn = lastTurn.then(work).catch(complain));
  one("#controls").ariaBusy = "true";
  turn.then(() => (one("#controls").ariaBusy = String(turn !== lastTurn)));
}

/** @param {string} as @param {string} [instead] Where to go then, if not where the server says. */
async function leave(as, instead) {
  if (isLeaving) return;
  const { next } = instead && !history.isUnsaved ? { next: instead } : await ask("save", { as });
  isLeaving = true;
  location.assign(instead ?? next);
}

/** @param {HTMLElement} button */
async function press(button) {
  const { recipe } = history;
  const { dataset } = button;
  if (dataset.kind && dataset.kind !== recipe.kind) {
    const { kind, crop, straighten } = await ask("propose", { kind: dataset.kind });
    change(nameOf(button), { kind, crop, straighten });
    takeUp();
  } else if (dataset.turn) {
    // Mirroring comes last, and reverses the sense of a turn.
    change(nameOf(button), { turns: (recipe.turns + 4 + Number(dataset.turn) * (recipe.mirror ? -1 : 1)) % 4 });
  } else if ("mirror" in dataset) {
    change(nameOf(button), { mirror: !recipe.mirror });
  } else if ("clearSpots" in dataset) {
    change(nameOf(button), { spots: [] });
  } else if ("reset" in dataset) {
    change(nameOf(button), await ask("propose"));
    takeUp();
  } else if ("undo" in dataset || dataset.step) {
    goTo(Number(dataset.step ?? history.at - 1));
  } else if ("before" in dataset) {
    before = before ? null : untouched(recipe);
    refresh();
  } else if ("zoomIn" in dataset) {
    if (tool === "crop") takeUp();
    view.toggle();
    refresh();
  } else if (dataset.tool) {
    takeUp(tool === dataset.tool ? undefined : dataset.tool);
  } else if (dataset.download) {
    await download(`${page.urls.positive}?as=${dataset.download}`, { recipe });
  } else if (dataset.saveAs && !isLeaving && (!dataset.confirm || (await confirm(dataset.confirm)))) {
    await leave(dataset.saveAs);
  }
}

/** @param {HTMLInputElement} slider @param {number} value */
function slide(slider, value) {
  const { black_point: black, white_point: white } = history.recipe;
  if (slider.id === "black_point") value = Math.min(value, white - page.narrowestLevels);
  if (slider.id === "white_point") value = Math.max(value, black + page.narrowestLevels);
  change(nameOf(one(`label[for=${slider.id}]`)), { [slider.id]: Number(value.toFixed(2)) }, slider);
}

/** @param {Point[]} places @param {boolean} isFinished */
function spot(places, isFinished) {
  const brush = input("#brush").valueAsNumber * devicePixelRatio;
  stroke = easel.light && places.length ? spotAlong(places, brush, view, easel.light.figures.scan, page.spots) : null;
  isStroking = stroke !== null && !isFinished;
  redraw();
  if (!stroke || !isFinished) return;
  const spots = [...history.recipe.spots, stroke];
  if (areWithin(spots, page.spots)) change(nameOf(buttonOf("spot")), { spots });
  else toast(gettext("This picture can take no more spotting. Undo some, or use a smaller brush."), { error: true });
}

/** @param {Point} place */
function pick(place) {
  const picked = tool;
  if (!easel.light || (picked !== "base" && picked !== "neutral")) return;
  const { scan } = easel.light.figures;
  const straightened = moved(straightening(history.recipe, scan).multiply(view.fromScan.inverse()), place);
  const [x, y] = straightened.map((part, axis) => part / scan[axis]);
  if (Math.min(x, y) < 0 || Math.max(x, y) > 1) return;
  inTurn(async () => {
    change(nameOf(buttonOf(picked)), { [picked]: (await ask("sample", { x, y })).colour });
    takeUp();
  });
}

/** @param {KeyboardEvent} event @returns {HTMLElement | null} The control that the key stands for. */
function controlFor({ key, target, ctrlKey, metaKey, altKey }) {
  const name = key.length === 1 ? key.toUpperCase() : key;
  if (ctrlKey || metaKey || altKey || (name.startsWith("Arrow") && target instanceof HTMLInputElement)) return null;
  return all("#editor [aria-keyshortcuts]").find((each) => each.ariaKeyShortcuts?.split(" ").includes(name)) ?? null;
}

const showCrop = cropFrame(one(".crop"), (/** @type {Box} */ turned) => {
  const crop = inside(movedBox(turning(history.recipe, [1, 1]).inverse(), turned), WHOLE);
  change(nameOf(buttonOf("crop")), { crop }, "crop");
  showCrop(turned);
});
pointPicker(one(".pointer"), (/** @type {number} */ x, /** @type {number} */ y) => {
  const [left, top, width, height] = easel.filled;
  /** @type {Point} */
  const place = [left + x * width, top + y * height];
  if (tool === "spot") spot([place], true);
  else pick(place);
});
followGestures(canvas, view, { tool: () => tool, tap: pick, stroke: spot }, redraw);

for (const slider of all("[data-slider]").map(({ id }) => input(`#${id}`))) {
  slider.addEventListener("input", () => slide(slider, slider.valueAsNumber));
  slider.addEventListener("dblclick", () => slide(slider, Number(slider.defaultValue)));
}
for (const link of all("#editor a[rel][href]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    inTurn(() => leave("passing", link.getAttribute("href") ?? ""));
  });
}
one("#infrared").addEventListener("change", () => change(gettext("Infrared"), { infrared: input("#infrared").checked }));
one("#tones").addEventListener("toggle", redraw);
one("[data-cancel]").addEventListener("click", () => (isLeaving = true));
editor.addEventListener("pointerup", () => setTimeout(() => history.endGesture()));
editor.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && inTurn(() => press(target)));
document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented) return;
  if (event.key === "Escape") takeUp();
  else if ((event.ctrlKey || event.metaKey) && event.key.toUpperCase() === "Z") goTo(history.at + (event.shiftKey ? 1 : -1));
  else if (!event.repeat) controlFor(event)?.click();
});
addEventListener("pageshow", ({ persisted }) => persisted && isLeaving && location.reload()); // it has been saved since
addEventListener("beforeunload", (event) => history.isUnsaved && !isLeaving && event.preventDefault());
refresh();
