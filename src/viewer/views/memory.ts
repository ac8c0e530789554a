import { describeRecord, type Recalled } from "../../context/recall.ts";
import { lastUsed, timesUsed } from "../../context/told.ts";
import { failureIdOf } from "../../failures/records.ts";
import { findFailure } from "../../failures/tables.ts";
import { hostTitle } from "../../hosts/names.ts";
import { sessionKey } from "../../journal/journal.ts";
import { notesOn } from "../../lifecycle/readable.ts";
import { ARCHIVE_FOLDER, DERIVED } from "../../memory/places.ts";
import type { Basis, Kind, State, StoredRecord } from "../../memory/record.ts";
import { getRecord, loadRecords, selectRecords } from "../../memory/records.ts";
import { searchRecords } from "../../memory/search/records.ts";
import { standingOf, successorOf } from "../../memory/state.ts";
import type { Store } from "../../memory/store.ts";
import { askGit } from "../../project/git.ts";
import { oneLine } from "../../project/text.ts";
import { accountOf, enforceProblem } from "../../rules/account.ts";
import { findSession } from "../../work/sessions.ts";
import { actionsOn, type RecordAction } from "../changes/records.ts";
import { fileName } from "./links.ts";

type Selection = "pinned" | "shared" | "local" | "team" | "library";

export interface MemoryQuery {
  q?: string;
  kind?: Kind;
  basis?: Basis;
  state?: State;
  only?: Selection;
  limit: number;
}

export interface ListedRecord extends Recalled {
  shared: boolean;
}

export interface MemoryView {
  records: ListedRecord[];
  more: boolean;
}

export interface RecordView extends ListedRecord {
  applies?: StoredRecord["applies"];
  /** The state of a task or a handoff, by label. */
  notes: Record<string, string | undefined>;
  /** `session` is present when this clone has its journal. */
  source?: { agent: string; session?: string; step?: string };
  /** The id of the failure in this clone that it came from. */
  failure?: string;
  uses: number;
  lastUsed?: string;
  /** The records that replaced it and that it replaced, itself among them, the newest first. */
  versions: ListedRecord[];
  commits: { hash: string; at: string; author: string; subject: string }[];
  actions: RecordAction[];
}

const MOST = { versions: 10, commits: 10, gitMs: 500, listedCharacters: 400 };

const keyed = (prefix: string): string => `from record_keys where key > '${prefix}:' and key < '${prefix};'`;

/** A state is computed for each record. These conditions spare computing it for those that cannot be in it. */
const MAY_BE: Record<State, string> = {
  current: "true",
  suggested: "row in (select row from record_keys where key = 'suggested')",
  stale: `row in (select row ${keyed("path")})`,
  contradicted: `row in (select row from record_keys where key in (
    select key ${keyed("claim")} group by key having count(*) > 1 union select key ${keyed("supersedes")}
    union select key ${keyed("contradicts")})) or id in (select substr(key, 13) ${keyed("contradicts")})`,
  superseded: `twin in (select twin from records where id in (select substr(key, 12) ${keyed("supersedes")}))`,
  archived: `file like '${ARCHIVE_FOLDER}/%'`,
};

const IN_TREE = "place like 'tree:%'";
const SELECTIONS: Record<Selection, { narrow: string; holds: (record: StoredRecord) => boolean }> = {
  pinned: { narrow: "pinned", holds: ({ pinned }) => pinned },
  shared: { narrow: IN_TREE, holds: ({ shared }) => shared },
  local: { narrow: `not ${IN_TREE}`, holds: ({ shared, origin }) => !shared && origin === "here" },
  team: { narrow: IN_TREE, holds: ({ origin }) => origin === "team" },
  library: { narrow: "place like 'library:%'", holds: ({ origin }) => origin.startsWith("library:") },
};

function listed(store: Store, record: StoredRecord, standing = standingOf(store, record)): ListedRecord {
  const text = oneLine(record.text, MOST.listedCharacters);
  const file = record.file && fileName(store, record.file);
  return { ...describeRecord(store, record, standing), text, file, shared: record.shared };
}

function candidates(store: Store, { q, kind, basis, state, only }: MemoryQuery): Iterable<StoredRecord> {
  if (q?.trim()) return searchRecords(store, q, kind && [kind]);
  const conditions = [
    // Failures without a file would bury the rest, and have a page of their own.
    kind ? "kind = ?" : `(place != '${DERIVED}' or kind != 'failure')`,
    basis && "basis = ?",
    state && MAY_BE[state],
    only && SELECTIONS[only].narrow,
  ];
  const values = [kind ?? [], basis ?? []].flat();
  return selectRecords(store, conditions.filter(Boolean).join(" and "), values);
}

export function memoryView(store: Store, query: MemoryQuery): MemoryView {
  const { basis, state, only, limit } = query;
  const records: ListedRecord[] = [];
  const said = new Set<string>();
  for (const record of candidates(store, query)) {
    if ((basis && record.basis !== basis) || (only && !SELECTIONS[only].holds(record))) continue;
    const standing = standingOf(store, record);
    if (state && standing.state !== state) continue;
    // Many clones can learn the same thing, and a change to one twin is made to all.
    const saying = `${standing.state} ${record.pinned} ${record.twinKey}`;
    if (said.has(saying)) continue;
    said.add(saying);
    if (records.length === limit) return { records, more: true };
    records.push(listed(store, record, standing));
  }
  return { records, more: false };
}

function versionsOf(store: Store, record: StoredRecord): ListedRecord[] {
  const versions = new Map([[record.id, record]]);
  for (const version of versions.values()) {
    if (versions.size >= MOST.versions) break;
    for (const other of [successorOf(store, version), ...loadRecords(store, version.supersedes)]) {
      if (other) versions.set(other.id, other);
    }
  }
  return [...versions.values()]
    .sort((a, b) => (b.created ?? "").localeCompare(a.created ?? ""))
    .map((version) => listed(store, version));
}

function commitsOf({ project }: Store, file: string): RecordView["commits"] {
  const args = ["--literal-pathspecs", "log", `-${MOST.commits}`, "--format=%h%x00%aI%x00%an%x00%s", "--", file];
  const lines = askGit(project.root, args, { timeoutMs: MOST.gitMs })?.split("\n") ?? [];
  return lines.filter(Boolean).map((line) => {
    const [hash = "", at = "", author = "", subject = ""] = line.split("\0");
    return { hash, at, author, subject };
  });
}

function sourceOf(store: Store, { source }: StoredRecord): RecordView["source"] {
  if (!source?.host) return undefined;
  const { host, session: id = "", step } = source;
  // A handoff names its session by key, and other records by the host's id.
  const session = findSession(store, sessionKey({ host, id })) ?? findSession(store, id);
  return { agent: hostTitle(host), session: session?.key, step };
}

export function recordView(store: Store, id: string): RecordView {
  const record = getRecord(store, id);
  return {
    ...listed(store, record),
    text: record.text,
    quotes: record.quotes,
    rule: accountOf(store, record, { hint: false }),
    problem: enforceProblem(record),
    applies: record.applies,
    notes: notesOn(record),
    source: sourceOf(store, record),
    failure: findFailure(store, failureIdOf(record))?.id,
    uses: timesUsed(store, record.id),
    lastUsed: lastUsed(store, record.id),
    versions: versionsOf(store, record),
    commits: record.shared && record.file ? commitsOf(store, record.file) : [],
    actions: actionsOn(store, record),
  };
}
