import { posix } from "node:path";
import type { Session } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import type { SqlValue } from "../project/sqlite.ts";
import { isInquiry } from "../text/prose.ts";
import { constraintsGivenIn } from "./constraints.ts";
import { type Episode, filesOfEpisode, hasWork } from "./episode.ts";
import type { Progress } from "./progress.ts";
import { type Request, requestTakenUp, subjectOfFiles } from "./requests.ts";
import { isNamedByPrompt, titleOf } from "./titles.ts";
import { sharesSubject, topicOf } from "./words/goal.ts";

/** An episode with what it takes from its session. */
export interface PastEpisode extends Episode, Pick<Session, "host" | "origin" | "worktree"> {
  session: string;
  /** The words that its goal is about. */
  subject: string[];
  /** A request that the agent had begun on, without yet changing anything, when it was last heard from. */
  asked?: Request;
}

export const EPISODES_SCHEMA = `
  create table episodes(session text, number integer, last_at text, branch text, subject text, json text, names text,
    primary key(session, number));
  create index episodes_by_time on episodes(last_at, subject);
  create index episodes_by_branch on episodes(branch, last_at)`;

/** How far back similar work is looked for. */
export const MOST_COMPARED = 500;

/** A prompt with more telling words than this says more than what the work is. */
const WORDS_OF_PLAIN_TITLE = 5;

const MAX_FILES_NAMED = 20;

/** A session that changed nothing but ran this many commands has looked into something. */
const COMMANDS_OF_INVESTIGATION = 5;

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
  const isCurrent = episode === progress.episode;
  const unstarted = isCurrent && !hasWork(episode) ? requestTakenUp(progress.pending) : undefined;
  const asked = isCurrent && progress.midTurn && !unstarted ? progress.pending.at(-1) : undefined;
  const goal = unstarted?.line ?? episode.goal;
  return {
    ...episode,
    goal,
    ...(unstarted && { requests: [unstarted], references: [...episode.references, ...progress.pendingReferences] }),
    subject: topicOf(goal ?? ""),
    asked: asked?.line === goal ? undefined : asked,
    session: key,
    host,
    origin,
    worktree,
  };
}

/** What a prompt may call an episode by. */
export interface Names {
  /** The telling words of its title. */
  words: string[];
  /** Those that surely name its subject. A prompt also has words of the routine, such as "review" and "feedback". */
  anchors: string[];
  references: string[];
  /** The names of the files that it changed, without their folders. */
  files: string[];
  /** The failing test and the error that it left. */
  errors: string[];
}

function namesOf(episode: PastEpisode): Names {
  const { references, failing, goal } = episode;
  const quoted = goal?.match(/\b[\w.]*(?:Error|Exception): .{12,60}/)?.[0];
  const errors = [failing?.test, failing?.message, quoted].flatMap((text) => text ?? []);
  const title = titleOf([episode]);
  const words = topicOf(title?.text ?? "");
  const isPrompt = isNamedByPrompt([episode]);
  const ofFiles = [...subjectOfFiles(filesOfEpisode(episode)), ...topicOf(episode.branch ?? "")];
  const isShort = words.length <= WORDS_OF_PLAIN_TITLE;
  const anchors = words.filter((word) => !isPrompt || isShort || ofFiles.includes(word));
  const files = filesOfEpisode(episode).map((path) => posix.basename(path));
  return { words, anchors, references, errors, files: files.slice(0, MAX_FILES_NAMED) };
}

/** Keeps an episode in which something was done, planned, claimed or ruled out. An answered question leaves none. */
export function indexEpisode(store: Store, owner: Owner, episode: Episode): void {
  const past = pastEpisode(owner, episode);
  const { goal, claims, midTurn } = past;
  const isInterrupted = midTurn && goal !== undefined && !isInquiry(goal) && owner.progress.commands > 0;
  const isWork =
    hasWork(past) ||
    (goal !== undefined && past.blocker !== undefined) ||
    isInterrupted ||
    (goal !== undefined && owner.progress.commands >= COMMANDS_OF_INVESTIGATION) ||
    claims.some(({ supported }) => !supported) ||
    constraintsGivenIn(store, [owner.key], "work").length > 0;
  if (!isWork) {
    store.db.run("delete from episodes where session = ? and number = ?", owner.key, episode.number);
    return;
  }
  store.db.run(
    "insert or replace into episodes values (?, ?, ?, ?, ?, ?, ?)",
    ...[
      owner.key,
      past.number,
      past.lastAt,
      past.branch ?? null,
      past.subject.join(" "),
      JSON.stringify(past),
      JSON.stringify(namesOf(past)),
    ],
  );
}

/** Episodes that match a condition on the `episodes` table, newest first. */
export function selectEpisodes(store: Store, where: string, values: SqlValue[], limit: number): PastEpisode[] {
  const sql = `select json from episodes where ${where} order by last_at desc limit ${limit}`;
  return store.db.all<{ json: string }>(sql, ...values).map((row) => JSON.parse(row.json));
}

/** Whether this working tree has gone on to work on another branch since. */
export function hasMovedOn(store: Store, { lastAt, branch }: PastEpisode): boolean {
  const later = "last_at > ? and branch is not ? and coalesce(json ->> 'worktree', '') = ?";
  return selectEpisodes(store, later, [lastAt, branch ?? null, store.project.worktree], 1).length > 0;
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
