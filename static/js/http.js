export const csrfToken = () => document.body.dataset.csrf;

/** The server said no, and asking again will not help. Any other error is the connection's, and may pass. */
export class Refusal extends Error {
  constructor(reason, status = 0) {
    super(reason);
    this.status = status;
  }
}

export function explain(status, body) {
  try {
    return JSON.parse(body).error;
  } catch {
    if (status === 404) return gettext("That is no longer there. Reload the page.");
    if (status === 403) return gettext("You may not do that. Reload the page, and sign in again if it asks.");
    return gettext("That did not work. Please try again.");
  }
}

/** GET, or POST when there is a body: form data, a blob, or an object to send as JSON. */
export async function send(url, body, options = {}) {
  const isJson = body?.constructor === Object;
  const response = await fetch(url, {
    method: body === undefined ? "GET" : "POST",
    headers: { Accept: "application/json", "X-CSRFToken": csrfToken(), ...(isJson && { "Content-Type": "application/json" }) },
    body: isJson ? JSON.stringify(body) : body,
    redirect: "manual",
    ...options,
  });
  if (response.type === "opaqueredirect") throw new Refusal(gettext("You are signed out. Reload the page to sign in again."), 401);
  if (response.ok) return response;
  const reason = explain(response.status, await response.text());
  throw response.status < 500 ? new Refusal(reason, response.status) : new Error(reason);
}

export const sendForJson = async (...request) => (await send(...request)).json();
