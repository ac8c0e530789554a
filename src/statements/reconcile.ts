// The one comparison of a statement with what is known: it is new, said again, revised or withdrawn.
import { setLocalKeys } from "../memory/curate.ts";
import { ARCHIVE_FOLDER } from "../memory/places.ts";
import { type MemoryRecord, STATEMENT_KINDS, type StoredRecord } from "../memory/record.ts";
import { indexDerived } from "../memory/record-index.ts";
import { findRecord, getRecord, loadRecords, recordsByKeys } from "../memory/records.ts";
import { fileNameOf, placeFor, saveRecord, writeRecord } from "../memory/save.ts";
import { searchRecords } from "../memory/search/records.ts";
import { isRecordSettled } from "../memory/settled.ts";
import { successorOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import { wordingOf } from "../memory/wording.ts";
import { localFolder } from "../project/project.ts";
import { isQuoteOf } from "./admit.ts";
import { opposes, saysTheSame } from "./compare.ts";
import { type Outcome, type Proposal, refusal } from "./proposal.ts";

const MAX_COMPARED = 12;
const MAX_QUOTES = 30;

function stands(store: Store, record: StoredRecord): boolean {
  return !record.archived && !successorOf(store, record);
}

/** The statements nearest to a text that still hold or are suggested, the nearest first. */
export function recordsNear(store: Store, text: string): StoredRecord[] {
  const near: StoredRecord[] = [];
  for (const record of searchRecords(store, text, STATEMENT_KINDS)) {
    if (stands(store, record) && near.push(record) === MAX_COMPARED) break;
  }
  return near;
}

/** A journal is read again when the index is rebuilt, and an old transcript may be imported at any time. */
function wasOverruledSince(store: Store, draft: MemoryRecord, at: string): boolean {
  let compared = 0;
  for (const record of searchRecords(store, draft.text, STATEMENT_KINDS)) {
    const successor = saysTheSame(record, draft) && successorOf(store, record);
    if (successor && (successor.created ?? "") > at && !saysTheSame(successor, draft)) return true;
    if (++compared === MAX_COMPARED) break;
  }
  return false;
}

function isUsersOwn({ basis, origin }: StoredRecord): boolean {
  return basis === "user" && origin === "here";
}

export function lastSaidAt({ created = "", quotes = [] }: StoredRecord): string {
  return [created, ...quotes.map(({ at }) => at)].sort().at(-1) ?? "";
}

/** The record that another proposer has already made of the same words. */
function madeFromQuote(store: Store, { turn, quote = "", by }: Proposal): StoredRecord | undefined {
  return [...recordsByKeys(store, [`said-in:${turn.session}`])].find(
    ({ quotes = [], source, file }) =>
      file &&
      source?.by !== by &&
      quotes.some(({ at, text }) => at === turn.at && (isQuoteOf(text, quote) || isQuoteOf(quote, text))),
  );
}

/** A second proposer may know a moment or a rule that the first did not. It adds nothing to a person's own wording. */
function keysToAdd(known: StoredRecord, draft: MemoryRecord): Partial<MemoryRecord> {
  if (!known.source?.wording || known.shared || (draft.suggested && !known.suggested)) return {};
  const when = !known.when && draft.when && { when: draft.when };
  if (known.enforce || !draft.enforce) return { ...when };
  const wording = wordingOf({ text: known.text, enforce: draft.enforce });
  return { ...when, enforce: draft.enforce, source: { ...known.source, by: draft.source?.by, wording } };
}

function sayAgain(store: Store, proposal: Proposal, draft: MemoryRecord, known: StoredRecord): Outcome {
  const { turn } = proposal;
  const { quotes = [] } = known;
  const keys = keysToAdd(known, draft);
  const isCounted = !draft.quotes || quotes.some(({ session, at }) => session === turn.session && at === turn.at);
  if (!isCounted) {
    const all = [...quotes, ...(draft.quotes ?? [])].sort((a, b) => a.at.localeCompare(b.at));
    // The first quote stays, since it shows what provoked the rule.
    keys.quotes = all.length > MAX_QUOTES ? all.toSpliced(1, 1) : all;
    // The file may still hold what was derived from an earlier text, which the new quote must not be mistaken for.
    if (!known.source?.wording) Object.assign(keys, { source: known.source, enforce: known.enforce });
  }
  const isSecondSession = !isCounted && quotes.some(({ session }) => session !== turn.session);
  const mayBecomeCurrent = draft.basis === "user" && !proposal.needsReview && !turn.byProgram && !known.extra.review;
  if (known.suggested && mayBecomeCurrent && (proposal.sure || isSecondSession)) keys.suggested = undefined;
  const record = Object.keys(keys).length > 0 ? setLocalKeys(store, known.id, keys) : known;
  return { result: isCounted ? "known" : "again", record };
}

/** A withdrawal is a record too, so that it can be seen and undone. It is born archived, since it orders nothing. */
function saveWithdrawal(store: Store, draft: MemoryRecord): void {
  localFolder(store.project);
  const file = [ARCHIVE_FOLDER, fileNameOf(draft)].join("/");
  writeRecord(store, placeFor(store, "local", "personal"), draft, file);
}

function overrule(store: Store, proposal: Proposal, draft: MemoryRecord, earlier: StoredRecord[]): Outcome {
  const { turn, operation, sure } = proposal;
  const [first] = earlier as [StoredRecord];
  if (draft.basis !== "user" && earlier.some(({ basis }) => basis === "user")) return refusal("outranked");
  if (earlier.some((record) => lastSaidAt(record) > turn.at || isRecordSettled(store, record.id, turn.at))) {
    return refusal("outdated");
  }
  const ids = earlier.map(({ id }) => id);
  // Rewording a private note must not make it one that `share` publishes.
  const scope = proposal.scope ?? (first.scope === "personal" ? "personal" : "project");
  if (turn.byProgram && operation === "withdraw") return refusal("outranked");
  // A misled agent could attach any change to a true quote.
  if (proposal.by === "agent" && earlier.some(({ basis }) => basis === "user")) {
    const waiting = { ...draft, suggested: true, supersedes: ids, extra: { ...draft.extra, review: "needed" } };
    return { result: "added", record: saveRecord(store, waiting, { scope }) };
  }
  const isTentative = earlier.every(({ suggested }) => suggested && draft.suggested);
  if (turn.byProgram || proposal.needsReview || isTentative) {
    return { result: "added", record: saveRecord(store, { ...draft, supersedes: ids }, { scope }) };
  }
  if (!sure) {
    const doubt = { ...draft, suggested: undefined, contradicts: ids };
    return { result: "contradicted", record: saveRecord(store, doubt, { scope: "personal" }) };
  }
  if (operation === "withdraw") {
    saveWithdrawal(store, { ...draft, supersedes: ids });
    return { result: "withdrawn", record: getRecord(store, first.id) };
  }
  const successor = {
    ...draft,
    supersedes: ids,
    pinned: earlier.some((record) => record.pinned && isUsersOwn(record)),
  };
  return { result: "revised", record: saveRecord(store, successor, { scope }) };
}

/** Saves what an admitted proposal adds to the store. `draft` is the record that it would be if it were new. */
export function reconcile(store: Store, proposal: Proposal, draft: MemoryRecord): Outcome {
  const { operation, target: targetId, scope = "project" } = proposal;
  const saved = findRecord(store, draft.id);
  if (saved) return { result: "known", record: saved };
  if (draft.extra.holds) {
    // An order for one piece of work needs no file: it lasts as long as the journal that tells of that work.
    indexDerived(store, draft);
    return { result: "added", record: getRecord(store, draft.id) };
  }
  const named = targetId ? findRecord(store, targetId) : undefined;
  const target = named && STATEMENT_KINDS.includes(named.kind) && stands(store, named) ? named : undefined;
  // What is known of this project does not say it for all projects.
  const quoted = proposal.quote && scope !== "global" ? madeFromQuote(store, proposal) : undefined;
  if (quoted && (!target || operation === "again" || quoted === target))
    return sayAgain(store, proposal, draft, quoted);
  if (target && (operation === "revise" || operation === "withdraw"))
    return overrule(store, proposal, draft, [target, ...loadRecords(store, proposal.otherTargets ?? [])]);
  if (operation === "withdraw") return refusal("no-target");

  if (wasOverruledSince(store, draft, proposal.turn.at)) return refusal("outdated");
  const near = recordsNear(store, draft.text);
  const alike = [
    ...(target && operation === "again" ? [target] : []),
    ...near.filter((one) => saysTheSame(one, draft)),
  ];
  // The user's words make a record of their own beside a teammate's or an agent's, which they have not read.
  const same = alike.find((record) => draft.basis !== "user" || (isUsersOwn(record) && record.file));
  if (same && (scope !== "global" || same.scope === scope)) return sayAgain(store, proposal, draft, same);
  const opposed = near.filter((record) => record.origin === "here" && opposes(record, draft));
  if (opposed.length > 0) return overrule(store, proposal, draft, opposed);
  if (named && lastSaidAt(successorOf(store, named) ?? named) > proposal.turn.at) return refusal("outdated");
  const supersedes = alike.flatMap(({ id, origin, file }) => (origin === "here" && file ? id : []));
  return { result: "added", record: saveRecord(store, { ...draft, supersedes }, { scope }) };
}
