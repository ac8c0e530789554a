// The commits and pull requests that a command made. Their titles name work better than any prompt does.
import type { RanCommand, Run } from "../evidence/outcome.ts";
import { headOf } from "../evidence/programs.ts";
import type { CommandEvent } from "../journal/event.ts";
import { isAbsolutePath } from "../project/paths.ts";
import { oneLine } from "../project/text.ts";

export interface PullRequest {
  number?: string;
  title?: string;
}

/** What git prints for a new commit: "[main 1a2b3c4] Subject". */
const COMMITTED = /^\[[^\]\n]{1,200} [0-9a-f]{7,40}\] (.+)/m;

function ranHere({ status }: CommandEvent, { commands }: Run, head: RegExp): RanCommand[] {
  if (status === "rejected" || status === "not-run") return [];
  const isHere = ({ folder }: RanCommand): boolean => !isAbsolutePath(folder) && !/^(?:[?~]|\.\.)/.test(folder);
  return commands.filter((command) => isHere(command) && head.test(`${headOf(command)} ${command.args.join(" ")}`));
}

/** The first line of an option's text, also when that is given as `"$(cat <<'EOF' …)"`. */
function firstLineOf({ args }: RanCommand, option: RegExp): string | undefined {
  const index = args.findIndex((word) => option.test(word));
  const value = index < 0 ? undefined : args[index]?.replace(option, "") || args[index + 1];
  const line = value
    ?.replace(/^\$\(\s*cat <<.*\n/, "")
    .trim()
    .split("\n", 1)[0];
  return line && !line.startsWith("$") ? oneLine(line, 120) : undefined;
}

/** The subject of each commit that a command made in this tree; empty where it cannot be told. */
export function commitsIn(event: CommandEvent, run: Run): string[] {
  if (!event.command.includes("commit")) return [];
  const printed = COMMITTED.exec(event.output)?.[1];
  return ranHere(event, run, /^(?:\S+ )?git commit /)
    .filter(({ outcome }) => printed || outcome === "passed" || (outcome !== "failed" && event.status !== "error"))
    .map(
      (command) =>
        firstLineOf(command, /^(?:-[a-z]*m$|--message=?)/) ??
        oneLine(printed ?? command.input?.trim().split("\n", 1)[0] ?? "", 120),
    );
}

/** The pull request or merge request that a command opened. */
export function pullRequestIn(event: CommandEvent, run: Run): PullRequest | undefined {
  const [opened] = ranHere(event, run, /\b(?:gh pr|glab mr)\b.{0,10} create\b/);
  if (!opened || opened.outcome === "failed") return undefined;
  const number = /\/(?:pull|merge_requests)\/(\d+)/.exec(event.output)?.[1];
  return { number, title: firstLineOf(opened, /^(?:-t$|--title=?)/) };
}
