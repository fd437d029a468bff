// Draws templates/curation/transfers.html: one bar for everything, and one for each file that is on its way.

const SPEED_WINDOW_MS = 20_000;
const FIRST_ESTIMATE_MS = 4000;

const files = new Set();
let samples = [];

const one = (selector) => document.querySelector(`#transfers ${selector}`);
const sum = (field) => [...files].reduce((total, file) => total + file[field], 0);

export function megabytes(bytes) {
  const style = { style: "unit", unit: "megabyte", maximumFractionDigits: bytes < 100 * 2 ** 20 ? 1 : 0 };
  return Math.max(bytes / 2 ** 20, bytes && 0.1).toLocaleString(navigator.languages, style);
}

export const isSending = () => files.size > 0;

/** Returns what the sender reports to. `sent` is how much the server has already. */
export function track({ name, size }, sent) {
  const label = Object.assign(document.createElement("p"), { className: "clipped", textContent: name });
  const bar = Object.assign(document.createElement("progress"), { max: size || 1, value: sent, ariaLabel: name });
  const row = document.createElement("li");
  const file = { size, sent, isCutOff: false, isOver: false };
  row.append(label, bar);
  files.add(file);
  samples = [];

  function update(changes) {
    Object.assign(file, changes);
    bar.value = file.sent;
    draw();
  }

  function end() {
    row.remove();
    update({ sent: size, isCutOff: false, isOver: true });
  }

  return {
    start() {
      one(".transfers").append(row);
      draw();
    },
    advance: (bytes) => update({ sent: bytes, isCutOff: false }),
    cutOff: () => update({ isCutOff: true }),
    end,
    fail(reason) {
      one(".errorlist").append(Object.assign(document.createElement("li"), { textContent: `${name}: ${reason}` }));
      end();
    },
  };
}

function draw() {
  const left = files.size - sum("isOver");
  const [sent, size, isCutOff] = [sum("sent"), sum("size"), sum("isCutOff") > 0];
  if (!left) files.clear();
  if (!left || isCutOff) samples = [];
  const status = isCutOff
    ? gettext("The site cannot be reached. The upload carries on by itself when it can.")
    : interpolate(ngettext("%s file to go. Keep this page open.", "%s files to go. Keep this page open.", left), [left]);
  const amount = interpolate(gettext("%(sent)s of %(size)s"), { sent: megabytes(sent), size: megabytes(size) }, true);
  // A screen reader would repeat a status that is written again.
  if (one("[role=status]").textContent !== status) one("[role=status]").textContent = status;
  one("[data-amount]").textContent = [amount, timeLeft(sent, size)].filter(Boolean).join(" · ");
  Object.assign(one("[data-whole]"), { max: size || 1, value: sent });
  one("[data-sending]").hidden = !left;
  one("").hidden = !left && !one(".errorlist li");
}

function timeLeft(sent, size) {
  const now = performance.now();
  samples.push({ at: now, sent });
  while (samples[1]?.at < now - SPEED_WINDOW_MS) samples.shift();
  const [first] = samples;
  if (now - first.at < FIRST_ESTIMATE_MS || sent <= first.sent) return "";
  const minutes = Math.round((((size - sent) / (sent - first.sent)) * (now - first.at)) / 60_000);
  if (!minutes) return gettext("less than a minute left");
  return interpolate(ngettext("about %s minute left", "about %s minutes left", minutes), [minutes]);
}
