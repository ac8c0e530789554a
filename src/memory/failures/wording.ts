import type { Fix } from "../../evidence/episodes/fix.ts";
import { headOf } from "../../evidence/programs.ts";
import { count, listSome, oneLine } from "../../project/text.ts";
import type { Failure, Recognition } from "./failure.ts";
import { isTrap } from "./traps.ts";

const FLAKY = "it is flaky, and has also passed on the same code";

function code(text: string, length = 90): string {
  return `\`${oneLine(text, length)}\``;
}

function folderName(folder: string): string {
  return folder === "." ? "the root" : `${folder}/`;
}

/** The part of the command that is at fault, as a reader would type it. */
export function subjectOf({ trigger, command }: Failure): string {
  const { role, word, key } = trigger;
  const upToWord = command.words.slice(0, command.words.indexOf(word) + 1).join(" ");
  if (role === "program" || role === "subcommand" || role === "script") return upToWord || word;
  if (role === "flag") return `${headOf(command)} ${word}`;
  if (role === "value") return key.slice("value:".length);
  return role === "path" || role === "glob" ? `${headOf(command)} ${word}` : command.text;
}

/** A fix as the end of a sentence that has named the failure. */
export function describeFix(fix: Fix): string {
  if (fix.kind === "setup") return `fixed by running ${fix.steps.map((step) => code(step)).join(", then ")}`;
  if (fix.kind === "edit") return `fixed by editing ${listSome(fix.paths, 3)}${fix.diff ? ` (${fix.diff})` : ""}`;
  const where = fix.folder === undefined ? "" : ` in ${folderName(fix.folder)}`;
  return `${code(fix.command)} works${where}${fix.escalated ? " outside the sandbox" : ""}`;
}

/** One sentence: what fails, why, and what ended it. `errorLength` makes room where the budget is small. */
export function describeFailure(failure: Failure, errorLength = 120): string {
  const { command, problem, trigger, fix, flaky } = failure;
  const isLocal = command.folder !== "." && /^(?:script|path|command)$/.test(trigger.role);
  const where = isLocal ? ` in ${folderName(command.folder)}` : "";
  const test = problem.failingTests.find((name) => !problem.message.includes(name));
  const error = oneLine([test, problem.message].filter(Boolean).join(": "), errorLength);
  const verb =
    fix?.kind === "setup" || flaky ? "can fail" : fix?.kind === "command" || isTrap(failure) ? "fails" : "failed";
  const ending = flaky ? FLAKY : fix && describeFix(fix);
  return `${code(subjectOf(failure), 70)} ${verb}${where} (${error})${ending ? `; ${ending}` : ""}`;
}

/** Ways to say it, from the fullest to the shortest. */
export function accountsOf(failure: Failure): string[] {
  const briefest = failure.fix ? [`This fails here; ${describeFix(failure.fix)}`] : [];
  return [...[100, 60, 30].map((length) => describeFailure(failure, length)), ...briefest];
}

/** What an agent that has just met a failure should know of it. */
export function describeRecognition({ failure, problem, sessions }: Recognition, errorLength: number): string {
  const { fix, flaky, attempts } = failure;
  const error = oneLine(problem.failingTests[0] ?? problem.message, errorLength);
  const seen = `Seen in ${count(sessions, "earlier session")} (${error})`;
  if (flaky) return `${seen}: ${FLAKY}`;
  if (fix) return `${seen}: ${describeFix(fix)}`;
  const tried = attempts.at(-1);
  return `${seen}: no fix is known${tried ? `; it was not ${describeFix(tried)}` : ""}`;
}
