import { type FailureFacts, failureFacts } from "../failures/facts.ts";
import { covers, presentPath, recordsAt } from "../memory/anchors.ts";
import type { Enforce } from "../memory/enforce.ts";
import {
  type Basis,
  KINDS,
  type Kind,
  type Moment,
  type Quote,
  type Scope,
  type State,
  type StoredRecord,
} from "../memory/record.ts";
import { findRecord, getRecord, recordsOfKind, selectRecords } from "../memory/records.ts";
import { matchRecords } from "../memory/search/records.ts";
import { rankForRecall } from "../memory/search/semantic/rank.ts";
import { type Standing, standingOf, successorOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import { DAY_MS, parseDate } from "../project/dates.ts";
import { oneOf } from "../project/errors.ts";
import { projectPath } from "../project/project.ts";
import { accountOf, enforceProblem, type RuleAccount } from "../rules/account.ts";
import { findRemark } from "../statements/remarks/table.ts";
import type { Candidate } from "./candidate.ts";
import { rank } from "./rank.ts";
import { quoteBeside, rankingOf } from "./record-candidate.ts";

export const DEFAULT_LIMIT = 10;

const AS_ANSWER = { kind: "note", pinned: false } as const;

export interface RecallOptions {
  /** Plain text. Without it, rules come first, and the newest of each kind. */
  query?: string;
  kind?: Kind;
  /** Only records about this file or folder. */
  path?: string;
  /** What held on this date. */
  asOf?: string;
  /** Default: 10. */
  limit?: number;
  /** Add what is stale, superseded or archived. */
  all?: boolean;
}

/** A failure also has `status`, `occurrences` and `fix`. */
export interface Recalled extends Partial<FailureFacts> {
  id: string;
  /** Only `show` gives a remark. */
  kind: Kind | "remark";
  text: string;
  basis: Basis;
  state: State;
  /** Why it is not current. */
  reason?: string;
  scope: Scope;
  /** `here`, `team`, or `library:NAME`. */
  origin: string;
  pinned: boolean;
  created?: string;
  paths: string[];
  /** Absent for what is only derived from journals. */
  file?: string;
  when?: Moment[];
  enforce?: Enforce;
  /** The user's words, when it was an agent that drew the text from them. */
  quote?: string;
  /** Only from `show`: the user's words, the rule's proof and results, and what is wrong with a malformed rule. */
  quotes?: Quote[];
  rule?: RuleAccount;
  problem?: string;
}

export interface RecallResult {
  results: Recalled[];
  /** What earlier sessions said or found out in the query's words, quoted with its date, basis and id. */
  remarks?: string[];
  /** The best remark fits the query better than the best record. */
  remarksFirst?: boolean;
  /** Whether a higher limit would give more. */
  more: boolean;
  /** Matches that were passed over because they are no longer current. */
  notCurrent: number;
  /** Why the search model that the user chose had no part, or only some. */
  warning?: string;
}

export function describeRecord(store: Store, record: StoredRecord, standing = standingOf(store, record)): Recalled {
  const { id, kind, text, basis, scope, origin, pinned, created, file, when, enforce } = record;
  const paths = record.paths.map((anchor) => presentPath(store, anchor));
  const { lapse, ...facts }: Partial<FailureFacts> = kind === "failure" ? failureFacts(store, record) : {};
  const { state, reason }: Standing =
    lapse && standing.state === "current" ? { state: "stale", reason: lapse } : standing;
  const quote = quoteBeside(record);
  return {
    id,
    kind,
    text,
    basis,
    state,
    reason,
    ...facts,
    scope,
    origin,
    pinned,
    created,
    paths,
    file,
    when,
    enforce,
    quote,
  };
}

export function show(store: Store, id: string): Recalled {
  const remark = findRecord(store, id) ? undefined : findRemark(store, id);
  if (remark) {
    const { text, basis, at: created } = remark;
    const place = { scope: "personal", origin: "here", pinned: false } as const;
    return { id: remark.id, kind: "remark", text, basis, state: "current", ...place, created, paths: [] };
  }
  const record = getRecord(store, id);
  return {
    ...describeRecord(store, record),
    quotes: record.quotes,
    rule: accountOf(store, record),
    problem: enforceProblem(record),
  };
}

/** A day counts to its end, so that what was written on it held "as of" it. */
export function instantOf(date: string): string {
  const instant = parseDate(date);
  return date.includes(":") ? instant : new Date(Date.parse(instant) + DAY_MS - 1).toISOString();
}

/** Files have no history here, so staleness cannot be known for a past date. */
function standingAt(store: Store, record: StoredRecord, instant: string): Standing {
  const successor = successorOf(store, record, instant);
  return successor ? { state: "superseded", reason: `${successor.id} replaced it` } : { state: "current" };
}

/** A record, and from 0 to 1 how well it fits the query. */
interface Found {
  record: StoredRecord;
  match?: number;
}

/** Each list is in its own best order. Kinds are listed apart, so that a run of new failures hides no older rule. */
function* listsOf(store: Store, kind: Kind | undefined, path: string | undefined): Generator<Iterable<StoredRecord>> {
  const below =
    "row in (select row from record_keys where key > 'path:' || ?1 and key < 'path:' || ?1 || char(1114111))";
  if (path) yield* [recordsAt(store, path), selectRecords(store, below, [path === "." ? "" : `${path}/`])];
  else yield* [selectRecords(store, "pinned"), ...(kind ? [kind] : KINDS).map((one) => recordsOfKind(store, one))];
}

function* unmatched(records: Iterable<StoredRecord>): Generator<Found> {
  for (const record of records) yield { record };
}

export function recall(store: Store, options: RecallOptions = {}, cwd?: string): RecallResult {
  const { query = "", limit = DEFAULT_LIMIT, all = false } = options;
  const kind = options.kind && oneOf("kind", options.kind, KINDS);
  const path = options.path && projectPath(store.project, options.path, cwd);
  const instant = options.asOf && instantOf(options.asOf);
  const isAbout = (record: StoredRecord, target: string): boolean =>
    record.paths.map((anchor) => presentPath(store, anchor)).some((own) => covers(own, target) || covers(target, own));

  const { rows, warning } = query.trim() ? rankForRecall(store, query) : {};
  const lists: Iterable<Found>[] = rows
    ? [matchRecords(store, query, kind && [kind], rows)]
    : [...listsOf(store, kind, path)].map(unmatched);
  const candidates: (Candidate & { record: StoredRecord; standing: Standing })[] = [];
  const seen = new Set<string>();
  let notCurrent = 0;
  for (const list of lists) {
    const enough = candidates.length + Math.max(limit, DEFAULT_LIMIT) + 1;
    for (const { record, match } of list) {
      if ((kind && record.kind !== kind) || (path && !isAbout(record, path))) continue;
      if (instant && (record.created ?? "") > instant) continue;
      const standing = instant ? standingAt(store, record, instant) : standingOf(store, record);
      const twin = `${record.twinKey}:${standing.state}`;
      if (seen.has(twin)) continue;
      seen.add(twin);
      const bindsItsWork = standing.state === "suggested" && record.extra.holds === "work";
      const isCurrent = bindsItsWork || standing.state === "current" || standing.state === "contradicted";
      // A pin or a kind earns a record its place in a list, but does not make it the answer to a query.
      const ranking = { ...rankingOf(store, record, standing), body: "", match, ...(rows && AS_ANSWER) };
      if (!all && !isCurrent) notCurrent++;
      else if (candidates.push({ ...ranking, record, standing }) === enough) break;
    }
  }
  const best = rank(candidates).slice(0, limit);
  const results = best.map(({ record, standing }) => describeRecord(store, record, standing));
  return { results, more: candidates.length > limit, notCurrent, ...(warning && { warning }) };
}
