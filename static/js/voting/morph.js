// Makes an element look like its fresh copy with the fewest changes, so that focus, ticks and half-written comments stay.

const THE_USERS_OWN = new Set(["open"]);

/** Throws if the trouble may pass. A refusal is a page like any other. */
export async function fetchPage(address, options) {
  const response = await fetch(address, options);
  if (response.status >= 500) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** What a script has drawn is marked data-scripted, and is left alone. */
export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (!old.isEqualNode(fresh) && !old.hasAttribute("data-scripted")) {
    morphAttributes(old, fresh);
    morphChildren(old, fresh);
  }
}

function morphAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (THE_USERS_OWN.has(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const child of old.childNodes) {
    if (!spare.has(kind(child))) spare.set(kind(child), []);
    spare.get(kind(child)).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(kind(child))?.shift(), child]);
  for (const leftOver of [...spare.values()].flat()) leftOver.remove();
  let next = old.firstChild;
  for (const [kept, child] of pairs) {
    if (kept) morph(kept, child);
    if (kept && kept === next) next = next.nextSibling;
    else if (kept?.contains(document.activeElement)) next = kept.nextSibling; // moving it would cost it the focus
    else old.insertBefore(kept ?? child, next);
  }
}

const kind = (node) => `${node.nodeName}#${node.id ?? ""}`;
