/** A browser's own words for a lost connection, such as "Failed to fetch", help nobody. */
export function reasonFor(error) {
  const isTheBrowsers = error instanceof TypeError || error instanceof DOMException;
  return isTheBrowsers ? gettext("The site cannot be reached. Please try again.") : error.message;
}
