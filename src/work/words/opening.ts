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

/** A line that a program printed: a stack frame, a log entry, a shell prompt, or part of a diff or a drawing. */
const PRINTED =
  /^(?:Traceback \(|File ".*", line \d|at \S.*:\d+\)?$|\[?\d{4}-\d\d-\d\d[T ]\d|\[?\d\d:\d\d:\d\d|[$+>|•\u2300-\u2bff] |[{}^~]|```)/;
const ERROR = /^[\w.]*(?:Error|Exception)\b.*:/;

/** A paste is named by the words that the user put after it, or else by its error. */
function openingOfPaste(prompt: string): string | undefined {
  const lines = prompt.trimEnd().split("\n");
  const last = lines.at(-1) ?? "";
  const error = lines.map((line) => line.trim()).findLast((line) => ERROR.test(line));
  const isTyped = /^\p{L}/u.test(last) && !PRINTED.test(last) && !ERROR.test(last) && lines.length > 1;
  return [isTyped && last, error].filter(Boolean).join(" ") || undefined;
}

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
  if (PRINTED.test(first)) return openingOfPaste(prompt) ?? first;
  return BREAKS_OFF.test(first) ? `${first} ${(PRINTED.test(second) && openingOfPaste(prompt)) || second}` : first;
}
