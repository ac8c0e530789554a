import { existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { lastUsed } from "../context/told.ts";
import { lapseOfRecord } from "../failures/records.ts";
import { JOURNAL_FOLDER, journalFile, listJournals } from "../journal/journal.ts";
import { setArchived } from "../memory/archive.ts";
import { BASES, type StoredRecord } from "../memory/record.ts";
import { selectRecords } from "../memory/records.ts";
import { type Standing, standingOf, successorOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import { DAY_MS } from "../project/dates.ts";
import { CarryoverError } from "../project/errors.ts";
import { readText, writeText } from "../project/files.ts";
import { oneLine } from "../project/text.ts";
import { isOpen, taskOf } from "../work/tasks.ts";
import { rebuildIndex } from "./open.ts";

export interface PruneProposal {
  /** A record's id, or a session's name. */
  id: string;
  action: "archive" | "expire-journal";
  reason: string;
  text?: string;
}

export interface PruneResult {
  proposals: PruneProposal[];
  applied: boolean;
}

/** Days without use after which a record is proposed. */
const IDLE_DAYS = { stale: 30, work: 30, unconfirmed: 180 };

/** Holds the list of the last prune, and the journals that it took, until the next one. */
const undoFolder = (store: Store): string => join(store.project.localDir, "pruned");

function daysSince(store: Store, time: number): number {
  return Math.floor((store.now().getTime() - time) / DAY_MS);
}

/** Whether everyone who sees a record also sees the other, so that archiving it takes nothing from them. */
function standsIn(other: StoredRecord | undefined, record: StoredRecord): boolean {
  if (record.scope === "global") return other?.scope === "global";
  return other !== undefined && (other.shared || !record.shared);
}

function reasonToArchive(
  store: Store,
  record: StoredRecord,
  { state, reason, fileDeleted }: Standing,
): string | undefined {
  if (record.kind === "task" && isOpen(taskOf(record))) return undefined;
  if (state === "superseded") return standsIn(successorOf(store, record), record) ? `superseded: ${reason}` : undefined;
  // One project cannot tell what the others use.
  if (record.scope === "global") return undefined;
  if (fileDeleted) return `stale: ${reason}`;
  const lapse = lapseOfRecord(store, record);
  if (lapse && !lapse.isLocal) return `its advice has lapsed: ${lapse.reason}`;
  const lastSign = lastUsed(store, record.id) ?? record.created;
  const idle = lastSign ? daysSince(store, Date.parse(lastSign)) : 0;
  if (state === "stale" && idle >= IDLE_DAYS.stale) return `stale (${reason}) and unused for ${idle} days`;
  if (["handoff", "task"].includes(record.kind) && idle >= IDLE_DAYS.work)
    return `a ${record.kind} from ${idle} days ago`;
  // Rules and decisions do their work from the brief, without ever matching a prompt.
  const isUnconfirmed = ["fact", "recipe"].includes(record.kind) && ["claimed", "inferred"].includes(record.basis);
  return isUnconfirmed && idle >= IDLE_DAYS.unconfirmed
    ? `only ${record.basis}, and unused for ${idle} days`
    : undefined;
}

/** Every record that is neither a library's nor archived, with its standing. */
export function surveyRecords(store: Store): { record: StoredRecord; standing: Standing }[] {
  return [...selectRecords(store, "place not like 'library:%'")]
    .filter((record) => !record.archived)
    .map((record) => ({ record, standing: standingOf(store, record) }));
}

export function proposePrunes(store: Store, survey = surveyRecords(store)): PruneProposal[] {
  // What has no file goes with its journal.
  const archivable = survey.filter(({ record }) => record.file);
  // Every clone keeps the same twin, so that two prunes never archive both.
  const bestFirst = archivable.toSorted(
    ({ record: a }, { record: b }) =>
      Number(b.pinned) - Number(a.pinned) ||
      Number(b.shared) - Number(a.shared) ||
      BASES.indexOf(a.basis) - BASES.indexOf(b.basis) ||
      a.id.localeCompare(b.id),
  );
  const keptTwins = new Map<string, StoredRecord[]>();
  const records = bestFirst.flatMap(({ record, standing }): PruneProposal[] => {
    const kept = keptTwins.get(record.twinKey) ?? [];
    const twin = record.kind === "task" ? undefined : kept.find((other) => standsIn(other, record));
    const reason = reasonToArchive(store, record, standing) ?? (twin && `says the same as ${twin.id}`);
    if (reason && !record.pinned)
      return [{ id: record.id, action: "archive", reason, text: oneLine(record.text, 100) }];
    if (!twin) keptTwins.set(record.twinKey, [...kept, record]);
    return [];
  });

  const { localDir } = store.project;
  // The default must not stand in for a mistyped wish to keep journals.
  const journalDays = store.configProblems?.length ? 0 : store.config.journalDays;
  const journals = listJournals(localDir).flatMap((id): PruneProposal[] => {
    const age = daysSince(store, statSync(journalFile(localDir, id)).mtimeMs);
    const reason = `last written ${age} days ago, and journalDays is ${journalDays}`;
    return journalDays > 0 && age >= journalDays ? [{ id, action: "expire-journal", reason }] : [];
  });
  return [...records, ...journals];
}

function move(store: Store, proposals: PruneProposal[], away: boolean): void {
  const [from, to] = away ? [store.project.localDir, undoFolder(store)] : [undoFolder(store), store.project.localDir];
  mkdirSync(join(to, JOURNAL_FOLDER), { recursive: true });
  for (const { id, action } of proposals) {
    if (action === "archive") setArchived(store, id, away);
    // A session that was resumed since has a new journal, which must not be overwritten.
    else if (existsSync(journalFile(from, id)) && !existsSync(journalFile(to, id)))
      renameSync(journalFile(from, id), journalFile(to, id));
  }
  if (proposals.some(({ action }) => action === "expire-journal")) rebuildIndex(store);
}

/** Proposes what to set aside, and with `apply` does it. Records are moved to an archive, never deleted. */
export function prune(store: Store, { apply = false } = {}): PruneResult {
  const proposals = proposePrunes(store);
  if (apply && proposals.length > 0) {
    rmSync(undoFolder(store), { recursive: true, force: true });
    // The list first, so that a prune that is interrupted can still be undone.
    writeText(join(undoFolder(store), "list.json"), JSON.stringify(proposals));
    move(store, proposals, true);
  }
  return { proposals, applied: apply };
}

/** Reverses the last applied prune, and returns what came back. */
export function undoPrune(store: Store): PruneResult {
  const list = join(undoFolder(store), "list.json");
  const text = readText(list);
  if (!text)
    throw new CarryoverError("NOT_FOUND", "There is no prune to undo. Older ones are in the archive/ folders.");
  const proposals: PruneProposal[] = JSON.parse(text);
  move(store, proposals, false);
  rmSync(list);
  return { proposals, applied: false };
}
