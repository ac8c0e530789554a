const NUMBERED =
  /(?:(?<![\w&/])#|\/(?:pull|issues|merge_requests)\/|\b(?:pr|mr|issue|pull request) (?=\d\d))(\d{1,6})\b/gi;
const TICKET = /\b(?!(?:UTF|SHA|ISO|GPT|RFC|CVE|AES)-)[A-Z]{2,10}-\d{2,6}\b/g;
const ASKED_OF_FORGE = /\b(?:gh|glab) (?:pr|mr|issue) [a-z]+ (\d{1,6})\b/g;

/** What lies further on is pasted, and mentions much that the work is not about. */
const OPENING_CHARACTERS = 400;

/** The pull requests, issues and tickets that a prompt opens with: "#212", "SHOP-31". */
export function referencesIn(prompt: string): string[] {
  const opening = prompt.slice(0, OPENING_CHARACTERS).replace(/\[(?:Image|Pasted text) #\d+/g, "");
  // A bare "#3" is more often an item of a list.
  const numbers = [...opening.matchAll(NUMBERED)].filter(
    ({ 0: whole, index }) => !/^#\d$/.test(whole) || /\b(?:pr|mr|request) ?$/i.test(opening.slice(0, index)),
  );
  return [...numbers.map(([, number]) => `#${number}`), ...(opening.match(TICKET) ?? [])];
}

/** The same for a command that reads or changes one. */
export function referencesInCommand(command: string): string[] {
  return [...command.matchAll(ASKED_OF_FORGE)].map(([, number]) => `#${number}`);
}
