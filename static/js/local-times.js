// Strangers and guests have no profile to name their time zone, so the server writes UTC and their browser rewrites it.

const MOMENT = { weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" };

function rewrite() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(navigator.languages, MOMENT);
  }
}

if ("localTimes" in document.body.dataset) {
  rewrite();
  document.addEventListener("htmx:afterSettle", rewrite);
}
