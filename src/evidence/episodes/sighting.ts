import type { CommandEvent } from "../../journal/event.ts";
import { fingerprint, oneLine } from "../../project/text.ts";
import type { Run } from "../outcome.ts";
import type { SimpleCommand } from "../shell/command.ts";
import { signatureOf } from "../signature.ts";
import type { Problem, ProblemKind } from "../toolchains/problem.ts";
import { type Trigger, wholeCommandTrigger } from "../triggers.ts";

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
}

const MOST_ERRORS = 6;
const LONGEST_WORD = 200;

const CODE_KINDS: readonly ProblemKind[] = ["test", "type", "compile", "lint", "format"];

/** The tool ran as it should, and found fault with the code. */
export function faultsCode(kind: ProblemKind): boolean {
  return CODE_KINDS.includes(kind);
}

/** A command that is small enough to keep. Long words stay comparable. */
export function condense(command: SimpleCommand): SimpleCommand {
  const short = (word: string): string =>
    word.length > LONGEST_WORD ? `${word.slice(0, LONGEST_WORD - 16)}${fingerprint(word)}` : word;
  const { text, words, args, input } = command;
  return {
    ...command,
    text: oneLine(text.replace(/"[^"]{60,}"|'[^']{60,}'/g, '"…"')),
    words: words.map(short),
    args: args.map(short),
    input: input && short(input),
  };
}

/** Stands in when no reader knows the output: most programs end with their complaint. */
function lastWords({ output, exitCode }: CommandEvent): Problem {
  const line = oneLine(output.trimEnd().split("\n").at(-1) ?? "");
  const message = line || (exitCode ? `exit status ${exitCode}` : "no output");
  return { toolchain: "generic", kind: line ? "other" : "summary", message, failingTests: [] };
}

/** What a failed run shows. `isNoise` knows the errors that passing runs print too, which are never the cause. */
export function sightingOf(
  event: CommandEvent,
  { culprit, blame, problems, hidden }: Run,
  isNoise: (signature: string) => boolean,
): Sighting | undefined {
  if (!culprit) return undefined;
  const signed = (blame ? [blame.problem] : problems)
    .map((problem) => [signatureOf(problem), problem] as const)
    .filter(([signature]) => blame || !isNoise(signature));
  if (hidden && signed.length === 0) return undefined;
  const problem = signed[0]?.[1] ?? lastWords(event);
  const trigger = blame?.trigger ?? wholeCommandTrigger(culprit);
  return {
    id: fingerprint(blame ? trigger.key : `${trigger.key}\n${signatureOf(problem)}`).slice(0, 10),
    command: condense(culprit),
    escalated: event.escalated,
    problem,
    trigger,
    errors: Object.fromEntries(signed.filter(([, { kind }]) => kind !== "summary").slice(0, MOST_ERRORS)),
  };
}
