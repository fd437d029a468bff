// Who is at the table, for any game: the seats, the waiting room, and the host's controls.

import { button, h } from "./dom.js";
import { fill } from "./words.js";

export function seats(table, noteOn) {
  const { seats, size, status, to_move: toMove } = table.snapshot;
  const taken = seats.map((seat, number) =>
    h("li.seat", { key: seat.id, class: toMove.includes(number) && "to-move" },
      h("span.name", {}, seat.name),
      h("span.marks", {}, marks(table, seat).join(", ")),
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
  const advice = table.settings.advice[size];
  const free = size - seats.length;
  const addBots = () => table.send("resize", { size: table.settings.usualSeats });
  return {
    heading: free ? fill(ngettext("%(free)s seat is free", "%(free)s seats are free", free), { free }) : gettext("Everybody is here"),
    board: h("div.stack", {},
      advice && table.seat?.hosts && h("div.notice.row.spread", {}, h("p.grow", {}, advice), button(gettext("Add seats for bots"), addBots)),
      h("div.row", {},
        mayStart && button(gettext("Start the game"), () => table.send("start"), { class: "primary", disabled: table.pending("start").length > 0 }),
        h("p.soft.grow", {}, mayStart ? gettext("Seats are drawn at random, and bots take the empty ones.") : gettext("The host starts the game.")),
      ),
    ),
  };
}

export function absence(table) {
  const { status, seats } = table.snapshot;
  if (status !== "playing") return null;
  const isResting = seats.every((seat) => seat.is_bot || seat.is_missing);
  const words = isResting ? gettext("Everybody is away, so the game waits.") : table.seat?.is_missing && gettext("A bot is playing for you.");
  return words && h("div.notice.row.spread", {}, h("p", {}, words), table.seat && button(gettext("I am back"), () => table.send("back"), { class: "primary" }));
}

export function hostControls(table) {
  const { seats, status } = table.snapshot;
  if (!table.seat?.hosts || !["waiting", "playing"].includes(status)) return null;
  const asking = (question, ...message) => () => confirm(question) && table.send(...message);

  function controls(seat) {
    const question = fill(gettext("Take %(name)s’s seat away? They cannot come back to this table."), seat);
    const replace = (label, offer) => {
      const message = ["replace", { seat: seat.id, offer }];
      return button(label, seat.is_bot ? () => table.send(...message) : asking(question, ...message), { class: "small", "aria-label": `${label}: ${seat.name}` });
    };
    if (status === "waiting") return replace(gettext("Remove"), false);
    if (seat.is_bot) return seat.is_offered ? replace(gettext("Keep the bot"), false) : replace(gettext("Offer the seat"), true);
    return [replace(gettext("Replace with a bot"), false), replace(gettext("Offer the seat"), true)];
  }

  const others = seats.filter((seat) => !seat.hosts).map((seat) => h("li.row.spread", { key: seat.id }, h("span", {}, seat.name), h("span.row", {}, controls(seat))));
  return h("div.stack.tight", {},
    others.length > 0 && h("details", {}, h("summary", {}, gettext("Replace a player")), h("ul.plain.lines", {}, others)),
    button(gettext("End the table"), asking(gettext("End this table for everybody? The game cannot be taken up again."), "end"), { class: "small" }),
  );
}
