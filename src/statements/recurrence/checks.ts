// Checks that keep failing once the agent thinks it is done: the user reports them, or a pre-commit hook does.

import { type Purpose, purposeOf } from "../../evidence/checks.ts";
import { readRun } from "../../evidence/outcome.ts";
import { isWidelyKnown, SCRIPT_RUNNERS } from "../../evidence/programs.ts";
import type { SimpleCommand } from "../../evidence/shell/command.ts";
import { parseCommand } from "../../evidence/shell/parse.ts";
import type { Problem, ProblemKind } from "../../evidence/toolchains/problem.ts";
import { readOutput } from "../../evidence/toolchains/read-output.ts";
import type { CommandEvent } from "../../journal/event.ts";
import type { Quote } from "../../memory/record.ts";
import type { Store } from "../../memory/store.ts";
import { count, fingerprint, oneLine } from "../../project/text.ts";
import { plainWords } from "../../text/terms.ts";
import { isEveryday } from "../../text/vocabulary/lookup.ts";
import { type Check, checkOf } from "../../work/checks/check.ts";
import { projectCheck } from "../../work/checks/history.ts";
import type { Turn } from "../turns.ts";
import { countSessions, MIN_SESSIONS, type PastSession, quoteOf, type Recurring } from "./history.ts";

const PURPOSE_OF_PROBLEM: Partial<Record<ProblemKind, Purpose>> = {
  test: "test",
  type: "typecheck",
  compile: "build",
  lint: "lint",
  format: "format",
};

/** A longer turn with no failure in it is a plan, which lists checks as a matter of course. */
const MAX_REPORT_CHARACTERS = 300;
const MAX_CHARACTERS_SEARCHED = 4_000;

/** A command in quotation marks, after a shell's prompt, or in the form that task runners share. */
const WRITTEN_COMMAND = /`([^`\n]+)`|"([^"\n]+)"|^[$>] (.+)$|\b(\w+ run [\w:-]*\w)/gm;

const GIT_GIVES_UP = /^(?:nothing (?:added )?to commit|no changes added to commit|fatal: |Aborting commit)/m;

export interface Setback {
  session: string;
  check: Check;
  before: "finish" | "commit";
  quote?: Quote;
}

/** Any words can be parsed as a command, and "add a test" would pass for a check. */
function isTool(command: SimpleCommand): boolean {
  const isNamedForItsJob = !isEveryday(command.program) && purposeOf({ ...command, args: [] }) !== undefined;
  return isWidelyKnown(command) || SCRIPT_RUNNERS.has(command.program) || isNamedForItsJob;
}

/** Finds the check that a text names. */
export type CheckFinder = (text: string, failed?: Purpose) => Check | undefined;

export function checkFinder(store: Store): CheckFinder {
  const sql = "select max(run) run from check_runs group by key order by count(*) desc limit 200";
  const own = new Map(Object.values(PURPOSE_OF_PROBLEM).map((kind) => [kind, projectCheck(store, kind)]));
  const known = [...own.values(), ...store.db.all<{ run: string }>(sql).map(({ run }): Check => JSON.parse(run))]
    // On its own, `make` is more often a verb.
    .flatMap((check) => (check && check.command !== "make" ? { check, words: ` ${plainWords(check.command)} ` } : []));
  return (whole, failed) => {
    const text = whole.slice(0, MAX_CHARACTERS_SEARCHED);
    const words = ` ${plainWords(text)} `;
    const written = [...text.matchAll(WRITTEN_COMMAND)].flatMap(([line, ...groups]) =>
      parseCommand({ command: groups.join("") })
        .flatMap((command) => (isTool(command) && checkOf(command)) || [])
        // After ">", npm echoes what is inside a script. People and agents run the script.
        .map((check) => (line.startsWith(">") && own.get(check.kind)) || check),
    );
    const named = [...known.flatMap((one) => (words.includes(one.words) ? one.check : [])), ...written]
      .filter(({ folder, settings }) => folder === "." && !settings)
      // `make test` is also found in "make test-all".
      .sort((a, b) => b.name.length - a.name.length || a.command.length - b.command.length);
    const usual = failed && own.get(failed);
    return named.find(({ kind }) => kind === failed) ?? named[0] ?? (usual?.folder === "." ? usual : undefined);
  };
}

function purposeAmong(problems: readonly Problem[]): Purpose | undefined {
  return problems.map(({ kind }) => PURPOSE_OF_PROBLEM[kind]).find(Boolean);
}

/** Whether the user says that a check fails or asks for it to be run, the agent had stopped short of it. */
function reported(turn: Turn, find: CheckFinder): Setback[] {
  const failed = purposeAmong(readOutput(turn.text).problems);
  const check = (failed || turn.text.length <= MAX_REPORT_CHARACTERS) && find(turn.text, failed);
  const quote = quoteOf(turn, oneLine(turn.text.trim().split("\n", 1)[0] ?? "", MAX_REPORT_CHARACTERS));
  return check ? [{ session: turn.session, check, before: "finish", quote }] : [];
}

/** A commit that a check refused, when nothing else on its line checks anything. */
function refusedCommit(event: CommandEvent, { key, session }: PastSession, find: CheckFinder): Setback[] {
  const { outcome, commands, problems } = readRun(event, session.root);
  const commits = commands.some(({ program, args }) => program === "git" && args.includes("commit"));
  if (outcome !== "failed" || !commits || commands.some((one) => checkOf(one))) return [];
  const failed = purposeAmong(problems);
  // A hook's own script may complain in words of its own. But a hook that passed also leaves its output here.
  const isGitsFault = problems.some(({ kind }) => kind === "repository") || GIT_GIVES_UP.test(event.output);
  const check = (failed || !(isGitsFault || readOutput(event.output).passSummary)) && find(event.output, failed);
  return check ? [{ session: key, check, before: "commit" }] : [];
}

export function setbacksIn(past: PastSession, find: CheckFinder): Setback[] {
  const commits = past.steps.flatMap(({ event }) =>
    event.kind === "command" && event.command.includes("commit") ? refusedCommit(event, past, find) : [],
  );
  return [...past.turns.flatMap((turn) => reported(turn, find)), ...commits];
}

export function recurringChecks(setbacks: readonly Setback[]): Recurring[] {
  const keyOf = ({ check, before }: Setback): string => `check ${before} ${check.name}`;
  return [...new Set(setbacks.map(keyOf))].flatMap((key) => {
    const own = setbacks.filter((setback) => keyOf(setback) === key);
    const sessions = countSessions(own);
    // The shortest spelling is the one that picks out the least.
    const [first] = own.toSorted((a, b) => a.check.command.length - b.check.command.length);
    if (!first || sessions < MIN_SESSIONS) return [];
    const { check, before } = first;
    const where = count(sessions, "session");
    return {
      id: fingerprint(key).slice(0, 10),
      text: `Run \`${check.command}\` before ${before === "commit" ? "a commit" : "calling work done"}, and mend what fails`,
      when: [before],
      enforce: { passes: check.command, before },
      quotes: own.flatMap(({ quote }) => quote ?? []),
      sessions,
      weight: sessions,
      why:
        before === "commit" ? `A commit hook failed on it in ${where}.` : `You had to bring this check up in ${where}.`,
    };
  });
}
