// Who is at the table, for any game: the seats, the waiting room, and the host's controls.

import { confirm } from "../dialog.js";
import { button, h } from "./dom.js";
import { fill } from "./words.js";

export function seats(table, noteOn) {
  const { seats, size, status, to_move: toMove } = table.snapshot;
  const taken = seats.map((seat, number) =>
    h("li.seat", { key: seat.id, class: toMove.includes(number) && "to-move" },
      h("span.name", { title: seat.name }, seat.name),
      h("span.marks", {}, marks(table, seat).join(" · ")),
      h("span.note", {}, status === "waiting" ? seat.roll : noteOn?.(number)),
      toMove.includes(number) && h("span.badge.lit", {}, gettext("to move")),
    ));
  const free = Array.from({ length: size - seats.length }, () => h("li.seat.free", {}, gettext("Free seat")));
  return [taken, status === "waiting" ? free : []];
}

function marks(table, seat) {
  const isOn = table.snapshot.status === "playing";
  return [
    seat === table.seat && gettext("you"),
    seat.hosts && table.snapshot.status === "waiting" && gettext("host"),
    seat.is_bot && (seat.is_offered && isOn ? gettext("bot, until somebody takes the seat") : gettext("bot")),
    seat.is_missing && isOn && gettext("away: a bot stands in"),
  ].filter(Boolean);
}

export function waitingRoom(table) {
  const { seats, size, may_start: mayStart } = table.snapshot;
  const free = size - seats.length;
  return { heading: greeting(table, free), board: mayStart && starting(table, free) };
}

function greeting(table, free) {
  const { seats, may_start: mayStart, why_no_seat: whyNoSeat } = table.snapshot;
  const words = { name: seats.find((seat) => seat.hosts).name, game: table.settings.title };
  if (table.seat && !mayStart) return fill(gettext("You have a seat. The game begins when %(name)s starts it"), words);
  if (!table.seat && !whyNoSeat && !table.settings.isScreen) return fill(gettext("%(name)s invites you to play %(game)s"), words);
  return free ? fill(ngettext("%(free)s seat is free", "%(free)s seats are free", free), { free }) : gettext("Everybody is here");
}

function starting(table, free) {
  const advice = table.seat.hosts && table.settings.advice[table.snapshot.size];
  const addBots = () => table.send("resize", { size: table.settings.usualSeats });
  const withBots = fill(ngettext("If you start now, a bot takes the free seat.", "If you start now, bots take the %(free)s free seats.", free), { free });
  return h("div.stack", {},
    advice && h("div.notice.row.spread", {}, h("p.grow", {}, advice), button(gettext("Add seats for bots"), addBots)),
    h("div.action-bar", {},
      h("p.soft.small", {}, free ? withBots : gettext("Seats are drawn at random.")),
      button(gettext("Start the game"), () => table.send("start"), { class: "primary", disabled: table.pending("start").length > 0 }),
    ),
  );
}

export function absence(table) {
  const { status, seats } = table.snapshot;
  if (status !== "playing") return null;
  const isResting = seats.every((seat) => seat.is_bot || seat.is_missing);
  const words = isResting ? gettext("Everybody is away, so the game waits.") : table.seat?.is_missing && gettext("A bot is playing for you.");
  if (words) return h("div.notice.row.spread", {}, h("p", {}, words), table.seat && button(gettext("I am back"), () => table.send("back"), { class: "primary" }));
  const news = [
    table.snapshot.bot_moved_last && gettext("A bot made your last move."),
    isInCharge(table) && !table.seat.hosts && gettext("The host is away, so you are in charge: see “This table”."),
  ].filter(Boolean);
  return news.length > 0 && h("p.notice", {}, news.join(" "));
}

const isInCharge = (table) => Boolean(table.seat) && table.seat.id === table.snapshot.in_charge;

export function hostControls(table) {
  const { seats, status } = table.snapshot;
  if (!isInCharge(table) || !["waiting", "playing"].includes(status)) return null;
  const asking = (question, ...message) => async () => (await confirm(question)) && table.send(...message);

  function controls(seat) {
    const question = fill(gettext("Take %(name)s’s seat away? They cannot come back to this table."), seat);
    const replace = (label, offer) => {
      const message = ["replace", { seat: seat.id, offer, handovers: seat.handovers }];
      return button(label, seat.is_bot ? (event) => event.detail < 2 && table.send(...message) : asking(question, ...message), { class: "small", "aria-describedby": `player-${seat.id}` });
    };
    if (status === "waiting") return replace(gettext("Remove"), false);
    if (seat.is_bot) return seat.is_offered ? replace(gettext("Keep the bot"), false) : replace(gettext("Offer the seat"), true);
    return [replace(gettext("Replace with a bot"), false), replace(gettext("Offer the seat"), true)];
  }

  const others = seats.filter((seat) => seat !== table.seat).map((seat) => h("li.row.spread", { key: seat.id }, h("span", { id: `player-${seat.id}` }, seat.name), h("span.row", {}, controls(seat))));
  return h("div.stack.tight", {},
    others.length > 0 && h("details", {}, h("summary", {}, gettext("Replace a player")), h("ul.plain.lines", {}, others)),
    button(gettext("End the table"), asking(gettext("End this table for everybody? The game cannot be taken up again."), "end"), { class: "small" }),
  );
}
