// A person's edits to a record: its text, its moments and rule, and its reach.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { redact } from "../journal/redact.ts";
import { CarryoverError } from "../project/errors.ts";
import { rewriteRecord, setLocalKeys } from "./curate.ts";
import { withPresentHashes } from "./outdated.ts";
import type { MemoryRecord, StoredRecord } from "./record.ts";
import { MAX_RECORD_BYTES, parseRecord, splitFrontMatter, withKeys } from "./record-format.ts";
import { indexFile } from "./record-index.ts";
import { filesOf, getRecord } from "./records.ts";
import { placeFor, publishable, writeRecord } from "./save.ts";
import type { Store } from "./store.ts";
import { putFile } from "./undo.ts";
import { withDerivedKeys, wordingOf } from "./wording.ts";

export function editText(store: Store, record: StoredRecord, text: string): StoredRecord {
  const body = (record.shared ? publishable(store.project, text) : redact(text)).replace(/\r\n?/g, "\n").trim();
  if (!body) throw new CarryoverError("USAGE", "A record needs some text. To remove it, forget it.");
  return rewriteRecord(store, record, (source) => {
    // The header is edited in place, which keeps a person's comments and key order.
    const header = withPresentHashes(store, record, source.trimEnd().slice(0, -splitFrontMatter(source).body.length));
    // The words are now a person's. A failure was observed however it is put.
    const isRestated = body !== record.text && record.kind !== "failure";
    const edited = `${isRestated ? header.replace(/^(basis[ \t]*:[ \t]*)\S+/im, "$1user") : header}${body}\n`;
    if (Buffer.byteLength(edited) > MAX_RECORD_BYTES) {
      throw new CarryoverError("TOO_LARGE", `A record holds at most ${MAX_RECORD_BYTES / 1024} KB. Split it up.`);
    }
    // Throws before a file is written that could not be read back.
    parseRecord(edited, record.id);
    return edited;
  });
}

/** Sets when a record is told and what it enforces. Either is removed when it is not given. */
export function setTerms(
  store: Store,
  record: StoredRecord,
  terms: Pick<MemoryRecord, "when" | "enforce">,
): StoredRecord {
  const { enforce } = terms;
  const when = terms.when?.length ? terms.when : undefined;
  if (isDeepStrictEqual(enforce, record.enforce) && !("enforce" in record.extra))
    return rewriteRecord(store, record, (file) => withKeys(file, { when }));
  if (!enforce && withDerivedKeys({ ...record, enforce }).enforce) {
    throw new CarryoverError("REFUSED", "This rule follows from the record's text. To drop it, reword the text.");
  }
  // A plain order's rule needs no proof, but one that was typed here does.
  const by = record.source?.by === "plain-order" ? undefined : record.source?.by;
  rewriteRecord(store, record, (file) => {
    const wording = wordingOf({ text: splitFrontMatter(file).body, enforce });
    return withKeys(file, { when, enforce, source: { ...record.source, by, wording } });
  });
  // The file may still hold the quotes of an earlier text, which the new digest must not bring back.
  return record.quotes ? getRecord(store, record.id) : setLocalKeys(store, record.id, { quotes: undefined });
}

/** Moves a record that only this clone has to the user's own folder, from which it holds in all their projects. */
export function makeGlobal(store: Store, record: StoredRecord): StoredRecord {
  const copies = filesOf(store, record.id).filter(({ place }) => place.scope !== "global");
  writeRecord(store, placeFor(store, "local", "global"), record);
  for (const { place, file } of copies) {
    putFile(store.project, join(place.folder, file), undefined);
    indexFile(store, place, file);
  }
  return getRecord(store, record.id);
}
