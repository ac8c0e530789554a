// Work that lies elsewhere: what a request names, and what other worktrees have open.
import type { Store } from "../../../memory/store.ts";
import { listSome, oneLine } from "../../../project/text.ts";
import { isTrunk } from "../../../work/branches.ts";
import { cutOffWork, findWork, openInOtherWorktrees, wasCutOff } from "../../../work/find.ts";
import type { Thread } from "../../../work/threads.ts";
import { countTokens } from "../../budget.ts";
import type { Candidate, Listener } from "../../candidate.ts";
import { render } from "../../render.ts";
import { nameOf, requestIdOf, restOfRequest, workLine } from "./thread-lines.ts";

const MAX_NAMED = 2;
const REQUEST_LENGTHS = [600, 450, 300, 150];
const FRAME_TOKENS = 14;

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
  const line = { ...workLine(thread, thread.open ? "Unfinished" : "Earlier work", more), match };
  const rest = thread.open || thread.episodes.slice(-1).some(wasCutOff) ? restOfRequest(thread) : "";
  // A line that does not fit is not said at all, so the request gives way.
  const withRequest = REQUEST_LENGTHS.map((length) => ({
    ...line,
    body: `${line.body}; asked: ${oneLine(rest, length)}`,
    id: requestIdOf(thread),
  })).find((longer) => rest && countTokens(render(longer)) <= store.config.budgets.prompt - FRAME_TOKENS);
  return [withRequest ?? line];
}

function pointer(label: string, threads: readonly Thread[], hint = ""): Candidate[] {
  const named = threads.map((thread) => {
    const { branch, worktree } = thread.episodes[0] ?? {};
    return `${nameOf(thread, 80)} (${branch ? `branch ${branch}` : (worktree ?? "main worktree")})`;
  });
  return named.length > 0
    ? [{ kind: "pointer", label, body: listSome(named, MAX_NAMED) + hint, basis: "observed" }]
    : [];
}

/** What is open in other worktrees, and what was cut off on the branches that this one has left. */
export function elsewhereLines(store: Store, told: readonly Thread[], listener?: Listener): Candidate[] {
  const isUntold = ({ episodes: [first] }: Thread): boolean =>
    !told.some(({ episodes }) => episodes.some(({ session }) => session === first?.session));
  const isOnOwnBranch = ({ episodes: [first] }: Thread): boolean => !isTrunk(first?.branch);
  const cutOff = cutOffWork(store, listener?.key).filter(isUntold).filter(isOnOwnBranch);
  return [
    ...pointer("Open in other worktrees", openInOtherWorktrees(store).filter(isUntold)),
    ...pointer("Cut off on other branches", cutOff, "; `carryover resume BRANCH` has the request"),
  ];
}
