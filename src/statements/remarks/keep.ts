import { findRecord } from "../../memory/records.ts";
import { saveRecord } from "../../memory/save.ts";
import type { Store } from "../../memory/store.ts";
import { fingerprint } from "../../project/text.ts";
import { findRemark } from "./table.ts";

/** The id of the record that a remark becomes. */
export function keptId(remarkId: string): string {
  return fingerprint(remarkId).slice(0, 10);
}

/** The id of the record that an id stands for. A remark is made a record first, as `pin` and `share` need. */
export function keepRemark(store: Store, id: string): string {
  const remark = findRecord(store, id) ? undefined : findRemark(store, id);
  if (!remark) return id;
  const { basis, session, step, at, occasion } = remark;
  const kept = {
    id: keptId(remark.id),
    text: occasion ? `${remark.text}\n\nIn answer to: ${occasion}` : remark.text,
    source: { session, step: String(step) },
  };
  return (
    findRecord(store, kept.id) ??
    saveRecord(store, { ...kept, kind: "fact", basis, created: at }, { scope: "personal" })
  ).id;
}
