import { isAimedAt } from "../evidence/episodes/edits.ts";
import type { Fix, WorkingForm } from "../evidence/episodes/fix.ts";
import { headOf, SCRIPT_RUNNERS, subcommandsOf } from "../evidence/programs.ts";
import { isFlag } from "../evidence/shell/command.ts";
import type { Problem } from "../evidence/toolchains/problem.ts";
import { count, listSome, oneLine } from "../project/text.ts";
import type { Recognition, Story } from "./failure.ts";

const LONGEST_COMMAND = 90;
const FLAKY = "it is flaky, and has also passed on the same code";

function code(text: string): string {
  return `\`${text}\``;
}

function folderName(folder: string): string {
  return folder === "." ? "the root" : `${folder}/`;
}

/** The part of the command that is at fault, as a reader would type it. */
export function subjectOf({ trigger, command }: Story): string {
  const { role, word, key } = trigger;
  if (role === "program" || role === "subcommand" || role === "script") {
    return command.words.slice(0, command.words.indexOf(word) + 1).join(" ") || word;
  }
  if (role === "flag" || role === "value") {
    // The key has whatever makes the word wrong: its subcommand, its script, a `--` before it.
    const [program, next = "", ...rest] = key.slice(role.length + 1).split(" ");
    const run = SCRIPT_RUNNERS.has(command.program) && command.args[0] === "run" && !isFlag(next) && "run";
    const gap =
      isFlag(next) && command.args.indexOf(next) > command.args.indexOf(subcommandsOf(command)[0] ?? next) && "…";
    return [program, run, gap, next, ...rest].filter(Boolean).join(" ");
  }
  if (role === "ignored") return `git add ${word}`;
  if (role === "module") return command.words[0] ?? word;
  if (role === "syntax") return word;
  if (role === "surplus") return `${headOf(command)} ${[..."ABCD".slice(0, Number(key.at(-1)))].join(" ")}`;
  if (role === "command") return /^(?:network|cache):/.test(key) ? word : command.text;
  const isAlone = command.args.length <= 2 && command.args.at(-1) === word;
  return isAlone ? command.text : `${headOf(command)} … ${word}`;
}

/** A long command without the words that the failed one had too, so that what differs is never cut off. */
function differingPart({ command, inPlaceOf = "" }: WorkingForm): string {
  if (command.length <= LONGEST_COMMAND) return command;
  const shared = inPlaceOf.split(" ");
  return command
    .split(" ")
    .map((word, index, words) =>
      index > 1 && shared.includes(word) && shared.includes(words[index - 1] ?? "") ? "…" : word,
    )
    .filter((word, index, words) => word !== "…" || words[index - 1] !== "…")
    .join(" ");
}

function describeWorkingForm(fix: WorkingForm, isAtHand: boolean): string {
  const { swap, advice, command } = fix;
  const where = `${fix.folder === undefined ? "" : ` in ${folderName(fix.folder)}`}${fix.escalated ? " outside the sandbox" : ""}`;
  const adapted = fix.adapted && fix.adapted.length <= LONGEST_COMMAND ? fix.adapted : undefined;
  const isLong = command.length > LONGEST_COMMAND;
  if (advice) return adapted ? `${advice}: ${code(adapted)}` : advice;
  if (fix.unchanged && where && (isAtHand || isLong)) return `run it${where}`;
  if (fix.without && !fix.isExample && (isAtHand || isLong)) return `it works without ${code(fix.without)}`;
  if (adapted && adapted !== command) return `use ${code(adapted)}${where}`;
  if (swap && !adapted && (fix.adapted || fix.partly || (isLong && !isAtHand))) {
    if (!swap.from) return `add ${code(swap.to)}${where}`;
    return `${swap.to ? `use ${code(swap.to)} instead of` : "leave out"} ${code(swap.from)}${where}`;
  }
  if (fix.adapted && fix.adapted !== command) return `use ${code(fix.adapted)}${where}`;
  const seen = code(fix.piped ? `… | ${command}` : differingPart(fix));
  if (fix.isExample) return `a similar command ran as ${seen}${where}`;
  // Only what was seen to pass is said to work.
  return `${seen} ${fix.unproven ? "runs" : "works"}${where}`;
}

