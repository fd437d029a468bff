// As much of a browser as the outbox and the uploader touch. The test plays the server, and moves the clock.

import { afterEach, beforeEach, mock } from "node:test";

export const NOW = 1_800_000_000_000;

/** What the page has asked of the server, oldest first. */
export const requests = [];

class Element extends EventTarget {
  children = [];
  textContent = "";
  dataset = { csrf: "the token" };

  append(...children) {
    this.children.push(...children);
  }

  replaceChildren(...children) {
    this.children = children;
  }

  remove() {}
}

class Storage {
  setItem(key, value) {
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

class XMLHttpRequest {
  upload = {};
  headers = {};
  status = 0;

  open(method, url) {
    this.url = url;
  }

  setRequestHeader(name, value) {
    this.headers[name] = value;
  }

  send(body) {
    this.body = body;
    requests.push(this);
  }

  abort() {
    this.onloadend();
  }

  answer(reply, status = 200, responseURL = this.url) {
    Object.assign(this, { status, responseURL, responseText: JSON.stringify(reply) }).onloadend();
    return settle();
  }

  drop() {
    this.onloadend();
    return settle();
  }
}

function fetch(url, { body, headers }) {
  return new Promise((resolve, reject) => {
    requests.push({
      url,
      headers,
      body: typeof body === "string" ? JSON.parse(body) : body,
      answer(reply, status = 200) {
        resolve({ ok: status < 400, status, json: async () => reply, text: async () => JSON.stringify(reply) });
        return settle();
      },
      drop() {
        reject(new TypeError("Failed to fetch"));
        return settle();
      },
    });
  });
}

const elements = new Map();
let events = new EventTarget();

export function element(selector) {
  if (!elements.has(selector)) elements.set(selector, new Element());
  return elements.get(selector);
}

export const textsIn = (selector) => element(selector).children.map(({ textContent }) => textContent);

/** Lets everything happen that waits for no timer and no server. */
export const settle = () => new Promise(setImmediate);

export function pass(milliseconds) {
  mock.timers.tick(milliseconds);
  return settle();
}

Object.assign(globalThis, {
  window: globalThis,
  fetch,
  XMLHttpRequest,
  addEventListener: (...listener) => events.addEventListener(...listener),
  dispatchEvent: (event) => events.dispatchEvent(event),
  document: Object.assign(new EventTarget(), {
    body: new Element(),
    createElement: () => new Element(),
    getElementById: (id) => element(`#${id}`),
    querySelector: element,
  }),
  gettext: (text) => text,
  ngettext: (singular, plural, count) => (count === 1 ? singular : plural),
  interpolate: (text, values) => text.replace(/%(?:\((\w+)\))?s/g, (_, name) => values[name ?? 0]),
});
Object.defineProperty(globalThis, "navigator", { value: { languages: ["en"] } });

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout", "Date"], now: NOW });
  Object.defineProperty(globalThis, "localStorage", { value: new Storage(), configurable: true });
  events = new EventTarget();
  elements.clear();
  requests.length = 0;
});
afterEach(() => mock.timers.reset());
