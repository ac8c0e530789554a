// Work that lies elsewhere: what a request names, and what other worktrees have open.
import type { Store } from "../../../memory/store.ts";
import { listSome } from "../../../project/text.ts";
import { findWork, openInOtherWorktrees } from "../../../work/find.ts";
import type { Thread } from "../../../work/threads.ts";
import type { Candidate, Listener } from "../../candidate.ts";
import { nameOf, workLine } from "./thread-lines.ts";

const MAX_WORKTREES_NAMED = 2;

/** The check that the work left failing, with its test and its error. */
export function failureIn({ episodes }: Thread): { command: string; error: string } | undefined {
  const failing = episodes.at(-1)?.failing;
  return failing && { command: failing.command, error: failing.error ? `: ${failing.error}` : "" };
}

/** The earlier work that a request names, in a line, with what it left if it is unfinished. */
export function namedWork(
  store: Store,
  request: string,
  listener: Listener | undefined,
  byWords: boolean,
): Candidate[] {
  const found = findWork(store, request, listener?.key, byWords);
  if (!found) return [];
  const { thread, match } = found;
  const failure = thread.open ? failureIn(thread) : undefined;
  const more = [
    ...(failure ? [`\`${failure.command}\` failed there${failure.error}`] : []),
    ...(thread.open ? [thread.episodes.at(-1)?.blocker ?? []].flat() : []),
  ];
  return [{ ...workLine(thread, thread.open ? "Unfinished" : "Earlier work", more), match }];
}

export function otherWorktreesLine(store: Store, told: readonly Thread[]): Candidate[] {
  const isTold = ({ episodes: [first] }: Thread): boolean =>
    told.some(({ episodes }) => episodes.some(({ session }) => session === first?.session));
  const open = openInOtherWorktrees(store).filter((thread) => !isTold(thread));
  if (open.length === 0) return [];
  const named = open.map((thread) => {
    const { branch, worktree } = thread.episodes[0] ?? {};
    return `${nameOf(thread, 80)} (${branch ? `branch ${branch}` : (worktree ?? "main worktree")})`;
  });
  const body = listSome(named, MAX_WORKTREES_NAMED);
  return [{ kind: "pointer", label: "Open in other worktrees", body, basis: "observed" }];
}
