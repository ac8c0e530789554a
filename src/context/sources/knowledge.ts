import { recordsAt } from "../../memory/anchors.ts";
import { appliesHere } from "../../memory/applies.ts";
import { ARCHIVE_FOLDER } from "../../memory/places.ts";
import type { Basis, Kind, StoredRecord } from "../../memory/record.ts";
import { loadRecords, recordsOfKind, selectRecords, visibleRows } from "../../memory/records.ts";
import { strongMatches } from "../../memory/search.ts";
import { isInForce, standingOf } from "../../memory/state.ts";
import type { Store } from "../../memory/store.ts";
import type { BriefRequest, Line } from "../line.ts";
import { recordLine } from "../record-line.ts";
import { mostUsedIds, timesUsed } from "../told.ts";

const PRIORITY_OF_KIND: Partial<Record<Kind, number>> = {
  constraint: 76,
  preference: 70,
  decision: 52,
  fact: 48,
  recipe: 42,
};
const KNOWLEDGE = Object.keys(PRIORITY_OF_KIND) as Kind[];

const BONUS_OF_BASIS: Record<Basis, number> = { user: 6, observed: 5, claimed: 2, inferred: 0 };
const PINNED = 92;
const RELEVANT = 84;

/** Candidates read for a brief: about as many as its default budget could hold. */
const MOST = { pinned: 40, ofEachKind: 30, used: 8, forPrompt: 3 };

function priorityOf(store: Store, record: StoredRecord): number {
  const use = Math.min(4, Math.log2(1 + timesUsed(store, record.id)));
  // What is tied to a path is said on the first touch of that path anyway.
  const anchored = record.paths.length > 0 && record.kind !== "constraint" ? -8 : 0;
  const borrowed = record.origin.startsWith("library:") ? -40 : 0;
  return (PRIORITY_OF_KIND[record.kind] ?? 66) + BONUS_OF_BASIS[record.basis] + use + anchored + borrowed;
}

/** A failure that someone wrote down has no trigger for the guard, so it is delivered like any other note. */
function isKnowledge(record: StoredRecord): boolean {
  return (
    KNOWLEDGE.includes(record.kind) ||
    (record.kind === "failure" && record.triggers.length === 0 && record.file !== undefined)
  );
}

/** One line for each thing that is said, however many records say it. Earlier records win a tie. */
function linesOf(
  store: Store,
  records: Iterable<StoredRecord>,
  floor: (record: StoredRecord) => number = () => 0,
): Line[] {
  const lines = new Map<string, Line>();
  for (const record of records) {
    if (lines.has(record.twinKey) || !(record.pinned || isKnowledge(record))) continue;
    if (record.applies && !appliesHere(store.project, record.applies)) continue;
    const standing = standingOf(store, record);
    if (!isInForce(standing)) continue;
    const earned = Math.max(priorityOf(store, record), floor(record)) - (standing.state === "stale" ? 25 : 0);
    lines.set(record.twinKey, recordLine(store, record, standing, record.pinned ? PINNED : earned));
  }
  return [...lines.values()].sort((a, b) => b.priority - a.priority);
}

function relevantTo(store: Store, prompt: string): StoredRecord[] {
  return strongMatches(store, prompt, [...KNOWLEDGE, "failure"]);
}

export function knowledgeBrief(store: Store, { task }: BriefRequest): Line[] {
  const relevant = task ? relevantTo(store, task) : [];
  const records = [
    ...selectRecords(store, "pinned", [], MOST.pinned),
    ...relevant,
    ...KNOWLEDGE.flatMap((kind) => [...recordsOfKind(store, kind, MOST.ofEachKind)]),
    ...loadRecords(store, mostUsedIds(store, MOST.used)),
  ];
  return linesOf(store, records, (record) => (relevant.includes(record) ? RELEVANT : 0));
}

/** How many things in force the brief could have said. */
export function countKnowledge(store: Store): number {
  const sql = `select count(distinct twin) n from records
    where kind in (select value from json_each(?)) and ${visibleRows(store)} and file not like '${ARCHIVE_FOLDER}/%'
    and id not in (select substr(key, 12) from record_keys where key > 'supersedes:' and key < 'supersedes;')`;
  return store.db.get<{ n: number }>(sql, JSON.stringify(KNOWLEDGE))?.n ?? 0;
}

export function knowledgeForPrompt(store: Store, prompt: string): Line[] {
  return linesOf(store, relevantTo(store, prompt), () => RELEVANT).slice(0, MOST.forPrompt);
}

export function knowledgeForPaths(store: Store, paths: readonly string[]): Line[] {
  return linesOf(
    store,
    paths.flatMap((path) => recordsAt(store, path)),
  );
}
