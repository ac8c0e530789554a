// Where a prompt says what it wants. Templates, plans and attachments put other things first.

/** A tag, a rule or an attached file, alone on its line. */
const FURNITURE = /^(?:<\/?[\w-]+>|[-=*_]{3,}|\[Image #?\d+\]|['"]?(?:[@/]|~\/|[A-Z]:\\)(?:\\ |\S)*['"]?)$/;

/** A heading that any document could have. */
const LABEL =
  /^(?:#+ |\*\*)?(?:your |the )?(tasks?|goals?|objectives?|context|background|overview|instructions|summary|description|requirements|role|spec|specification|plan|problem)[:*]{0,3}$/i;

/** A line that only casts the agent in a part. */
const ROLE = /^(?:you(?: are|'re) an?|your name is|act as) [^.!]*[.!]?$/i;
const BRIEFING = /^(?:you(?: are|'re| will)|your name is|act as)\b/i;
const BREAKS_OFF = /(?:[:,]|\b(?:a|the|at|in|on|of|to|for|from|with|and|or))$/;

function labelOf(line: string): string | undefined {
  return LABEL.exec(line)?.[1]?.toLowerCase().replace(/s$/, "");
}

/** After a preamble, the section that holds the errand. */
function errandIn(lines: readonly string[]): number {
  const labels = lines.map(labelOf);
  const hasPreamble = labels[0] !== undefined || BRIEFING.test(lines[0] ?? "");
  const found = ["task", "goal", "objective"].map((name) => labels.indexOf(name)).find((index) => index >= 0);
  return hasPreamble ? (found ?? 0) : 0;
}

function isTelling(line: string, next = ""): boolean {
  // A pasted plan opens with a lead-in, and its heading says more.
  const leadsIn = line.endsWith(":") && next.startsWith("#");
  return !leadsIn && !FURNITURE.test(line) && !labelOf(line) && !ROLE.test(line);
}

/** The line of a prompt that says most of what it asks for. */
export function openingOf(prompt: string): string {
  const all = prompt.split("\n").flatMap((line) => line.trim() || []);
  const lines = all.slice(errandIn(all));
  const at = lines.findIndex((line, index) => isTelling(line, lines[index + 1]));
  const [first = "", second = ""] = lines.slice(Math.max(0, at));
  return BREAKS_OFF.test(first) ? `${first} ${second}` : first;
}
