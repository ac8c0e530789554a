import { join } from "node:path";
import { forgottenIds } from "../../memory/forgotten.ts";
import { ARCHIVE_FOLDER, localRecordFolder } from "../../memory/places.ts";
import type { MemoryRecord } from "../../memory/record.ts";
import { formatRecord } from "../../memory/record-format.ts";
import { twinKeyOf } from "../../memory/record-index.ts";
import { syncRecords } from "../../memory/record-sync.ts";
import { recordsByKeys } from "../../memory/records.ts";
import { completeRecord } from "../../memory/save.ts";
import type { Store } from "../../memory/store.ts";
import { exactText } from "../../memory/undo.ts";
import type { Writes } from "../history.ts";
import { linkSkills } from "../skills/links.ts";
import { saveTemplateSkills } from "../templates/skills.ts";
import type { Destination } from "./destination.ts";
import { type Item, isInUse } from "./finding.ts";

function recordOf(store: Store, item: Item): MemoryRecord {
  return completeRecord(store, {
    id: item.id,
    kind: item.type === "user" ? "preference" : "fact",
    basis: item.inferred ? "inferred" : "user",
    text: item.text,
    created: item.at,
    source: { session: item.session, step: String(item.step) },
    supersedes: [item.supersedes ?? [], item.absorbs ?? []].flat(),
    extra: { memory: item.type, quote: item.quote },
  });
}

/** Words that became a record when they were said live and end with that record, which a person may have changed. */
function isKeptAlready(store: Store, { id, session, step }: Item): boolean {
  return [...recordsByKeys(store, [`said-in:${session}`])].some(
    (record) =>
      record.id !== id &&
      record.basis === "user" &&
      !record.extra.memory &&
      [record.source, ...(record.quotes ?? [])].some(
        (place) => place?.session === session && place.step === String(step),
      ),
  );
}

/** Each item's file and text. One that has ended stays on file, so that the past can still be asked about. */
function filesOf(store: Store, items: readonly Item[]): Map<string, string> {
  const forgotten = forgottenIds(store);
  const kept = items.filter((item) => isInUse({ ...item, ended: undefined }));
  const replaced = new Set(kept.map((item) => item.supersedes));
  const files = new Map<string, string>();
  for (const item of kept) {
    const record = recordOf(store, item);
    if (forgotten.has(item.id) || forgotten.has(twinKeyOf(record))) continue;
    if (isKeptAlready(store, item)) continue;
    // Whatever quotes the user is personal, so that `share` does not offer it to the team.
    const folder = localRecordFolder(store.project.localDir, item.origin === "user" ? "personal" : "project");
    const shelf = item.ended && !replaced.has(item.id) ? ARCHIVE_FOLDER : "";
    files.set(join(folder, shelf, `${record.kind}s`, `dream-${item.id}.md`), formatRecord(record));
  }
  return files;
}

/** Items become local records, and traps and procedures become skills. */
export function storeDestination(store: Store): Destination {
  return {
    project: store.project,
    now: store.now,
    isIntact: () => true,
    writes(before, after) {
      const [old, next] = [filesOf(store, before.items), filesOf(store, after.items)];
      const files = [...new Set([...old.keys(), ...next.keys()])];
      return files.flatMap((file): Writes => (exactText(file) === old.get(file) ? [[file, next.get(file)]] : []));
    },
    saveSkills: (_before, after) => saveTemplateSkills(store, after.points),
    refresh() {
      syncRecords(store);
      linkSkills(store.project);
    },
  };
}
