// What went wrong in a piece of work: what was turned down or undone, what fails, and what stands in its way.
import type { Run } from "../evidence/outcome.ts";
import { headOf, isPassive, operandsOf } from "../evidence/programs.ts";
import { resolvePath } from "../evidence/shell/parse.ts";
import type { Problem, ProblemKind } from "../evidence/toolchains/problem.ts";
import type { EditEvent, FeedbackEvent } from "../journal/event.ts";
import { covers } from "../memory/anchors.ts";
import { hashOf, listSome, oneLine } from "../project/text.ts";
import type { CheckRun } from "./checks/runs.ts";
import { type Episode, filesOfEpisode } from "./episode.ts";

const MAX_REJECTED = 4;

/** No edit to the code ends these. */
const BLOCKING: readonly ProblemKind[] = ["permission", "auth", "network", "resource", "dependency", "missing-command"];

function reject(episode: Episode, what: string, why?: string): void {
  episode.rejected = [...episode.rejected, { what, why: why && oneLine(why, 160) }].slice(-MAX_REJECTED);
}

export function noteRefusal(episode: Episode, { text, command, paths }: FeedbackEvent): void {
  if (command && /\bcarryover [a-z]/.test(command)) return;
  const what = command ? `\`${oneLine(command, 60)}\`` : paths ? `an edit to ${listSome(paths, 2)}` : "a proposal";
  reject(episode, what, text);
}

/** An edit that was undone is not work. `why` is what was last said before it was. */
export function dropReverted(episode: Episode, paths: readonly string[], how: string, why?: string): void {
  if (paths.length === 0) return;
  episode.edited = episode.edited.filter((path) => !paths.includes(path));
  episode.noticed = episode.noticed.filter((path) => !paths.includes(path));
  episode.uncommitted = Object.fromEntries(
    Object.entries(episode.uncommitted).filter(([path]) => !paths.includes(path)),
  );
  reject(episode, `${how} edits to ${listSome(paths, 3)}`, why);
}

/** Adds an edit to its file's sum of changed lines, and returns the file if its edits have now cancelled out. */
export function undoneBy(episode: Episode, { paths, diff }: EditEvent): string[] {
  const lines = paths.length === 1 && diff ? diff.split("\n") : ["+unknown"];
  const change = lines.reduce((sum, line) => sum + (line[0] === "-" ? -1 : 1) * (hashOf(line.slice(1)) % 2 ** 31), 0);
  return paths.filter((path) => {
    if (!episode.edited.includes(path)) return false;
    episode.uncommitted[path] = (episode.uncommitted[path] ?? 0) + change;
    return change !== 0 && episode.uncommitted[path] === 0 && episode.commits.length === 0;
  });
}

/** The episode's uncommitted files that a command put back as they were committed. */
export function restoredBy(episode: Episode, { commands }: Run, root: string): string[] {
  const targets = commands.flatMap((command) => {
    const { args, folder, outcome } = command;
    const head = outcome === "passed" ? headOf(command) : "";
    if (/^git reset\b/.test(head) && args.includes("--hard")) return resolvePath(folder, ".", root);
    const onlyUnstages = args.includes("--staged") && !args.includes("--worktree");
    const takesOtherSide = args.some((word) => /^--(?:ours|theirs|source)/.test(word));
    if (!/^git (?:restore|checkout)\b/.test(head) || onlyUnstages || takesOtherSide) return [];
    return operandsOf(command).map((path) => resolvePath(folder, path, root));
  });
  const files = episode.commits.length === 0 ? filesOfEpisode(episode) : Object.keys(episode.uncommitted);
  return files.filter((path) => targets.some((target) => covers(target, path)));
}

/** `"stacks two coupons": expected 81, got 80`. */
function describe({ failingTests: [test], message, values, file }: Problem): string {
  const error = [message !== test && message, values].filter(Boolean).join(" ");
  return oneLine([test ? `"${oneLine(test, 100)}"` : file, error].filter(Boolean).join(": "), 220);
}

export function noteOutcome(episode: Episode, run: Run, checks: readonly CheckRun[]): void {
  const problem = run.blame?.problem ?? run.problems[0];
  const failed = checks.find(({ outcome }) => outcome === "failed");
  if (failed) {
    const error = problem && problem.kind !== "summary" ? describe(problem) : undefined;
    episode.failing = {
      command: failed.command,
      kind: failed.kind,
      error,
      test: problem?.failingTests[0],
      message: error && problem?.message,
    };
  } else if (checks.some(({ kind }) => kind === episode.failing?.kind || kind === "check")) episode.failing = undefined;

  const { culprit } = run;
  const isBlocked = run.outcome === "failed" && problem && BLOCKING.includes(problem.kind);
  if (isBlocked && culprit && !failed && !isPassive(culprit) && culprit.program !== "carryover") {
    episode.blocker = `\`${oneLine(culprit.text, 80)}\` failed: ${oneLine(problem.message, 140)}`;
  } else if (run.commands.some((command) => command.outcome === "passed" && !isPassive(command))) {
    episode.blocker = undefined;
  }
}
