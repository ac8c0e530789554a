// Some keys of a record are derived from its text. They must not outlive that text: a rule that a person has
// reworded to its opposite may not go on stopping the same command.
import { fingerprint } from "../project/text.ts";
import type { MemoryRecord } from "./record.ts";

const digestOf = (value: unknown): string => fingerprint(JSON.stringify(value ?? null)).slice(0, 6);

/** The value of `source.wording`: a digest of the text, then one of `enforce`. */
export function wordingOf({ text, enforce }: Pick<MemoryRecord, "text" | "enforce">): string {
  return `${digestOf(text)}-${digestOf(enforce && Object.entries(enforce).sort())}`;
}

/** The value of `source.by` once a person has changed the text. */
export const BY_PERSON = "person";

export function isReworded(record: MemoryRecord): boolean {
  return record.source?.wording?.startsWith(digestOf(record.text)) === false;
}

/** The record without what was derived from an earlier text. An `enforce` that the person also changed is theirs. */
export function withDerivedKeys(record: MemoryRecord): MemoryRecord {
  if (!isReworded(record)) return record;
  const { wording = "", ...source } = record.source ?? {};
  const isOldRule = wording.split("-")[1] === wordingOf(record).split("-")[1];
  return {
    ...record,
    source: { ...source, by: BY_PERSON },
    quotes: undefined,
    enforce: isOldRule ? undefined : record.enforce,
  };
}