/** A fix as the end of a sentence that has named the failure, or that follows the command at hand. */
export function describeFix(fix: Fix, isAtHand = false): string {
  if (fix.kind === "setup") return `fixed by running ${fix.steps.map(code).join(", then ")}`;
  if (fix.kind === "edit") return `fixed by editing ${listSome(fix.paths, 3)}${fix.diff ? ` (${fix.diff})` : ""}`;
  return describeWorkingForm(fix, isAtHand);
}

function errorOf({ kind, message, failingTests: [test] }: Problem, length: number): string {
  if (kind === "format") return "formatting";
  return oneLine(test && !message.includes(test) ? `${test}: ${message}` : message, length);
}

/** One sentence: what fails, why, and what ended it. `errorLength` makes room where the budget is small. */
export function describeFailure(story: Story, errorLength = 120, isAtHand = false): string {
  const { command, problem, trigger, fix, flaky } = story;
  const isLocal = command.folder !== "." && /^(?:script|path|command)$/.test(trigger.role);
  const where = isLocal ? ` in ${folderName(command.folder)}` : "";
  const standIn = problem.standIn ? `, with ${problem.standIn} in its place` : "";
  // A bare "FAIL" adds nothing.
  const error =
    problem.kind === "summary" && !problem.message.includes(" ") ? "" : ` (${errorOf(problem, errorLength)})`;
  const isLasting = fix ? fix.kind === "command" : trigger.role !== "command";
  const verb = fix?.kind === "setup" || flaky ? "can fail" : isLasting ? "fails" : "failed";
  const ending = flaky ? FLAKY : fix && describeFix(fix, isAtHand);
  return `${code(oneLine(subjectOf(story), 70))} ${verb}${where}${standIn}${error}${ending ? `; ${ending}` : ""}`;
}

/** Ways to warn of it before a command, from the fullest to the shortest. */
export function warningsOf(story: Story): string[] {
  const briefest = story.fix ? [`This fails here; ${describeFix(story.fix, true)}`] : [];
  return [...[100, 60, 30].map((length) => describeFailure(story, length, true)), ...briefest];
}

/** An attempt is worth telling if the next agent might make the same one. A file's name alone rules nothing out. */
function isWorthRulingOut(attempt: Fix | undefined, problem: Problem): boolean {
  if (attempt?.kind !== "edit") return attempt !== undefined;
  return attempt.diff !== undefined && attempt.paths.some((path) => isAimedAt(problem, path));
}

/** What an agent that has just met a failure should know of it. */
export function describeRecognition(known: Recognition, errorLength: number): string {
  const { failure, problem, sessions, fix, elsewhere, isPartial, complaint } = known;
  const earlier = count(sessions, "earlier session");
  if (!problem) {
    const ending = fix ? `; ${describeFix(fix, true)}` : "";
    return `Perhaps a known failure: in ${earlier} the same check failed (${errorOf(failure.problem, errorLength)})${ending}`;
  }
  // Its complaint is quoted only if it is the one that was seen.
  const error = complaint ? oneLine(problem.failingTests[0] ?? "", errorLength) : errorOf(problem, errorLength);
  if (complaint === "other") return `This test failed in ${earlier} too, in another way (${error})`;
  // Only one of those sessions is known to have had it in that file.
  const place = elsewhere ? `, ${sessions > 1 ? "once " : ""}in ${elsewhere}` : "";
  const seen = `Seen in ${earlier}${place} (${known.saidOtherwise ? `${code(oneLine(subjectOf(failure), errorLength))} was refused` : error})`;
  if (failure.flaky) return `${seen}: ${FLAKY}`;
  const rest = isPartial ? ". This run has other errors too" : "";
  if (fix) return `${seen}: ${fix.kind === "edit" ? "that time " : ""}${describeFix(fix, true)}${rest}`;
  if (elsewhere || !known.isUnsolved) return seen;
  const tried = !complaint && isWorthRulingOut(failure.attempt, problem) ? failure.attempt : undefined;
  return `${seen}: no fix is known${tried ? `; it was not ${describeFix(tried)}` : ""}`;
}
