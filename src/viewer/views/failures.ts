import type { Failure, FailureEvent } from "../../failures/failure.ts";
import { historyOf, isHeeded } from "../../failures/list.ts";
import { isReworded, recordOf, savedRecordOf } from "../../failures/records.ts";
import { withCurrentFix } from "../../failures/remedy.ts";
import { findFailure, isForgotten, searchedLine } from "../../failures/tables.ts";
import { isProven, isTrap } from "../../failures/traps.ts";
import { describeFix, subjectOf } from "../../failures/wording.ts";
import type { Store } from "../../memory/store.ts";
import { CarryoverError } from "../../project/errors.ts";
import { oneLine } from "../../project/text.ts";
import { readSteps } from "../../work/session-lookup.ts";
import { goalOf } from "./sessions.ts";

export interface FailuresQuery {
  q?: string;
  only?: "open" | "resolved" | "repeated";
  limit: number;
}

export interface ListedFailure
  extends Pick<Failure, "id" | "status" | "flaky" | "occurrences" | "sessions" | "firstAt" | "lastAt"> {
  /** The part of the command that is at fault. */
  subject: string;
  error: string;
  /** A `proven` trap can stop a command. */
  trap?: "proven" | "suspected";
  fix?: string;
  /** Its record was archived or replaced, so agents are not told of it. */
  setAside: boolean;
}

export interface FailuresView {
  failures: ListedFailure[];
  matching: number;
}

export interface FailureView extends ListedFailure {
  folder: string;
  platform?: string;
  /** How it was first seen. */
  first?: { command: string; output: string };
  /** Each time that it came or ended, with the attempt or fix before it, oldest first. */
  history: FailureEvent[];
  /** What each of those sessions was asked to do. */
  goals: Record<string, string | undefined>;
  /** The id of its record. */
  record?: string;
  /** What a person rewrote that record to say. */
  reworded?: string;
}

const SELECTIONS = {
  open: "json ->> 'status' = 'open'",
  resolved: "json ->> 'status' = 'resolved'",
  repeated: "json ->> 'sessions' > 1",
};
const SEARCHED = "lower(json_extract(json, '$.command.text', '$.problem.message', '$.problem.failingTests', '$.fix'))";

function listed(store: Store, seen: Failure): ListedFailure {
  const failure = withCurrentFix(store, seen);
  const { id, status, flaky, occurrences, sessions, firstAt, lastAt, problem, fix } = failure;
  return {
    ...{ id, status, flaky, occurrences, sessions, firstAt, lastAt },
    subject: oneLine(subjectOf(failure), 160),
    error: [...new Set([...problem.failingTests.slice(0, 1), problem.message])].join(": "),
    trap: isProven(failure) ? "proven" : isTrap(failure) ? "suspected" : undefined,
    setAside: !isHeeded(store, failure),
    fix: fix && describeFix(fix.kind === "edit" ? { ...fix, diff: undefined } : fix),
  };
}

export function failuresView(store: Store, { q = "", only, limit }: FailuresQuery): FailuresView {
  // The searched text is JSON, so each word is written as it would stand there.
  const words = (q.match(/\S+/g) ?? []).slice(0, 10).map((word) => JSON.stringify(word).slice(1, -1));
  const hasWords = ["true", ...words.map(() => `instr(${SEARCHED}, lower(?))`)].join(" and ");
  const ranAs = "exists (select 1 from failure_lines where failure = id and instr(line, ?))";
  const where = `${only ? SELECTIONS[only] : "true"} and (${hasWords} or ${ranAs})`;
  const order = only === "repeated" ? "json ->> 'sessions' desc, last_at desc" : "last_at desc";
  const ids = store.db
    .all<{ id: string }>(`select id from failures where ${where} order by ${order}, id`, ...words, searchedLine(q))
    .filter(({ id }) => !isForgotten(store, id));
  const failures = ids.slice(0, limit).flatMap(({ id }) => findFailure(store, id) ?? []);
  return { failures: failures.map((failure) => listed(store, failure)), matching: ids.length };
}

function firstSighting(store: Store, { session, step }: FailureEvent): FailureView["first"] {
  const event = readSteps(store, session)[step - 1]?.event;
  return event?.kind === "command" ? { command: event.command, output: event.output } : undefined;
}

export function failureView(store: Store, id: string): FailureView {
  const failure = findFailure(store, id);
  if (!failure) throw new CarryoverError("NOT_FOUND", `No failure has the id "${id}". It may have been forgotten.`);
  const history = historyOf(store, id);
  const saved = savedRecordOf(store, id);
  return {
    ...listed(store, failure),
    folder: failure.command.folder,
    platform: failure.platform,
    first: history[0] && firstSighting(store, history[0]),
    history,
    goals: Object.fromEntries(
      [...new Set(history.map(({ session }) => session))].map((key) => [key, goalOf(store, key)]),
    ),
    record: recordOf(store, failure)?.id,
    reworded: saved && isReworded(saved) ? saved.text : undefined,
  };
}
