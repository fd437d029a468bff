// Who is at the table, for any game: the seats, the waiting room, and the host's controls.

import { confirm } from "../dialog.js";
import { button, h } from "./dom.js";
import { fill, listed } from "./words.js";

/** @import { Scene, Seat, Table } from "./types.js" */

const MOST_NAMED = 2;

/** @param {Table} table @param {Scene} scene */
export function seats(table, { noteOn, isLookingBack }) {
  const { seats, size, status, to_move: toMove } = table.snapshot;
  const taken = seats.map((seat, number) => {
    const isToMove = toMove.includes(number) && !isLookingBack;
    const isAway = seat.is_missing && status === "playing";
    return h("li.seat", { key: seat.id, class: [isToMove && "to-move", seat === table.seat && "own"].filter(Boolean).join(" ") },
      h("span.name", { title: seat.name }, seat.name),
      h("span.note", {},
        isAway && h("b.away", {}, gettext("away"), h("span.more", {}, gettext(": a bot stands in"))),
        status === "waiting" ? seat.roll && h("span.more", {}, seat.roll) : noteOn?.(number),
        marks(table, seat).map((mark) => h("span.more", {}, mark)),
      ),
      isToMove && h("span.visually-hidden", {}, gettext("to move")),
    );
  });
  const free = Array.from({ length: size - seats.length }, () => h("li.seat.free", {}, gettext("Free seat")));
  return [taken, status === "waiting" ? free : []];
}

/** @param {Table} table @param {Seat} seat */
function marks(table, seat) {
  const { status } = table.snapshot;
  return [
    seat === table.seat && gettext("you"),
    seat.hosts && status === "waiting" && gettext("host"),
    seat.is_bot && (seat.is_offered && status === "playing" ? gettext("bot, until somebody takes the seat") : gettext("bot")),
  ].filter(Boolean);
}

/** The seats show who they are, when they are too many to name. @param {Table} table */
export function waitingFor(table) {
  const { to_move: toMove } = table.snapshot;
  if (toMove.length <= MOST_NAMED) return fill(gettext("Waiting for %(names)s"), { names: listed(toMove.map(table.name)) });
  return fill(ngettext("Waiting for %(count)s player", "Waiting for %(count)s players", toMove.length), { count: toMove.length });
}

/** @param {Table} table @returns {Scene} */
export function waitingRoom(table) {
  const { seats, size, may_start: mayStart } = table.snapshot;
  const free = size - seats.length;
  return { heading: greeting(table, free), actions: mayStart && starting(table, free) };
}

/** @param {Table} table @param {number} free */
function greeting(table, free) {
  const { seats, may_start: mayStart, why_no_seat: whyNoSeat } = table.snapshot;
  const words = { name: seats.find((seat) => seat.hosts)?.name, game: table.settings.title };
  if (table.seat && !mayStart) return fill(gettext("You have a seat. The game begins when %(name)s starts it"), words);
  if (!table.seat && !whyNoSeat && !table.settings.isScreen) return fill(gettext("%(name)s invites you to play %(game)s"), words);
  return free ? fill(ngettext("%(free)s seat is free", "%(free)s seats are free", free), { free }) : gettext("Everybody is here");
}

/** @param {Table} table @param {number} free */
function starting(table, free) {
  const advice = table.seat?.hosts && table.settings.advice[table.snapshot.size];
  const addBots = () => table.send("resize", { size: table.settings.usualSeats });
  const withBots = fill(ngettext("If you start now, a bot takes the free seat.", "If you start now, bots take the %(free)s free seats.", free), { free });
  return h("div.move", {},
    h("p", { class: advice && "long" }, advice || (free ? withBots : gettext("Seats are drawn at random."))),
    advice && button(gettext("Add seats for bots"), addBots),
    button(gettext("Start the game"), () => table.send("start"), { class: "primary", disabled: table.pending("start").length > 0 }),
  );
}

/** @param {Table} table */
export function absence(table) {
  const { status, seats } = table.snapshot;
  if (status !== "playing") return null;
  const isResting = seats.every((seat) => seat.is_bot || seat.is_missing);
  const words = isResting ? gettext("Everybody is away, so the game waits.") : table.seat?.is_missing && gettext("A bot is playing for you.");
  if (words) return h("div.notice", {}, h("p", {}, words), table.seat && button(gettext("I am back"), () => table.send("back"), { class: "primary" }));
  const news = [
    table.snapshot.bot_moved_last && gettext("A bot made your last move."),
    isInCharge(table) && !table.seat?.hosts && gettext("The host is away, so you are in charge: see “This table”."),
  ].filter(Boolean);
  return news.length > 0 && h("p.notice", {}, news.join(" "));
}

/** @param {Table} table */
const isInCharge = (table) => table.seat?.id === table.snapshot.in_charge;

/** @param {Table} table */
export function hostControls(table) {
  const { seats, status } = table.snapshot;
  if (!isInCharge(table) || !["waiting", "playing"].includes(status)) return null;
  const end = async () => (await confirm(gettext("End this table for everybody? The game cannot be taken up again."))) && table.send("end");
  const others = seats.filter((seat) => seat !== table.seat).map((seat) =>
    h("li.row.spread", { key: seat.id }, h("span", { id: `player-${seat.id}` }, seat.name), h("span.row", {}, seatControls(table, seat))));
  return h("div.stack.tight", {},
    others.length > 0 && h("details", {}, h("summary", {}, gettext("Replace a player")), h("ul.plain.lines", {}, others)),
    button(gettext("End the table"), end),
  );
}

/** @param {Table} table @param {Seat} seat */
function seatControls(table, seat) {
  const question = fill(gettext("Take %(name)s’s seat away? They cannot come back to this table."), seat);
  /** @param {string} label @param {boolean} offer */
  const replace = (label, offer) => {
    const act = async (/** @type {MouseEvent} */ { detail: clicks }) => {
      if (seat.is_bot ? clicks < 2 : await confirm(question)) table.send("replace", { seat: seat.id, offer, handovers: seat.handovers });
    };
    return button(label, act, { class: "small", "aria-describedby": `player-${seat.id}` });
  };
  if (table.snapshot.status === "waiting") return replace(gettext("Remove"), false);
  if (seat.is_bot) return seat.is_offered ? replace(gettext("Keep the bot"), false) : replace(gettext("Offer the seat"), true);
  return [replace(gettext("Replace with a bot"), false), replace(gettext("Offer the seat"), true)];
}
