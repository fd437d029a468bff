// The page of any game's table. The game's own module, `<game>/board.js`, exports:
//
//   show(table), which returns a Scene
//   PAUSE_MS?, for which another player's turn stays on show at least

import { drawChat, watchChat } from "./chat.js";
import { Connection } from "./connection.js";
import { draw, h } from "./dom.js";
import { all, part, showParts } from "./page.js";
import { isOpen, openPanel, watchPanels } from "./panels.js";
import { recall, remember } from "./preferences.js";
import { carryOver, isHandOnly, noteArrival, setHandOnly } from "./room.js";
import { absence, hostControls, seats, waitingRoom } from "./seats.js";
import { chime } from "./sounds.js";
import { fitSpreads } from "./spread.js";
import { timeLeft } from "./words.js";

/** @import { Scene, Settings, Snapshot, Table } from "./types.js" */

const HURRY_SECONDS = 10;

/** @type {Settings} */
const settings = JSON.parse(part("table-settings").textContent);
/** @type {{show: (table: Table) => Scene, PAUSE_MS?: number}} */
const game = await import(`./${settings.game}/board.js`);
const KNOWS_THE_GAME = `knows-${settings.game}`;
const plainTitle = document.title;
const connection = new Connection(settings.socket, redraw, game.PAUSE_MS);
let hadSeat = false;
/** @type {boolean | undefined} */
let wasMyMove;

/** @type {Table} */
const table = {
  settings,
  redraw,
  get snapshot() { return /** @type {Snapshot} */ (/** @type {unknown} */ (connection.snapshot)); },
  get lines() { return connection.talk.lines; },
  get seat() { return this.snapshot.seats.find((seat) => seat.id === this.snapshot.you); },
  get isMyMove() { return this.snapshot.to_move.some((number) => this.snapshot.seats[number] === this.seat); },
  get pendingMove() { return connection.pending("move").find(({ turn }) => turn === this.snapshot.turn)?.move; },
  get isHandOnly() { return Boolean(this.seat) && isHandOnly(settings.id); },
  get hasLiveClock() { return this.snapshot.seconds_left !== null && !settings.isByPost; },
  name: (number) => table.snapshot.seats[number].name,
  pending: (type) => connection.pending(type),
  send: (type, details) => connection.send(type, details),
  move: (move, details) => connection.send("move", { turn: table.snapshot.turn, move, ...details }),
  openStory() {
    openPanel("story");
    redraw();
  },
};

/** @type {Record<string, [() => boolean, (isOn: boolean) => void]>} how each `data-choice` is read and kept */
const CHOICES = {
  hints: [() => !recall(KNOWS_THE_GAME), (isOn) => remember(KNOWS_THE_GAME, !isOn)],
  "hand-only": [() => isHandOnly(settings.id), (isOn) => setHandOnly(settings.id, isOn)],
  title: [() => recall("title") !== false, (isOn) => remember("title", isOn)],
  chime: [() => Boolean(recall("chime")), (isOn) => (remember("chime", isOn), chime())],
  voice: [() => Boolean(recall("voice")), (isOn) => remember("voice", isOn)],
};
const choiceBoxes = /** @type {HTMLInputElement[]} */ (all("[data-choice]")).map((box) => ({ box, choice: CHOICES[box.dataset.choice ?? ""] }));

function redraw() {
  draw(part("connection"), connectionNotice());
  if (!table.snapshot) return;
  const { rematch } = table.snapshot;
  if (rematch && settings.isScreen) return follow(rematch.url);
  if (rematch) carryOver(settings.id, rematch.url);
  hadSeat ||= Boolean(table.seat);
  const focused = document.activeElement;
  const scene = sceneNow();
  drawScene(scene);
  if ("type" in connection.talk) drawChat(table, connection.talk.remarks);
  drawClock();
  showState(scene);
  fitSpreads();
  scene.onceDrawn?.();
  callForMove();
  if (!focused?.isConnected || focused.matches(":disabled") || focused.closest("[hidden]")) part("heading").focus();
}

