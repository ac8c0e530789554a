import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { redactionNotice } from "../../journal/redact.ts";
import { describeRevived, forgetById } from "../../lifecycle/forget.ts";
import { setArchived } from "../../memory/archive.ts";
import { pin, rewriteRecord, share } from "../../memory/curate.ts";
import { editText, setTerms } from "../../memory/edit.ts";
import { parseEnforce } from "../../memory/enforce.ts";
import { outdatedAnchors, withPresentHashes } from "../../memory/outdated.ts";
import { MOMENTS, type Moment, STATEMENT_KINDS, type StoredRecord } from "../../memory/record.ts";
import { filesOf, getRecord, loadRecords, twinIds } from "../../memory/records.ts";
import { successorOf } from "../../memory/state.ts";
import type { Store } from "../../memory/store.ts";
import { CarryoverError } from "../../project/errors.ts";
import { oneLine } from "../../project/text.ts";
import { acceptAsRule, decideOnRecord, isSuggestion } from "../../review/records.ts";
import { awaitsAcceptance } from "../../rules/account.ts";
import { whyOnlyAdvises } from "../../rules/power.ts";
import { isRule } from "../../rules/rule.ts";
import { keepRemark } from "../../statements/remarks/keep.ts";
import { type Made, requireUnchanged } from "./undo-stack.ts";

export const RECORD_CHANGE = z.discriminatedUnion("action", [
  z.object({ action: z.enum(["accept", "pin", "unpin", "confirm", "share", "archive", "restore", "forget"]) }),
  z.object({ action: z.literal("edit"), text: z.string(), was: z.string() }),
  z.object({ action: z.literal("terms"), when: z.array(z.enum(MOMENTS)), enforce: z.unknown().optional() }),
]);
export type RecordChange = z.infer<typeof RECORD_CHANGE>;
export type RecordAction = RecordChange["action"];

const DONE: Record<Exclude<RecordAction, "forget">, string> = {
  accept: "Accepted",
  terms: "Set the moments and rule of",
  confirm: "Confirmed",
  edit: "Edited",
  pin: "Pinned",
  unpin: "Unpinned",
  share: "Shared",
  archive: "Archived",
  restore: "Restored",
};

function awaitsReview(store: Store, record: StoredRecord): boolean {
  return isSuggestion(store, record) || (isRule(record) && awaitsAcceptance(whyOnlyAdvises(store, record)));
}

/** What can be done to a record. One that comes from the journals or a library has no file of ours to change. */
export function actionsOn(store: Store, record: StoredRecord): RecordAction[] {
  const hasFile = filesOf(store, record.id).length > 0;
  const offered: Record<RecordAction, boolean> = {
    accept: awaitsReview(store, record),
    terms: hasFile && !record.archived && STATEMENT_KINDS.includes(record.kind),
    confirm: hasFile && !record.archived && outdatedAnchors(store, record).length > 0,
    edit: hasFile || record.kind === "failure",
    pin: !record.pinned && !record.archived && !successorOf(store, record),
    unpin: record.pinned,
    share: !record.shared && !record.archived,
    archive: hasFile && !record.archived,
    restore: hasFile && record.archived,
    forget: true,
  };
  return (Object.keys(offered) as RecordAction[]).filter((action) => offered[action]);
}

function confirm(store: Store, record: StoredRecord): void {
  rewriteRecord(store, record, (source) => withPresentHashes(store, record, source));
}

/** A rule that the person has typed is one that they accept. */
function changeTerms(store: Store, record: StoredRecord, terms: { when: Moment[]; enforce?: unknown }): void {
  const enforce = terms.enforce === undefined ? undefined : parseEnforce(terms.enforce);
  const changed = setTerms(store, record, { when: terms.when, enforce });
  if (!isDeepStrictEqual(enforce, record.enforce)) acceptAsRule(store, changed);
}

/** A twin that was left as it is would go on telling agents what the user has just corrected. */
function withTwins(store: Store, record: StoredRecord): StoredRecord[] {
  const twins = [...loadRecords(store, twinIds(store, record))].filter(
    ({ id, archived }) => id !== record.id && archived === record.archived && filesOf(store, id).length > 0,
  );
  return [record, ...twins];
}

function apply(store: Store, record: StoredRecord, change: RecordChange): void {
  const { action } = change;
  if (action === "edit") requireUnchanged(record.text, change.was);
  const concernsTwins = action !== "pin" && action !== "share" && action !== "accept";
  for (const one of concernsTwins ? withTwins(store, record) : [record]) {
    if (action === "edit") editText(store, one, change.text);
    else if (action === "accept") decideOnRecord(store, one, { choice: "keep" });
    else if (action === "terms") changeTerms(store, one, change);
    else if (action === "confirm") confirm(store, one);
    else if (action === "pin" || action === "unpin") pin(store, one.id, action === "pin");
    else if (action === "archive" || action === "restore") setArchived(store, one.id, action === "archive");
    else share(store, [one.id]);
  }
}

/** Forgets a record or a remark. */
export function forgetInPage(store: Store, id: string): Made {
  const forgotten = forgetById(store, id);
  return { label: `Forgot “${oneLine(forgotten.text, 60)}”`, notes: describeRevived(forgotten), forgot: true };
}

/** Makes a remark a personal record. */
export function keepInPage(store: Store, id: string): Made {
  return { label: `Kept “${oneLine(getRecord(store, keepRemark(store, id)).text, 60)}” as a record` };
}

export function changeRecord(store: Store, id: string, change: RecordChange): Made {
  if (change.action === "forget") return forgetInPage(store, id);
  const record = getRecord(store, id);
  if (!actionsOn(store, record).includes(change.action)) {
    throw new CarryoverError("REFUSED", `"${change.action}" does not apply to this record as it is now.`);
  }
  apply(store, record, change);
  const notice = change.action === "edit" && redactionNotice(change.text);
  return { label: `${DONE[change.action]} “${oneLine(record.text, 60)}”${notice ? `. ${notice}` : ""}` };
}
