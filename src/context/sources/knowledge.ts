import { recordsAt } from "../../memory/anchors.ts";
import { appliesHere } from "../../memory/applies.ts";
import type { Kind, StoredRecord } from "../../memory/record.ts";
import { countRecords, findRecord, loadRecords, selectRecords, UNREPLACED } from "../../memory/records.ts";
import { strongMatches } from "../../memory/search/strong.ts";
import { isInForce, standingOf } from "../../memory/state.ts";
import type { Store } from "../../memory/store.ts";
import type { BriefRequest, Candidate, Listener } from "../candidate.ts";
import { isInInstructions } from "../instructions.ts";
import { rank } from "../rank.ts";
import { recordCandidate, timesSaid } from "../record-candidate.ts";
import { mostUsedIds } from "../told.ts";

const KNOWLEDGE: Kind[] = ["constraint", "preference", "decision", "fact", "recipe"];

/** SQL that is true for the records that belong in every brief. */
const AT_START = "coalesce(json ->> '$.when', 'start') like '%start%'";

const IS_OWN = "place not like 'tree:%' and place not like 'library:%'";

/** SQL that is true for what the user pinned or ordered in this clone. */
const OWN_RULES = `row in (
    select row from records where pinned and ${IS_OWN}
    union all select row from records
      where kind in ('constraint', 'preference') and ${IS_OWN} and basis = 'user' and ${AT_START})`;

/** SQL that is true for what a proposer filed under a subject, with no path to find it by. */
const FOR_A_SUBJECT = `row in (select row from record_keys where key = 'when:subject') and basis = 'user'
  and row in (select row from record_keys where key = 'proposed') and json_array_length(json, '$.paths') = 0`;

/** A short line. It sets how many candidates are read for a budget. */
const TOKENS_PER_LINE = 16;
const MOST = { lines: 200, used: 5, repeated: 6, forPrompt: 3, conditions: 40 };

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
  listener?: Listener,
  matches?: Map<StoredRecord, number>,
): Candidate[] {
  const lines = new Map<string, Candidate>();
  for (const record of records) {
    if (lines.has(record.twinKey) || !(record.pinned || isKnowledge(record))) continue;
    if (record.applies && !appliesHere(store.project, record.applies)) continue;
    if (isInInstructions(store, record, listener)) continue;
    const standing = standingOf(store, record);
    if (isInForce(standing)) lines.set(record.twinKey, recordCandidate(store, record, standing, matches?.get(record)));
  }
  return [...lines.values()];
}

/** The records that a prompt is clearly about, each with the strength of its match. */
function relevantTo(store: Store, prompt: string): Map<StoredRecord, number> {
  return strongMatches(store, prompt, [...KNOWLEDGE, "failure"]);
}

/** A subject that the user had to bring up again is one that requests do not name, so the brief tells it instead. */
function repeatedSubjects(store: Store): StoredRecord[] {
  const sessions = (record: StoredRecord): number => timesSaid(record) + record.supersedes.length;
  const where = `${FOR_A_SUBJECT} and ${UNREPLACED} and json_array_length(json, '$.quotes') + json_array_length(json, '$.supersedes') > 1`;
  return [...selectRecords(store, where)]
    .filter((record) => sessions(record) > 1 && !record.archived)
    .sort((a, b) => sessions(b) - sessions(a))
    .slice(0, MOST.repeated);
}

export function knowledgeBrief(
  store: Store,
  { task, listener, budgetTokens = store.config.budgets.brief }: BriefRequest,
): Candidate[] {
  const relevant = task ? relevantTo(store, task) : undefined;
  const room = Math.ceil(Math.min(budgetTokens / TOKENS_PER_LINE, MOST.lines));
  const newest = KNOWLEDGE.map((kind) =>
    selectRecords(store, `kind = ? and ${UNREPLACED} and ${AT_START}`, [kind], room),
  );
  const records = [
    ...(relevant?.keys() ?? []),
    ...selectRecords(store, "pinned", [], room),
    ...[...loadRecords(store, mostUsedIds(store, MOST.used))].filter(({ when }) => when?.includes("start") ?? true),
  ];
  // Taking the kinds in turn stops the reading once there is more than the budget can hold.
  for (let turn = 0; turn < room && records.length < room; turn++)
    records.push(...newest.flatMap((list) => list.next().value ?? []));
  // However many records came through git, the user's own rules are among those that are ranked.
  const own = selectRecords(store, `${OWN_RULES} and ${UNREPLACED}`, [], room);
  return linesOf(store, [...records, ...own, ...repeatedSubjects(store)], listener, relevant);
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

export function knowledgeForPrompt(store: Store, prompt: string, listener?: Listener): Candidate[] {
  const relevant = relevantTo(store, prompt);
  // A derived recipe is all file names and words of the routine, so only touching its files shows that it fits.
  const records = [...relevant.keys()]
    .filter(({ kind, file }) => kind !== "recipe" || file)
    // The agent is reading those very words.
    .filter(({ quotes, text }) => !(listener && quotes && prompt.includes(text)));
  return rank(linesOf(store, records, listener, relevant)).slice(0, MOST.forPrompt);
}

export function knowledgeForPaths(store: Store, paths: readonly string[], listener?: Listener): Candidate[] {
  return linesOf(
    store,
    paths.flatMap((path) => recordsAt(store, path)),
    listener,
  );
}
