import type { Session } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import type { SqlValue } from "../project/sqlite.ts";
import { constraintsGivenIn } from "./constraints.ts";
import { type Episode, filesOfEpisode } from "./episode.ts";
import type { Progress } from "./progress.ts";
import { sharesSubject, subjectOf } from "./words/goal.ts";
import { isInquiry } from "./words/prose.ts";

/** An episode with what it takes from its session. */
export interface PastEpisode extends Episode, Pick<Session, "host" | "origin" | "worktree"> {
  session: string;
  /** The words that its goal is about. */
  subject: string[];
  /** A request that the agent had begun on, without yet changing anything, when it was last heard from. */
  asked?: string;
}

export const EPISODES_SCHEMA = `
  create table episodes(session text, number integer, last_at text, branch text, subject text, json text,
    primary key(session, number));
  create index episodes_by_time on episodes(last_at, subject);
  create index episodes_by_branch on episodes(branch, last_at)`;

/** How far back similar work is looked for. */
const MOST_COMPARED = 500;

interface Owner {
  key: string;
  session: Session;
  progress: Progress;
}

/** Names an episode in a handoff. */
export function episodeKey({ session, number }: PastEpisode): string {
  return `${session}/${number}`;
}

export function pastEpisode({ key, session, progress }: Owner, episode: Episode = progress.episode): PastEpisode {
  const { host, origin, worktree } = session;
  const asked = episode === progress.episode && progress.midTurn ? progress.request?.text : undefined;
  const isUnstarted = filesOfEpisode(episode).length + episode.plan.length === 0;
  const goal = (isUnstarted && progress.request?.text) || episode.goal;
  return {
    ...episode,
    goal,
    subject: subjectOf(goal ?? ""),
    asked: asked === goal ? undefined : asked,
    session: key,
    host,
    origin,
    worktree,
  };
}

/** Keeps an episode in which something was done, planned, claimed or ruled out. An answered question leaves none. */
export function indexEpisode(store: Store, owner: Owner, episode: Episode): void {
  const past = pastEpisode(owner, episode);
  const { goal, plan, claims, midTurn } = past;
  const isInterrupted = midTurn && goal !== undefined && !isInquiry(goal) && owner.progress.commands > 0;
  const isWork =
    filesOfEpisode(past).length + plan.length > 0 ||
    isInterrupted ||
    claims.some(({ supported }) => !supported) ||
    constraintsGivenIn(store, [owner.key], "work").length > 0;
  if (!isWork) {
    store.db.run("delete from episodes where session = ? and number = ?", owner.key, episode.number);
    return;
  }
  store.db.run(
    "insert or replace into episodes values (?, ?, ?, ?, ?, ?)",
    ...[owner.key, past.number, past.lastAt, past.branch ?? null, past.subject.join(" "), JSON.stringify(past)],
  );
}

/** Episodes that match a condition on the `episodes` table, newest first. */
export function selectEpisodes(store: Store, where: string, values: SqlValue[], limit: number): PastEpisode[] {
  const sql = `select json from episodes where ${where} order by last_at desc limit ${limit}`;
  return store.db.all<{ json: string }>(sql, ...values).map((row) => JSON.parse(row.json));
}

/** Recent episodes, on any branch, whose goal was about the same thing. */
export function similarEpisodes(store: Store, subject: readonly string[], limit: number): PastEpisode[] {
  const sql = `select row, subject from (select rowid row, subject from episodes order by last_at desc limit ${MOST_COMPARED})
    where exists (select 1 from json_each(?) where instr(subject, value))`;
  const rows = store.db
    .all<{ row: number; subject: string }>(sql, JSON.stringify(subject))
    .filter((row) => sharesSubject(subject, row.subject.split(" ")))
    .map(({ row }) => row);
  return selectEpisodes(store, "rowid in (select value from json_each(?))", [JSON.stringify(rows)], limit);
}
