// Earlier work on any branch, found by what a prompt calls it.
import { termsOf } from "../memory/search/query.ts";
import type { Store } from "../memory/store.ts";
import { DAY_MS } from "../project/dates.ts";
import { branchExists, worktreeExists } from "../project/refs.ts";
import { pathsIn } from "../text/prose.ts";
import { sensesAt } from "../text/vocabulary/lookup.ts";
import { branchAtWork, hasMovedSince, isTrunk } from "./branches.ts";
import { MOST_COMPARED, type Names, type PastEpisode, selectEpisodes } from "./episodes.ts";
import { referencesIn } from "./references.ts";
import { subjectOfFiles } from "./requests.ts";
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
const MAX_RECENT = 12;
const MAX_VAGUE_CHARACTERS = 120;
const MATCH_OF_ONE_WORD = 0.5;
const DAYS_OPEN_ELSEWHERE = 3;
const SHORTEST_ERROR = 12;

/** Words are weighed by their rarity among titles. A match needs this much weight, and this share of the title's. */
const CLEAR = { words: 2, weight: 1.5, share: 0.5 };

function namesBranch(prompt: string, branch: string | undefined): boolean {
  if (!branch || isTrunk(branch) || !prompt.includes(branch)) return false;
  const words = prompt.split(/[\s`'"(),:]+|[.?!](?:\s|$)/);
  // A branch may be called "cart", and not every cart is that branch.
  const isName = /[/_\d-]/.test(branch) || words.includes("branch") || prompt === branch;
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

/** Whether its session stopped in the middle of its edits. */
export function wasCutOff({ midTurn, brokeOff, committed, edited }: PastEpisode): boolean {
  return Boolean(midTurn || brokeOff) && !committed && edited.length > 0;
}

/** On a trunk, later commits overtake what was left undone. On a branch, a person commits half-done work to leave it. */
function foundThread({ project }: Store, episodes: PastEpisode[]): Thread {
  const last = episodes.at(-1);
  const { branch, lastAt = "", lastSeen } = last ?? {};
  const isLeft = last !== undefined && (leavesWork(last) || wasCutOff(last));
  return {
    episodes,
    lastAt,
    open: isLeft && !(isTrunk(branch) && hasMovedSince(project, branch, lastAt, lastSeen?.head)),
  };
}

function recentEpisodes(store: Store, where: string, value: string): PastEpisode[] {
  const since = new Date(store.now().getTime() - DAYS_OPEN_ELSEWHERE * DAY_MS).toISOString();
  return selectEpisodes(store, `last_at > ? and ${where}`, [since, value], MAX_RECENT);
}

/** The work of the last few days in this working tree that was cut off and that nothing on its branch has followed. */
export function cutOffWork(store: Store, session: string | undefined): Thread[] {
  const { project } = store;
  const recent = recentEpisodes(store, "coalesce(json ->> 'worktree', '') = ?", project.worktree).filter(
    (episode) => episode.session !== session,
  );
  return recent
    .filter((episode) => recent.find(({ branch }) => branch === episode.branch) === episode && wasCutOff(episode))
    .filter(({ branch, origin }) => !branch || origin === "imported" || branchExists(project, branch))
    .map((episode) => foundThread(store, [episode]));
}

/** People come back to such work in a few vague words, so the name of one of its files is enough, or a phrase for it. */
function cutOffWorkNamedBy(store: Store, prompt: string, session: string | undefined): FoundWork | undefined {
  if (prompt.length > MAX_VAGUE_CHARACTERS || pathsIn(prompt).length > 0) return undefined;
  const [words, asked] = [topicOf(prompt), termsOf(prompt).filter(({ role }) => role === "phrase")];
  const groups = asked.flatMap(({ senses }) => senses.map(({ group }) => group));
  const isNamed = (anchor: string): boolean =>
    words.includes(anchor) || sensesAt(() => anchor, 0).some(({ group }) => groups.includes(group));
  const thread = cutOffWork(store, session).find(({ episodes }) =>
    episodes.some((episode) => subjectOfFiles(episode.edited).some(isNamed)),
  );
  return thread && { thread, match: MATCH_OF_ONE_WORD };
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
    return { thread: foundThread(store, episodes.reverse()), match };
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
  if (best === 0) return cutOffWorkNamedBy(store, text, session);
  const work = found(rows.slice(scores.indexOf(best)).slice(0, 1), best);
  // A request that points to a document will learn more from it than from a line about who wrote it.
  const pointsToDocument = pathsIn(requestOf(text) ?? "").some((path) => path.endsWith(".md"));
  return work.thread.open || !pointsToDocument ? work : undefined;
}

/** The latest work of each other worktree, if it is recent and stopped short or has had no commit since. */
export function openInOtherWorktrees(store: Store): Thread[] {
  const { project } = store;
  const recent = recentEpisodes(store, "coalesce(json ->> 'worktree', '') != ?", project.worktree);
  return recent
    .filter((episode) => recent.find(({ worktree }) => worktree === episode.worktree) === episode)
    .filter(({ worktree }) => worktreeExists(project, worktree))
    .filter((episode) => leavesWork(episode) || Object.keys(episode.lastSeen?.dirty ?? {}).length > 0)
    .filter(({ branch, lastAt, lastSeen }) => !branch || !hasMovedSince(project, branch, lastAt, lastSeen?.head))
    .map((episode) => foundThread(store, [episode]));
}
