import { join } from "node:path";
import type { SimpleCommand } from "../../evidence/shell/command.ts";
import { changesFolder } from "../../evidence/shell/parse.ts";
import type { CommandEvent } from "../../journal/event.ts";
import { listFolder, readText } from "../../project/files.ts";
import type { Project } from "../../project/project.ts";
import type { Check } from "./check.ts";
import { stepsOf } from "./scripts.ts";

// What a runner's last words prove when its exit status is hidden, as it is in `npm test | tail`.

interface Runner {
  /** Matches the program and its arguments. */
  command: RegExp;
  /** All of what it ends with when nothing failed, on lines that are trimmed and not empty. */
  ending: RegExp;
  /** It says the same after each package, so it must be known to have finished. */
  repeats?: true;
}

const RUNNERS: Record<string, Runner> = {
  node: {
    command: /^(?:node|tsx) (?:.* )?--test(?: |$)/,
    ending: /\n. pass [1-9]\d*\n. fail 0\n. cancelled 0\n. skipped \d+\n. todo \d+\n. duration_ms \S+$/,
  },
  jest: {
    command: /^jest\b/,
    ending: /\nTest Suites: (?:\d+ skipped, )?\d+ passed.*\nTests: .*\nSnapshots: .*\nTime: .*(?:\nRan all test .*)?$/,
  },
  vitest: {
    command: /^vitest\b/,
    ending: /\nTest Files +\d+ passed.*\nTests +\d+ passed.*(?:\nStart at .*)?(?:\nDuration .*)?$/,
  },
  mocha: { command: /^mocha\b/, ending: /\n\d+ passing \(\w+\)(?:\n\d+ pending)?$/ },
  bun: { command: /^bun test\b/, ending: /\n0 fail\n(?:\d+ (?:expect|snapshots).*\n)?Ran \d+ tests? across .*$/ },
  pytest: {
    command: /^pytest\b/,
    ending: /\n(?:=+ )?\d+ passed(?:, \d+ (?:skipped|deselected|xfailed|xpassed|warnings?))* in \d.*$/,
  },
  unittest: { command: /^unittest\b/, ending: /\nRan \d+ tests? in \S+\nOK(?: \(.*\))?$/ },
  rspec: { command: /^rspec\b/, ending: /\n\d+ examples?, 0 failures(?:, \d+ pending)?(?:\nRandomized with .*)?$/ },
  mypy: { command: /^mypy\b/, ending: /\nSuccess: no issues found .*$/ },
  ruff: { command: /^ruff\b/, ending: /\n(?:All checks passed!|\d+ files? already formatted)$/ },
  go: { command: /^go test\b/, ending: /\n(?:ok|\?)\s+\S+\s+\S.*$/, repeats: true },
  cargoTest: { command: /^cargo test\b/, ending: /\ntest result: ok\. .*$/, repeats: true },
  cargoBuild: { command: /^cargo (?:build|check|clippy)\b/, ending: /\nFinished .* target\(s\) in .*$/ },
};

const ENDING_CHARACTERS = 1_000;

/** The runner whose clean summary ends the output, where only this command can have printed it and nothing was dropped after it. */
export function summaryOf(
  commands: readonly SimpleCommand[],
  index: number,
  { output, status }: CommandEvent,
): string | undefined {
  const command = commands[index];
  const isSilent = (earlier: SimpleCommand): boolean =>
    changesFolder(earlier) || /^(?:export|set|source|\.)$/.test(earlier.program);
  const keepsEnd = ({ joint, program }: SimpleCommand): boolean => joint === "|" && /^(?:tail|tee|cat)$/.test(program);
  if (!command || command.conditional || command.muted || command.wrappers.some((name) => name.endsWith("timeout")))
    return undefined;
  if (!commands.slice(0, index).every(isSilent) || !commands.slice(index + 1).every(keepsEnd)) return undefined;
  const lines = output.slice(-ENDING_CHARACTERS).split("\n");
  const text = lines.reduce((kept, line) => (line.trim() ? `${kept}\n${line.trim()}` : kept), "");
  return Object.entries(RUNNERS).find(
    ([, { ending, repeats }]) => ending.test(text) && (!repeats || status === "ok"),
  )?.[0];
}

const RUNNER_SETTINGS =
  /^(?:package\.json|pyproject\.toml|(?:setup|tox|pytest|bunfig)\.(?:cfg|ini|toml)|\.coveragerc|\.simplecov|(?:jest|vite|vitest)\..*\.(?:\w*[jt]s|json))$/;
const COVERAGE_THRESHOLD = /coverageThreshold|thresholds|fail[-_]under|minimum_coverage/;

/** A threshold fails a run whose tests all passed, and its complaint may be anywhere in the output, or nowhere. */
function mayEnforceCoverage({ root }: Project, { args, folder }: SimpleCommand): boolean {
  if (args.some((word) => /^--.*cov|^(?:-c|--config)(?:=|$)/.test(word))) return true;
  return [...new Set([root, join(root, folder)])].some((place) =>
    listFolder(place).some(
      (name) => RUNNER_SETTINGS.test(name) && COVERAGE_THRESHOLD.test(readText(join(place, name)) ?? ""),
    ),
  );
}

/** Whether that runner is all that the check runs, so that its summary speaks for the whole. */
export function isWholeRun(project: Project, check: Check, runner: string): boolean {
  const [step, ...others] = stepsOf(project, check) ?? [];
  if (!step || others.length > 0 || !RUNNERS[runner]?.command.test([step.program, ...step.args].join(" ")))
    return false;
  return !mayEnforceCoverage(project, step);
}

/** Lines that count suites or files, or one class of many, would count a test twice. */
const COUNTS_AGAIN = /Test (?:Files|Suites)|Time elapsed|tests? skipped:/;
const SKIPPED =
  /(?:^ *|[,;|:] +|Tests +)(\d+) (?:skip|skipped|pending|ignored)\b|(?:^[#ℹ] |\(|, )[Ss]kip(?:ped|s)[ =:] *(\d+)|^ *--- SKIP: /;

/** How many tests the output says were skipped. */
export function skippedIn(output: string): number {
  if (!/skip|pending|ignored/i.test(output)) return 0;
  return output.split("\n").reduce((sum, line) => {
    const match = COUNTS_AGAIN.test(line) ? null : SKIPPED.exec(line.slice(0, 300));
    return match ? sum + Number(match[1] ?? match[2] ?? 1) : sum;
  }, 0);
}
