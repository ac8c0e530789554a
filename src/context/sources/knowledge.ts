import { recordsAt } from "../../memory/anchors.ts";
import { appliesHere } from "../../memory/applies.ts";
import type { Basis, Kind, StoredRecord } from "../../memory/record.ts";
import { countRecords, findRecord, loadRecords, selectRecords, UNREPLACED } from "../../memory/records.ts";
import { strongMatches } from "../../memory/search/strong.ts";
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

/** A short line. It sets how many candidates are read for a budget. */
const TOKENS_PER_LINE = 16;
const MOST = { lines: 200, used: 5, forPrompt: 3, conditions: 40 };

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

export function knowledgeBrief(
  store: Store,
  { task, budgetTokens = store.config.budgets.brief }: BriefRequest,
): Line[] {
  const relevant = task ? relevantTo(store, task) : [];
  const room = Math.ceil(Math.min(budgetTokens / TOKENS_PER_LINE, MOST.lines));
  const newest = KNOWLEDGE.map((kind) => selectRecords(store, `kind = ? and ${UNREPLACED}`, [kind], room));
  const records = [
    ...selectRecords(store, "pinned", [], room),
    ...relevant,
    ...loadRecords(store, mostUsedIds(store, MOST.used)),
  ];
  // Taking the kinds in turn stops the reading once there is more than the budget can hold.
  for (let turn = 0; turn < room && records.length < room; turn++)
    records.push(...newest.flatMap((list) => list.next().value ?? []));
  return linesOf(store, records, (record) => (relevant.includes(record) ? RELEVANT : 0));
}

/** Library entries that are meant for other projects. One record speaks for all that have its conditions. */
function countInapplicable(store: Store): number {
  const sql = `select min(id) id, count(distinct twin) size from records
    where place = ? and +kind in ('${KNOWLEDGE.join("','")}') and ${UNREPLACED}
    group by json -> 'applies', json -> 'paths' order by size desc limit ${MOST.conditions}`;
  return store.places
    .flatMap(({ name, role }) => (role === "library" ? store.db.all<{ id: string; size: number }>(sql, name) : []))
    .reduce((sum, { id, size }) => sum + (findRecord(store, id) ? 0 : size), 0);
}

/** How many things in force the brief could have said. */
export function countKnowledge(store: Store): number {
  return countRecords(store, KNOWLEDGE) - countInapplicable(store);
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
