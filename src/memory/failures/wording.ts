import type { Fix } from "../../evidence/episodes/fix.ts";
import { applySwap } from "../../evidence/episodes/swap.ts";
import { headOf } from "../../evidence/programs.ts";
import { count, listSome, oneLine } from "../../project/text.ts";
import type { Recognition, Story } from "./failure.ts";

const LONGEST_COMMAND = 90;
const FLAKY = "it is flaky, and has also passed on the same code";

function code(text: string, length = LONGEST_COMMAND): string {
  return `\`${oneLine(text, length)}\``;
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
  if (role === "flag") return `${headOf(command)} ${word}`;
  if (role === "value") return key.slice("value:".length);
  if (role === "module") return command.words[0] ?? word;
  if (role === "command") return command.text;
  const isAlone = command.args.length <= 2 && command.args.at(-1) === word;
  return isAlone ? command.text : `${headOf(command)} … ${word}`;
}

/** A fix as the end of a sentence that has named the failure. Given the command at hand, it is put in its terms. */
export function describeFix(fix: Fix, atHand?: string): string {
  if (fix.kind === "setup") return `fixed by running ${fix.steps.map((step) => code(step)).join(", then ")}`;
  if (fix.kind === "edit") return `fixed by editing ${listSome(fix.paths, 3)}${fix.diff ? ` (${fix.diff})` : ""}`;
  const where = `${fix.folder === undefined ? "" : ` in ${folderName(fix.folder)}`}${fix.escalated ? " outside the sandbox" : ""}`;
  const { swap } = fix;
  const adapted = atHand && swap && applySwap(atHand, swap);
  // Only what was seen to pass is said to work.
  if (!adapted || adapted === fix.command) return `${code(fix.command)} works${where}`;
  if (adapted.length <= LONGEST_COMMAND) return `use ${code(adapted)}${where}`;
  return `${swap.to ? `use ${code(swap.to)} for` : "leave out"} ${code(swap.from)}${where}`;
}

/** One sentence: what fails, why, and what ended it. `errorLength` makes room where the budget is small. */
export function describeFailure(story: Story, errorLength = 120, atHand?: string): string {
  const { command, problem, trigger, fix, flaky } = story;
  const isLocal = command.folder !== "." && /^(?:script|path|command)$/.test(trigger.role);
  const where = isLocal ? ` in ${folderName(command.folder)}` : "";
  const test = problem.failingTests.find((name) => !problem.message.includes(name));
  const error = oneLine([test, problem.message].filter(Boolean).join(": "), errorLength);
  const isLasting = fix ? fix.kind === "command" : trigger.role !== "command";
  const verb = fix?.kind === "setup" || flaky ? "can fail" : isLasting ? "fails" : "failed";
  const ending = flaky ? FLAKY : fix && describeFix(fix, atHand);
  return `${code(subjectOf(story), 70)} ${verb}${where} (${error})${ending ? `; ${ending}` : ""}`;
}

/** Ways to warn of it before a command, from the fullest to the shortest. */
export function warningsOf(story: Story, atHand: string): string[] {
  const briefest = story.fix ? [`This fails here; ${describeFix(story.fix, atHand)}`] : [];
  return [...[100, 60, 30].map((length) => describeFailure(story, length, atHand)), ...briefest];
}

/** What an agent that has just met a failure should know of it. */
export function describeRecognition({ failure, problem, sessions, command }: Recognition, errorLength: number): string {
  const { fix, flaky, attempts } = failure;
  const error = oneLine(problem.failingTests[0] ?? problem.message, errorLength);
  const seen = `Seen in ${count(sessions, "earlier session")} (${error})`;
  if (flaky) return `${seen}: ${FLAKY}`;
  if (fix) return `${seen}: ${describeFix(fix, command)}`;
  const tried = attempts.at(-1);
  return `${seen}: no fix is known${tried ? `; it was not ${describeFix(tried)}` : ""}`;
}
