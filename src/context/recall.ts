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
import { searchRecords } from "../memory/search/records.ts";
import { rankForRecall } from "../memory/search/semantic/rank.ts";
import { type Standing, standingOf, successorOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import { DAY_MS, parseDate } from "../project/dates.ts";
import { oneOf } from "../project/errors.ts";
import { projectPath } from "../project/project.ts";
import { accountOf, enforceProblem, type RuleAccount } from "../rules/account.ts";
import { findRemark } from "../statements/remarks/table.ts";
import { quoteBeside } from "./record-candidate.ts";

export const DEFAULT_LIMIT = 10;

export interface RecallOptions {
  /** Plain text. Without it, the newest records come first. */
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

function listRecords(store: Store, kind: Kind | undefined, path: string | undefined): Iterable<StoredRecord> {
  if (!path) return kind ? recordsOfKind(store, kind) : selectRecords(store, "true");
  const below =
    "row in (select row from record_keys where key > 'path:' || ?1 and key < 'path:' || ?1 || char(1114111))";
  return [...recordsAt(store, path), ...selectRecords(store, below, [path === "." ? "" : `${path}/`])];
}

export function recall(store: Store, options: RecallOptions = {}, cwd?: string): RecallResult {
  const { query = "", limit = DEFAULT_LIMIT, all = false } = options;
  const kind = options.kind && oneOf("kind", options.kind, KINDS);
  const path = options.path && projectPath(store.project, options.path, cwd);
  const instant = options.asOf && instantOf(options.asOf);
  const isAbout = (record: StoredRecord, target: string): boolean =>
    record.paths.map((anchor) => presentPath(store, anchor)).some((own) => covers(own, target) || covers(target, own));

  const { rows, warning } = query.trim() ? rankForRecall(store, query) : {};
  const candidates = rows ? searchRecords(store, query, kind && [kind], rows) : listRecords(store, kind, path);
  const result: RecallResult = { results: [], more: false, notCurrent: 0, ...(warning && { warning }) };
  const seen = new Set<string>();
  for (const record of candidates) {
    if ((kind && record.kind !== kind) || (path && !isAbout(record, path))) continue;
    if (instant && (record.created ?? "") > instant) continue;
    const standing = instant ? standingAt(store, record, instant) : standingOf(store, record);
    const twin = `${record.twinKey}:${standing.state}`;
    if (seen.has(twin)) continue;
    seen.add(twin);
    const bindsItsWork = standing.state === "suggested" && record.extra.holds === "work";
    if (!all && !bindsItsWork && standing.state !== "current" && standing.state !== "contradicted") result.notCurrent++;
    else if (result.results.length === limit) return { ...result, more: true };
    else result.results.push(describeRecord(store, record, standing));
  }
  return result;
}
