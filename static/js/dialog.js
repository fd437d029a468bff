// The site's own question, in place of the browser's, which stops the page's clocks and sockets and ends full screen.

/**
 * Resolves to whether the answer is yes. Escape means no.
 * @param {string} text
 * @returns {Promise<boolean>}
 */
export function confirm(text) {
  if (document.querySelector("dialog.question")) return Promise.resolve(false);
  const dialog = Object.assign(document.createElement("dialog"), { className: "question", role: "alertdialog", ariaLabel: text });
  const no = Object.assign(document.createElement("button"), { className: "button", textContent: gettext("No"), autofocus: true });
  const yes = Object.assign(document.createElement("button"), { className: "button primary", textContent: gettext("Yes") });
  dialog.append(Object.assign(document.createElement("p"), { textContent: text }), no, yes);
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // the page's own keys rest
  document.body.append(dialog);
  dialog.showModal();

  return new Promise((resolve) => {
    /** @param {boolean} isYes */
    function answer(isYes) {
      dialog.close();
      dialog.remove();
      resolve(isYes);
    }
    dialog.addEventListener("close", () => answer(false));
    dialog.addEventListener("click", (event) => {
      event.stopPropagation();
      // The second half of the double click that asked may land on either button.
      if (event.detail < 2 && (event.target === yes || event.target === no)) answer(event.target === yes);
    });
  });
}

/** @type {HTMLFormElement | null} */
let confirmed = null;

/**
 * Holds back a form that has a `data-confirm`, or whose button has, until the answer is yes.
 * @param {SubmitEvent} event
 */
export async function confirmSubmission(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = event.submitter;
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  if (!question || form === confirmed) return;
  event.preventDefault();
  event.stopPropagation();
  const asPressed = /** @type {HTMLElement | undefined} */ (button?.cloneNode(true));
  if (!(await confirm(question))) return;

  // A live page may have redrawn itself meanwhile. What is sent is what was asked about.
  if (!form.isConnected) document.body.append(Object.assign(form, { hidden: true }));
  const standIn = asPressed && !(button?.isConnected && button.isEqualNode(asPressed)) ? form.appendChild(asPressed) : null;
  confirmed = form;
  form.requestSubmit(standIn ?? button);
  confirmed = null;
  standIn?.remove();
}
