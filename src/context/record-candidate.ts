import { presentPath } from "../memory/anchors.ts";
import type { Kind, StoredRecord } from "../memory/record.ts";
import type { Standing } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import { listSome, oneLine } from "../project/text.ts";
import { actsOutside } from "../statements/outward.ts";
import { plainWords } from "../text/terms.ts";
import { isForOneWork } from "../work/constraints.ts";
import { unmergedBranchOf } from "../work/decided-elsewhere.ts";
import type { Candidate } from "./candidate.ts";
import type { CandidateKind } from "./kinds.ts";
import { timesUsed } from "./told.ts";

const CANDIDATE_KIND: Partial<Record<Kind, CandidateKind>> = {
  constraint: "constraint",
  preference: "preference",
  decision: "decision",
  fact: "fact",
  recipe: "recipe",
};

const ONLY_OFFER = "not leave to push, post or release: offer that, and wait";

/** All that a candidate takes from the record behind it: how it is known, where it came from and what is wrong with it. */
export function provenance(record: StoredRecord, { state, reason }: Standing): Omit<Candidate, "kind" | "body"> {
  const { id, basis, pinned, created, origin } = record;
  const from = origin === "here" ? [] : [origin.replace(":", " ")];
  const doubt = state === "current" || isForOneWork(record) ? [] : [reason ? `${state}: ${reason}` : state];
  return {
    id,
    basis,
    state,
    pinned,
    at: created,
    borrowed: origin.startsWith("library:"),
    fromTeam: origin === "team",
    tags: [...from, ...doubt],
  };
}

/** A misled agent could attach any text to a true quote, so the two are never told apart. */
export function quoteBeside({ source, quotes, text }: StoredRecord): string | undefined {
  const words = source?.by === "agent" ? quotes?.[0]?.text : undefined;
  return words && plainWords(words) !== plainWords(text) ? oneLine(words, 300) : undefined;
}

export function timesSaid({ quotes }: StoredRecord): number {
  return new Set(quotes?.map(({ session }) => session)).size;
}

/** All that the ranking asks of a record. */
export function rankingOf(store: Store, record: StoredRecord, standing: Standing): Omit<Candidate, "body"> {
  const helped = timesUsed(store, record.id) + Math.max(0, timesSaid(record) - 1);
  // Tasks, handoffs and observed failures tell what happened, which is worth less than what someone meant to keep.
  const isHistory = record.kind !== "failure" || record.basis === "observed";
  const other = isHistory && !record.pinned ? "history" : "note";
  return { ...provenance(record, standing), kind: CANDIDATE_KIND[record.kind] ?? other, results: { helped } };
}

export function recordCandidate(store: Store, record: StoredRecord, standing: Standing, match?: number): Candidate {
  const text = oneLine(record.text, 320);
  const unnamed = record.paths.map((anchor) => presentPath(store, anchor)).filter((path) => !text.includes(path));
  const where = unnamed.length > 0 ? ` (${listSome(unnamed, 2)})` : "";
  const rest = text.endsWith("…") ? ` (carryover show ${record.id})` : "";
  const times = timesSaid(record);
  const isHabit = record.kind === "preference" && (times > 0 || record.when !== undefined);
  const known = rankingOf(store, record, standing);
  const quote = quoteBeside(record);
  const branch = unmergedBranchOf(store, record);
  return {
    ...known,
    tags: [
      ...(times > 1 ? [`said ${times} times`] : []),
      ...(record.kind === "preference" && actsOutside(text) ? [ONLY_OFFER] : []),
      ...(known.tags ?? []),
      ...(branch ? [`from branch ${branch}, not merged here`] : []),
    ],
    label: isHabit ? "How they work" : record.kind.replace(/^./, (letter) => letter.toUpperCase()),
    body: `${text}${where}${rest}${quote ? ` (their words: "${quote}")` : ""}`,
    match,
  };
}
