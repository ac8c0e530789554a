// What a dream changed, and taking it back.
import type { StoredRecord } from "../../memory/record.ts";
import { syncRecords } from "../../memory/record-sync.ts";
import type { Store } from "../../memory/store.ts";
import { CarryoverError } from "../../project/errors.ts";
import { standingChanges, undoInHistory } from "../history.ts";
import type { DreamChange, MemoryType } from "../operations.ts";

/** A dream's subject in the history. No skill can have this name. */
export const DREAM = "(dream)";

export function memoryTypeOf({ kind, extra }: StoredRecord): MemoryType {
  if (kind === "preference") return "user";
  return kind === "fact" && extra.memory !== "task" ? "environment" : "task";
}

/** How two lists of the records that stand differ. One that came and went within a dream is no change. */
export function changesBetween(before: readonly StoredRecord[], after: readonly StoredRecord[]): DreamChange[] {
  const change = (op: DreamChange["op"], record: StoredRecord): DreamChange => {
    return {
      op,
      id: record.id,
      type: memoryTypeOf(record),
      text: record.text,
      quote: record.quotes?.at(-1)?.text ?? "",
    };
  };
  const earlier = new Map(before.map((record) => [record.id, record]));
  const standing = new Set(after.map(({ id }) => id));
  const gone = new Map([...earlier].filter(([id, { suggested }]) => !suggested && !standing.has(id)));
  const arrived = after.toReversed().flatMap((record): DreamChange | [] => {
    const old = earlier.get(record.id);
    const awaited = record.extra.review ? "a person accepts it" : "it is said again or accepted";
    if (record.suggested)
      return old ? [] : { ...change("hold", record), reason: `Agents are told it once ${awaited}.` };
    if (old && !old.suggested) return [];
    const replaced = record.supersedes.map((id) => gone.get(id)).find(Boolean);
    if (!replaced) return change("add", record);
    gone.delete(replaced.id);
    return { ...change("supersede", record), was: replaced.text };
  });
  return [...arrived, ...[...gone.values()].map((record) => change("retire", record))];
}

/** Takes back the latest dream with its skills: all of it, or none if someone has changed a file since. Returns its time. */
export function undoLatestDream(store: Store): string {
  const standing = standingChanges(store);
  const last = standing.findLast(({ subject }) => subject === DREAM);
  if (!last) throw new CarryoverError("NOT_FOUND", "There is no dream to undo.");
  undoInHistory(store, ...standing.filter(({ id }) => id === last.id || last.includes?.includes(id)));
  syncRecords(store);
  return last.at;
}
