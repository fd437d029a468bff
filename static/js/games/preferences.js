// What this browser remembers. Storage can be blocked or full, and then a choice lasts as long as the page.

const chosen = new Map();

export function recall(name) {
  try {
    return chosen.has(name) ? chosen.get(name) : JSON.parse(localStorage.getItem(`photocracy.${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  chosen.set(name, value);
  try {
    localStorage.setItem(`photocracy.${name}`, JSON.stringify(value));
  } catch {
    // kept in `chosen`
  }
}

export const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