/** @param {string} rematch */
function follow(rematch) {
  connection.onChange = () => {}; // a further snapshot would start the navigation afresh
  location.replace(`${rematch}screen/`);
}

/** @returns {Scene} */
function sceneNow() {
  const { status, view } = table.snapshot;
  if (status === "waiting") return waitingRoom(table);
  if (!view) return { heading: gettext("This table is closed"), board: h("p.aside", {}, gettext("The host ended it, or nobody had moved for a week.")) };
  if (status === "finished" && table.seat && recall(KNOWS_THE_GAME) === null) remember(KNOWS_THE_GAME, true);
  return game.show(table);
}

/** @param {Scene} scene */
function drawScene(scene) {
  draw(part("seats"), seats(table, scene));
  draw(part("absence"), absence(table));
  draw(part("above"), scene.above);
  draw(part("board"), scene.board);
  draw(part("heading"), scene.heading);
  draw(part("hint"), table.seat && !recall(KNOWS_THE_GAME) && scene.hint);
  draw(part("actions"), scene.actions);
  draw(part("story"), isOpen("story") && scene.story?.());
  draw(part("aside"), scene.aside);
  draw(part("hosting"), hostControls(table));
}

function connectionNotice() {
  if (connection.isShut) return h("p.notice.error", {}, gettext("You can no longer see this table."), " ", h("a", { href: "" }, gettext("Reload the page")));
  return connection.isBehind && h("p.notice.error", {}, gettext("No connection, so this may be behind. Reconnecting…"));
}

/** @param {Scene} scene */
function showState({ isLookingBack, story }) {
  const { status, why_no_seat: whyNoSeat, rematch } = table.snapshot;
  showParts({
    [status]: !isLookingBack,
    unfinished: ["waiting", "playing"].includes(status),
    told: story,
    seated: table.seat,
    welcome: !table.seat && !whyNoSeat,
    unwelcome: !table.seat && whyNoSeat,
    [rematch ? `rematch-${rematch.status}` : "no-rematch"]: true,
  });
  draw(part("why-no-seat"), whyNoSeat);
  part("table").dataset.status = status;
  part("table").classList.toggle("hand-only", table.isHandOnly && status === "playing");
  for (const { box, choice: [isOn] } of choiceBoxes) box.checked = isOn();
}

function callForMove() {
  const [wantsTitle] = CHOICES.title;
  document.title = table.isMyMove && wantsTitle() ? `● ${gettext("Your move")} · ${plainTitle}` : plainTitle;
  if (table.isMyMove && wasMyMove === false) chime();
  wasMyMove = table.isMyMove;
}

function drawClock() {
  const left = connection.deadline === null ? null : Math.max(0, Math.ceil((connection.deadline - Date.now()) / 1000));
  const isUrgent = left !== null && left <= HURRY_SECONDS && table.isMyMove;
  part("clock").hidden = left === null;
  part("clock").classList.toggle("urgent", isUrgent);
  draw(part("clock"), left !== null && timeLeft(left));
  draw(part("hurry"), isUrgent && gettext("Your time for this move is nearly up."));
}

/** A phone that goes to sleep has left the table, and a television should not go to sleep at all. */
function stayAwake() {
  if (!settings.isByPost && !document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

// The security policy forbids style attributes.
document.body.style.setProperty("--back", `url("${settings.design.back}")`);
document.body.style.setProperty("--deck-colour", settings.design.colour);
for (const { box, choice: [, keep] } of choiceBoxes) box.onchange = () => (keep(box.checked), redraw());
noteArrival(settings.id);
watchPanels(redraw);
watchChat(table);
new ResizeObserver(fitSpreads).observe(part("board"));
document.addEventListener("visibilitychange", stayAwake);
// A guest who signs in in another tab takes their seat along, and this page has yet to learn who they are now.
addEventListener("focus", () => hadSeat && !table.seat && location.reload());
stayAwake();
setInterval(drawClock, 250);
