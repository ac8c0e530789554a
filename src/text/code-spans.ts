/** The text with each run of white space as one space. */
export function squeeze(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** What stands between backticks. Hooks ask this of single lines, and have no time to load a Markdown parser. */
export function codeSpans(text: string): string[] {
  return [...text.matchAll(/`([^`\n]+)`/g)].map((match) => squeeze(match[1] ?? ""));
}
