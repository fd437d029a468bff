// The page of any game's table. The game's own module draws the board:
//
//   show(table) → {heading, above?, board, aside?, noteOn?(seat number), isLookingBack?}
//   PAUSE_MS?, for which another player's turn stays on show at least

import { toast } from "../toast.js";
import { Connection } from "./connection.js";
import { button, draw, h, submitted } from "./dom.js";
import { recall, remember } from "./preferences.js";
import { absence, hostControls, seats, waitingRoom } from "./seats.js";
import { timeLeft } from "./words.js";

const HURRY_SECONDS = 10;

const part = (id) => document.getElementById(id);
const settings = JSON.parse(part("table-settings").textContent);
const game = await import(`./${settings.game}/board.js`);
const KNOWS_THE_GAME = `knows-${settings.game}`;
const plainTitle = document.title;
let lastHeard = null;
let lastPrompt = {};
let hadSeat = false;
const connection = new Connection(settings.socket, redraw, game.PAUSE_MS);

/** What a board is given. */
const table = {
  settings,
  redraw,
  get snapshot() { return connection.snapshot; },
  get lines() { return connection.talk.lines; },
  get hasHeardTalk() { return Boolean(connection.talk.type); },
  get seat() { return this.snapshot.seats.find((seat) => seat.id === this.snapshot.you); },
  get isMyMove() { return this.snapshot.to_move.includes(this.snapshot.seats.indexOf(this.seat)); },
  get pendingMove() { return connection.pending("move").find(({ turn }) => turn === this.snapshot.turn)?.move; },
  get isHandOnly() { return Boolean(this.seat && recall("hand-only") === settings.id); },
  name: (number) => connection.snapshot.seats[number].name,
  pending: (type) => connection.pending(type),
  send: (type, details) => connection.send(type, details),
  move: (move) => connection.send("move", { turn: connection.snapshot.turn, move }),
  hint(text) {
    if (!this.seat || recall(KNOWS_THE_GAME)) return null;
    const label = gettext("Hide hints");
    return h("div.hint", {}, h("p", {}, text), button("✕", () => showHints(false), { class: "small quiet", "aria-label": label, title: label }));
  },
};

function showHints(isWanted) {
  remember(KNOWS_THE_GAME, !isWanted);
  redraw();
}

function redraw() {
  draw(part("connection"), connectionNotice());
  if (!table.snapshot) return;
  if (settings.isScreen && table.snapshot.rematch) return followRematch();
  hadSeat ||= Boolean(table.seat);
  const focused = document.activeElement;
  const shown = whatToShow();
  draw(part("seats"), seats(table, shown.noteOn));
  draw(part("absence"), absence(table));
  draw(part("above"), shown.above);
  draw(part("board"), shown.board);
  draw(part("aside"), shown.aside);
  draw(part("hosting"), hostControls(table));
  drawChat();
  drawClock();
  showParts(shown);
  drawHeading(shown);
  document.title = table.isMyMove ? `● ${gettext("Your move")} · ${plainTitle}` : plainTitle;
  if (!focused.isConnected || focused.disabled || focused.closest("[hidden]")) part("heading").focus({ preventScroll: true });
}

function followRematch() {
  connection.onChange = () => {}; // a further snapshot would start the navigation afresh
  location.replace(`${table.snapshot.rematch.url}screen/`);
}

function whatToShow() {
  const { status, view } = table.snapshot;
  if (status === "waiting") return waitingRoom(table);
  if (!view) return { heading: gettext("This table is closed"), board: h("p.soft", {}, gettext("The host ended it, or nobody had moved for a week.")) };
  if (status === "finished" && table.seat && recall(KNOWS_THE_GAME) === null) remember(KNOWS_THE_GAME, true);
  return game.show(table);
}

/** A new prompt comes into view if it concerns this player. Others' moves leave them to read and write in peace. */
function drawHeading({ heading: text, isLookingBack }) {
  const heading = part("heading");
  const covered = Math.max(0, part("above").getBoundingClientRect().bottom); // a storyline stays at the top
  const isOutOfSight = heading.textContent !== text && heading.getBoundingClientRect().top < covered;
  const [before, now] = [lastPrompt, { status: table.snapshot.status, isMyMove: table.isMyMove, isLookingBack }];
  lastPrompt = now;
  draw(heading, text);
  if (!isOutOfSight || document.activeElement.matches("[name=text]")) return;
  if (isLookingBack || now.status !== before.status) scrollBy(0, part("table").getBoundingClientRect().top); // the seats have news too
  else if (now.isMyMove || before.isMyMove || before.isLookingBack) heading.parentElement.scrollIntoView();
}

function connectionNotice() {
  if (connection.isShut) return h("p.notice.error", {}, gettext("You can no longer see this table."), " ", h("a", { href: "" }, gettext("Reload the page")));
  return connection.isBehind && h("p.notice.error", {}, gettext("No connection, so this may be behind. Reconnecting…"));
}

/** The page's fixed parts say in `data-when` what must hold for them to show. */
function showParts({ isLookingBack }) {
  const { status, why_no_seat: whyNoSeat, rematch } = table.snapshot;
  const holds = {
    [status]: !isLookingBack,
    unfinished: ["waiting", "playing"].includes(status),
    begun: status !== "waiting",
    seated: table.seat,
    welcome: !table.seat && !whyNoSeat,
    unwelcome: !table.seat && whyNoSeat,
    [rematch ? `rematch-${rematch.status}` : "no-rematch"]: true,
  };
  for (const element of document.querySelectorAll("[data-when]")) element.hidden = !element.dataset.when.split(" ").every((name) => holds[name]);
  draw(part("why-no-seat"), whyNoSeat);
  part("table").dataset.status = status;
  part("table").classList.toggle("hand-only", table.isHandOnly);
  part("hints").checked = !recall(KNOWS_THE_GAME);
  part("hand-only").checked = table.isHandOnly;
}

function drawChat() {
  const log = part("remarks");
  const wasAtTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  const said = connection.talk.remarks.map(({ id, name, text }) => h("p", { key: id }, h("b", {}, name), " ", text));
  const unsent = connection.pending("say").map(({ id, text }) => h("p.soft", { key: id, "aria-hidden": "true" }, text));
  draw(log, said, unsent);
  const latest = connection.talk.remarks.at(-1);
  if (latest && lastHeard !== null && latest.id > lastHeard && !isInSight(log)) toast(`${latest.name}: ${latest.text}`);
  if (table.hasHeardTalk) lastHeard = latest?.id ?? 0;
  if (wasAtTheEnd) log.scrollTop = log.scrollHeight;
}

function isInSight(element) {
  const { top, height } = element.getBoundingClientRect();
  return height > 0 && top < innerHeight;
}

function drawClock() {
  const left = connection.deadline && Math.max(0, Math.ceil((connection.deadline - Date.now()) / 1000));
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

part("chat").onsubmit = submitted((form) => {
  if (form.elements.text.value.trim()) table.send("say", { text: form.elements.text.value });
  form.reset();
});
part("hints").onchange = ({ target }) => showHints(target.checked);
part("hand-only").onchange = ({ target }) => (remember("hand-only", target.checked ? settings.id : null), redraw());
document.addEventListener("visibilitychange", stayAwake);
// A guest who signs in in another tab takes their seat along, and this page has yet to learn who they are now.
addEventListener("focus", () => hadSeat && !table.seat && location.reload());
stayAwake();
setInterval(drawClock, 250);
