import { stripVTControlCharacters as stripTerminalCodes } from "node:util";
import { clipMiddle } from "../../project/text.ts";

const MOST_CHARACTERS = 64_000;
const LONGEST_LINE = 600;

/** What task runners put before each line of the tools that they start. */
const RUNNER_PREFIX = new RegExp(
  `^(?:${[
    /#\d+ \d+\.\d+ /, // docker build
    /[\w.-]+-\d+ +\| /, // docker compose
    /\[\d\] /, // concurrently
    /[@\w./-]+[: ](?:build|test|lint|check|typecheck|type-check|format)(?::[\w-]+)?: (?!error|warning|No such|command not)/, // turbo, pnpm -r
  ]
    .map((prefix) => prefix.source)
    .join("|")})`,
);

/** The output as a terminal would have shown it, bounded in size. */
export function linesOf(output: string): string[] {
  return stripTerminalCodes(clipMiddle(output, MOST_CHARACTERS))
    .split("\n")
    .map((raw) => {
      const line = raw.trimEnd();
      // A progress bar redraws its line after a carriage return.
      const start = line.lastIndexOf("\r") + 1;
      return line.slice(start, start + LONGEST_LINE).replace(RUNNER_PREFIX, "");
    });
}
