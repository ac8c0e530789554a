// Some keys of a record are derived from its text. They must not outlive that text: a rule that a person has
// reworded to its opposite may not go on stopping the same command.
import { fingerprint } from "../project/text.ts";
import type { CommandRule } from "./enforce.ts";
import { type Anchor, type MemoryRecord, STATEMENT_KINDS } from "./record.ts";
import { choiceText, toolChoicesIn } from "./tool-choice.ts";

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

/** An `enforce` that the person also changed is theirs. A plain order's paths were those that its text named. */
function withoutOldKeys(record: MemoryRecord): MemoryRecord {
  const { wording = "", by, ...source } = record.source ?? {};
  const isOldRule = wording.split("-")[1] === wordingOf(record).split("-")[1];
  const isNamed = ({ path }: Anchor): boolean => record.text.includes(path.replace(/^\*\*\//, ""));
  const paths = by === "plain-order" && record.kind === "constraint" ? record.paths.filter(isNamed) : record.paths;
  return {
    ...record,
    source: { ...source, by: BY_PERSON },
    paths,
    quotes: undefined,
    enforce: isOldRule ? undefined : record.enforce,
  };
}

/** The first release kept a choice of tool as `use` and `not`, which count only while the text still says so. */
function choiceOf({ text, extra }: MemoryRecord): CommandRule | undefined {
  const kept = { command: String(extra.not), instead: String(extra.use) };
  return text === choiceText(kept) ? kept : toolChoicesIn(text.split(/(?<=[.!])\s(?!use )|\n/i, 1)[0] ?? "")[0];
}

/** The record with the keys that follow from its present text, and none that followed from an earlier one. */
export function withDerivedKeys(saved: MemoryRecord): MemoryRecord {
  const record = isReworded(saved) ? withoutOldKeys(saved) : saved;
  const isOpen = !record.enforce && !("enforce" in record.extra) && STATEMENT_KINDS.includes(record.kind);
  const enforce = isOpen && choiceOf(record);
  return enforce ? { ...record, enforce, source: { ...record.source, by: "plain-order" } } : record;
}
