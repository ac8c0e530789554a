import { join } from "node:path";
import { forgottenIds } from "../../memory/forgotten.ts";
import { localRecordFolder } from "../../memory/places.ts";
import type { MemoryRecord } from "../../memory/record.ts";
import { formatRecord } from "../../memory/record-format.ts";
import { syncRecords, twinKeyOf } from "../../memory/record-index.ts";
import { completeRecord } from "../../memory/save.ts";
import type { Store } from "../../memory/store.ts";
import { exactText, type Writes } from "../history.ts";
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
    supersedes: item.supersedes ? [item.supersedes] : [],
    extra: { memory: item.type, quote: item.quote },
  });
}

/** Each item's file and text. One that was superseded stays on file, so that the past can still be asked about. */
function filesOf(store: Store, items: readonly Item[]): Map<string, string> {
  const forgotten = forgottenIds(store);
  const replaced = new Set(items.filter(isInUse).map((item) => item.supersedes));
  const files = new Map<string, string>();
  for (const item of items.filter((item) => isInUse(replaced.has(item.id) ? { ...item, ended: undefined } : item))) {
    const record = recordOf(store, item);
    if (forgotten.has(item.id) || forgotten.has(twinKeyOf(record))) continue;
    // Whatever quotes the user is personal, so that `share` does not offer it to the team.
    const folder = localRecordFolder(store.project.localDir, item.origin === "user" ? "personal" : "project");
    files.set(join(folder, `${record.kind}s`, `dream-${item.id}.md`), formatRecord(record));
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
