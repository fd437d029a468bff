const SECONDS_SHOWN = 7;

/** Say something briefly, to screen readers too. */
export function toast(text, { error = false } = {}) {
  const notice = document.createElement("p");
  notice.className = error ? "notice error" : "notice";
  notice.textContent = text;
  document.querySelector(".toasts").replaceChildren(notice);
  setTimeout(() => notice.remove(), SECONDS_SHOWN * 1000);
}
