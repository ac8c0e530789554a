// Earlier work on any branch, found by what a prompt calls it.
import type { Store } from "../memory/store.ts";
import { DAY_MS } from "../project/dates.ts";
import { worktreeExists } from "../project/refs.ts";
import { pathsIn } from "../text/prose.ts";
import { branchAtWork, hasMovedSince, isTrunk } from "./branches.ts";
import { MOST_COMPARED, type Names, type PastEpisode, selectEpisodes } from "./episodes.ts";
import { referencesIn } from "./references.ts";
import { leavesWork, type Thread } from "./threads.ts";
import { requestOf, topicOf } from "./words/goal.ts";
import { gistOf } from "./words/outline.ts";

export interface FoundWork {
  thread: Thread;
  /** From 0 to 1. */
  match: number;
}

interface Row extends Names {
  row: number;
  branch?: string;
}

const MAX_EPISODES = 6;
const MAX_FROM_WORKTREES = 12;
const DAYS_OPEN_ELSEWHERE = 3;
const SHORTEST_ERROR = 12;

/** Words are weighed by their rarity among titles. A match needs this much weight, and this share of the title's. */
const CLEAR = { words: 2, weight: 1.5, share: 0.5 };

function namesBranch(prompt: string, branch: string | undefined): boolean {
  if (!branch || isTrunk(branch) || !prompt.includes(branch)) return false;
  const words = prompt.split(/[\s`'"(),:]+|[.?!](?:\s|$)/);
  // A branch may be called "cart", and not every cart is that branch.
  const isName = /[/_\d-]/.test(branch) || words.includes("branch");
  return isName && words.some((word) => word === branch || word.endsWith(`/${branch}`));
}

/** Scores each title against the words of a request; 0 where the match is not clear. */
function titleMatcher(rows: readonly Row[], prompt: string): (row: Row) => number {
  const titlesWith = new Map<string, number>();
  for (const word of rows.flatMap(({ words }) => words)) titlesWith.set(word, (titlesWith.get(word) ?? 0) + 1);
  const weigh = (words: string[]): number =>
    words.reduce((sum, word) => sum + Math.min(1, Math.sqrt(2 / (titlesWith.get(word) ?? 1))), 0);
  // The folders of a path are the same for much unrelated work.
  const line = topicOf(requestOf(prompt)?.replace(/\S*\/(?=\S+\.\w)/g, "") ?? "");
  const asked = [...line, ...topicOf(gistOf(prompt, 1_000))];
  const namesFiles = pathsIn(prompt).filter((path) => /\.\w+$/.test(path)).length >= CLEAR.words;
  return ({ words, anchors, files }) => {
    const shared = words.filter((word) => asked.includes(word));
    const inLine = shared.filter((word) => line.includes(word));
    if (inLine.length < CLEAR.words) return 0;
    const share = Math.max(weigh(shared) / weigh(words), weigh(inLine) / weigh(line));
    const isClear = weigh(shared) >= CLEAR.weight && share >= CLEAR.share;
    const isOfProject = inLine.some((word) => anchors.includes(word));
    // A request that says which files it is about needs more shared words with work on other files.
    const isElsewhere = namesFiles && inLine.length <= CLEAR.words && !files.some((name) => prompt.includes(name));
    return isClear && isOfProject && !isElsewhere ? share * (weigh(shared) / (weigh(shared) + 1)) : 0;
  };
}

function threadOf(episodes: PastEpisode[]): Thread {
  const last = episodes.at(-1);
  return { episodes, lastAt: last?.lastAt ?? "", open: last !== undefined && leavesWork(last) };
}

/**
 * The work of other sessions that a prompt names: by a pull request, issue, branch or error, and with `byWords` also
 * by the words of its title.
 */
export function findWork(
  store: Store,
  prompt: string,
  session: string | undefined,
  byWords: boolean,
): FoundWork | undefined {
  const sql = `select rowid row, branch, names from episodes where session is not ? order by last_at desc limit ${MOST_COMPARED}`;
  const rows = store.db
    .all<{ row: number; branch: string | null; names: string }>(sql, session ?? null)
    .map(({ row, branch, names }): Row => ({ row, branch: branch ?? undefined, ...JSON.parse(names) }));
  const found = (chosen: Row[], match: number): FoundWork => {
    const ids = JSON.stringify(chosen.map(({ row }) => row));
    const episodes = selectEpisodes(store, "rowid in (select value from json_each(?))", [ids], MAX_EPISODES);
    const thread = threadOf(episodes.reverse());
    // On a trunk, whatever a session left undone is overtaken by the commits that followed it.
    const { branch, lastAt = "", lastSeen } = episodes.at(-1) ?? {};
    thread.open &&= !(isTrunk(branch) && hasMovedSince(store.project, branch, lastAt, lastSeen?.head));
    return { thread, match };
  };

  const text = prompt.slice(0, 8_000);
  const references = referencesIn(text);
  const naming: ((row: Row) => boolean)[] = [
    ...references.map((reference) => (row: Row) => row.references.includes(reference)),
    ({ branch }) => namesBranch(text.slice(0, 400), branch) && branch !== branchAtWork(store.project),
    ({ errors }) => errors.some((error) => error.length >= SHORTEST_ERROR && text.includes(error)),
  ];
  const named = naming.map((names) => rows.filter(names)).find((chosen) => chosen.length > 0);
  if (named) return found(named, 1);
  if (!byWords) return undefined;

  const scores = rows.map(titleMatcher(rows, text));
  const best = Math.max(0, ...scores);
  return best > 0 ? found(rows.slice(scores.indexOf(best)).slice(0, 1), best) : undefined;
}

/** The latest work of each other worktree, if it is recent and stopped short or has had no commit since. */
export function openInOtherWorktrees(store: Store): Thread[] {
  const { project } = store;
  const since = new Date(store.now().getTime() - DAYS_OPEN_ELSEWHERE * DAY_MS).toISOString();
  const where = "last_at > ? and coalesce(json ->> 'worktree', '') != ?";
  const recent = selectEpisodes(store, where, [since, project.worktree], MAX_FROM_WORKTREES);
  return recent
    .filter((episode) => recent.find(({ worktree }) => worktree === episode.worktree) === episode)
    .filter(({ worktree }) => worktreeExists(project, worktree))
    .filter((episode) => leavesWork(episode) || Object.keys(episode.lastSeen?.dirty ?? {}).length > 0)
    .filter(({ branch, lastAt, lastSeen }) => !branch || !hasMovedSince(project, branch, lastAt, lastSeen?.head))
    .map((episode) => threadOf([episode]));
}
