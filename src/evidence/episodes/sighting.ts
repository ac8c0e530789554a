import type { CommandEvent } from "../../journal/event.ts";
import { fingerprint, oneLine } from "../../project/text.ts";
import { findBlame } from "../blame.ts";
import { purposeOf } from "../checks.ts";
import { type Run, TIMED_OUT } from "../outcome.ts";
import { isSystemTool } from "../programs.ts";
import type { SimpleCommand } from "../shell/command.ts";
import { namesCause, signatureOf } from "../signature.ts";
import { faultsCode, type Problem } from "../toolchains/problem.ts";
import type { Trigger } from "../triggers.ts";
import { commandTrigger, familyTriggers } from "../whole-command.ts";

/** One failure, as one run showed it. */
export interface Sighting {
  /** Equal for every sighting of this failure, in any session. */
  id: string;
  command: SimpleCommand;
  escalated?: boolean;
  problem: Problem;
  /** The word that the error blames, or else the whole command. */
  trigger: Trigger;
  /** The errors that name a cause, by signature. None when the output says only that the run failed. */
  errors: Record<string, Problem>;
  /** Another error came first in its run. What holds for the run as a whole is told of that one. */
  beside?: boolean;
}

const LONGEST_WORD = 200;
const LONGEST_QUOTATION = 60;

/** A command's text for a reader: without long quotations, and from the root, with paths relative to it. */
export function shortText({ text, folder }: SimpleCommand, root: string): string {
  const local = folder === "." && root.length > 1 ? text.replaceAll(`${root}/`, "") : text;
  return oneLine(local.replace(/"[^"]*"|'[^']*'/g, (quoted) => (quoted.length > LONGEST_QUOTATION ? '"…"' : quoted)));
}

/** A command that is small enough to keep. Long words stay comparable. */
export function condense(command: SimpleCommand, root: string): SimpleCommand {
  const short = (word: string): string =>
    word.length > LONGEST_WORD ? `${word.slice(0, LONGEST_WORD - 16)}${fingerprint(word)}` : word;
  const { words, args, input } = command;
  const text = shortText(command, root);
  if (!input && words.every((word) => word.length <= LONGEST_WORD)) return { ...command, text };
  return { ...command, text, words: words.map(short), args: args.map(short), input: input && short(input) };
}

/** A host's stand-in for empty output, and a script runner's echo of its script. */
const SAYS_NOTHING = /^\s*$|^\([\w ]{0,40}no (?:output|content)\)$|^> /;

/** Whether a check that speaks only to complain ran to its end, and said nothing. */
export function wasQuiet(command: SimpleCommand, { output }: CommandEvent, { commands }: Run): boolean {
  const isSifted = commands.some(({ joint, program }) => joint === "|" && program !== "head" && program !== "tail");
  if (isSifted || command.writes.length > 0 || command.wrappers.some((name) => name.endsWith("timeout"))) return false;
  const isSilent = output.split("\n").every((line) => SAYS_NOTHING.test(line));
  return isSilent && /^(?:typecheck|build|lint)$/.test(purposeOf(command) ?? "");
}

/** Stands in when no reader knows the output: most programs end with their complaint. */
function lastWords({ output, exitCode }: CommandEvent): Problem {
  const lines = exitCode === TIMED_OUT ? [] : output.trimEnd().split("\n");
  const line = oneLine(lines.findLast((text) => !SAYS_NOTHING.test(text)) ?? "");
  const message = line || (exitCode ? `exit status ${exitCode}` : "no output");
  return { toolchain: "generic", kind: line ? "other" : "summary", message, failingTests: [] };
}

/** Leaves out lines that look like errors, when the tool has also reported the failure in its own terms. */
function withoutLogLines(problems: Problem[]): Problem[] {
  const isReported = problems.some(
    ({ kind, message, mayBeNoise }) =>
      !mayBeNoise && (kind !== "summary" || /\d+ fail|failures?[:=] ?\d/.test(message.toLowerCase())),
  );
  return isReported ? problems.filter(({ mayBeNoise }) => !mayBeNoise) : problems;
}

/** A tool that no reader knows can still name the value that it refuses: "cluster 'east' not found". */
function refusedValue(problem: Problem, command: SimpleCommand, root: string): Trigger | undefined {
  const trigger = problem.kind === "other" && findBlame([{ ...problem, kind: "usage" }], [command], root)?.trigger;
  return trigger && trigger.role === "value" ? trigger : undefined;
}

/** Beside a fault in the code, an exception is a log line, or what a script throws whenever its check fails. */
function causesAmong(problems: (readonly [string, Problem])[]): (readonly [string, Problem])[] {
  const hasFault = problems.some(([, { kind }]) => faultsCode(kind));
  return problems.filter(([, error]) => namesCause(error) && !(hasFault && /^(?:exception|other)$/.test(error.kind)));
}

/** A standard tool launches no other, so a usage line with another name shows that it was replaced. */
function standInFor(command: SimpleCommand, output: string): string | undefined {
  if (command.program !== "git" && !(isSystemTool(command) && command.program !== "xargs")) return undefined;
  const name = /^Usage: ([\w-]+) /m.exec(output)?.[1];
  return name && !command.program.includes(name) && !command.args.includes(name) ? name : undefined;
}

export function idOf(trigger: Trigger, problem: Problem, isBlamed: boolean): string {
  // One fixer ends every complaint that a check makes of formatting.
  const error = problem.kind === "format" ? problem.kind : signatureOf(problem);
  return fingerprint(isBlamed ? trigger.key : `${trigger.key}\n${error}`).slice(0, 10);
}

/** What a failed run shows. `isNoise` knows the errors that passing runs print too, which are never the cause. */
export function sightingOf(
  event: CommandEvent,
  { culprit, blame, problems, hidden }: Run,
  root: string,
  isNoise: (signature: string) => boolean = () => false,
): Sighting | undefined {
  if (!culprit) return undefined;
  const local = (text: string): string => (root.length > 1 ? text.replaceAll(`${root}/`, "") : text);
  const signed = (blame ? [blame.problem] : withoutLogLines(problems))
    .map((problem) => ({ ...problem, message: local(problem.message), file: problem.file && local(problem.file) }))
    .map((problem) => [signatureOf(problem), problem] as const)
    .filter(([signature]) => blame || !isNoise(signature));
  if (hidden && signed.length === 0) return undefined;
  const problem = signed[0]?.[1] ?? lastWords(event);
  const blamed = blame?.trigger ?? refusedValue(problem, culprit, root);
  const trigger = blamed ?? familyTriggers(culprit, problem)[0] ?? commandTrigger(culprit);
  const standIn = blame?.problem.kind === "usage" && standInFor(culprit, event.output);
  return {
    id: idOf(trigger, problem, blamed !== undefined),
    command: condense(culprit, root),
    escalated: event.escalated,
    problem: standIn ? { ...problem, standIn } : problem,
    trigger,
    errors: Object.fromEntries(causesAmong(signed)),
  };
}
