// A page is drawn only when its data has come, which is too late for the browser to bring back the scroll position.

const positions = new Map<string, number>();
let entry = "";

/** Call it whenever the address has changed, before the new page is drawn. */
export function noteScroll(): void {
  history.scrollRestoration = "manual";
  positions.set(entry, scrollY);
  entry = history.state ?? crypto.randomUUID();
  history.replaceState(entry, "");
}

/** Goes to where the reader left this entry of the browser's history, if they have been here. */
export function restoreScroll(): void {
  const position = positions.get(entry);
  if (position) scrollTo(0, position);
}
