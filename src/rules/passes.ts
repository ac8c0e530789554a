import { readRun } from "../evidence/outcome.ts";
import type { SimpleCommand } from "../evidence/shell/command.ts";
import type { Step } from "../journal/event.ts";
import type { PassesRule } from "../memory/enforce.ts";
import { type Action, actionOf } from "./action.ts";
import { holdsAt, type Terms } from "./breach.ts";
import { runsWholeCheck } from "./command-match.ts";

/** How a check stands to the edits of one session. */
export interface CheckSinceEdit {
  /** The step of the last edit that the rule cares about, or 0 if there was none. */
  editedAt: number;
  /** What came of the check's last run since then. */
  outcome: "passed" | "failed" | "unknown" | "not-run";
  /** The line that would run it again just as it passed. */
  passedAs?: string;
}

export const NO_EDITS: CheckSinceEdit = { editedAt: 0, outcome: "not-run" };

/** Moves the standing of a check past one more step. */
export function afterStep(
  before: CheckSinceEdit,
  rule: Terms & { enforce: PassesRule },
  { number, event }: Step,
  root: string,
  action: Action | undefined = actionOf(event, root),
): CheckSinceEdit {
  if (!action || event.kind === "feedback" || (event.kind === "command" && event.status === "rejected")) return before;
  const editedAt = action.edits.some(({ path }) => holdsAt(rule, path)) ? number : before.editedAt;
  const runs = (command: SimpleCommand): boolean => runsWholeCheck(command, rule.enforce.passes);
  if (event.kind !== "command" || !action.commands.some(runs)) {
    return editedAt === before.editedAt ? before : { editedAt, outcome: "not-run" };
  }
  const ran = readRun(event, root).commands.findLast(runs);
  if (ran?.outcome !== "passed") return { editedAt, outcome: ran?.outcome === "failed" ? "failed" : "unknown" };
  const moves = ran.folder === "." ? [] : [`cd ${JSON.stringify(ran.folder)}`];
  return { editedAt, outcome: "passed", passedAs: [...moves, ...ran.preamble, ran.text].join(" && ") };
}

/** Whether the line itself lets `gated` run only if the check passes, as `make lint && git commit` does. */
export function isGatedByCheck({ commands }: Action, gated: SimpleCommand, { passes }: PassesRule): boolean {
  const end = commands.indexOf(gated);
  const start = commands.slice(0, end).findLastIndex((command) => runsWholeCheck(command, passes));
  if (start < 0) return false;
  const setsOption = (pattern: RegExp): boolean =>
    commands.slice(0, start).some(({ program, args }) => program === "set" && args.some((word) => pattern.test(word)));
  if (commands[start]?.piped && !setsOption(/^pipefail$/)) return false;
  // What a substitution such as `$(cat <<EOF …)` runs is listed before its command, and breaks no chain.
  const between = commands.slice(start + 1, end + 1).filter((command) => command === gated || !command.conditional);
  if (commands[start + 1]?.joint === "||" && commands[start + 1]?.program !== "exit") return false;
  return between.every(({ joint }) => joint === "&&" || joint === "|" || (joint === ";" && setsOption(/^-\w*e/)));
}
