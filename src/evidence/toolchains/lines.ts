import { stripVTControlCharacters } from "node:util";
import { clipMiddle } from "../../project/text.ts";

const MOST_CHARACTERS = 64_000;
const LONGEST_LINE = 600;

/** What task runners put before each line of the tools that they start, and a character that it holds. */
const RUNNER_PREFIXES: readonly (readonly [string, RegExp])[] = [
  ["#", /^#\d+ \d+\.\d+(?: |$)/], // docker build
  ["|", /^[a-z][\w.-]*[-_]\d+ +\|(?: |$)/], // docker compose
  ["]", /^\[\d\](?: |$)/], // concurrently
  [
    ":",
    /^(?:[@\w./-]+[: ](?:build|test|lint|check|typecheck|type-check|format)(?::[\w-]+)?:(?: |$)(?!No such|command not)){1,2}/,
  ], // workspaces
];

/** The output as a terminal would have shown it, bounded in size. */
export function linesOf(output: string): string[] {
  return clipMiddle(output, MOST_CHARACTERS).split("\n").map(tidy);
}

function tidy(raw: string): string {
  const whole = raw.trimEnd();
  // A progress bar redraws its line after a carriage return.
  const start = whole.lastIndexOf("\r") + 1;
  const cut = whole.slice(start, start + LONGEST_LINE);
  const plain = cut.includes("\x1b") ? stripVTControlCharacters(cut).trimEnd() : cut;
  if (plain === "" || plain[0] === " ") return plain;
  return RUNNER_PREFIXES.reduce((line, [cue, prefix]) => (line.includes(cue) ? line.replace(prefix, "") : line), plain);
}
