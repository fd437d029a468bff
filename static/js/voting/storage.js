/** A browser may forbid storage, or have no room left. What would be stored then lasts as long as the page. */
export function withStorage(use, kind = "localStorage") {
  try {
    return use(window[kind]);
  } catch {
    return undefined;
  }
}
