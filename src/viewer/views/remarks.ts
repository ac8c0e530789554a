import { findRecord } from "../../memory/records.ts";
import type { Store } from "../../memory/store.ts";
import { clipMiddle } from "../../project/text.ts";
import { keptId } from "../../statements/remarks/keep.ts";
import type { Remark } from "../../statements/remarks/table.ts";

export interface ListedRemark extends Remark {
  /** What it answered: the agent's question or last words, or for the agent's own words the user's request. */
  answers?: string;
  /** The id of the record that it was kept as. */
  record?: string;
}

export interface RemarksView {
  /** The newest first. */
  remarks: ListedRemark[];
  more: boolean;
}

const MAX_ANSWERED_CHARACTERS = 300;

function answeredBy({ db }: Store, { occasion, session, step, basis }: Remark): string | undefined {
  const sql = "select text, basis from remarks where session = ? and step < ? order by step desc limit 1";
  const before = db.get<Pick<Remark, "text" | "basis">>(sql, session, step);
  const text = occasion || (before && before.basis !== basis ? before.text : undefined);
  // A request comes at the start of a message, and an agent's question at its end.
  return text && clipMiddle(text, MAX_ANSWERED_CHARACTERS);
}

export function remarksView(store: Store, { q = "", limit }: { q?: string; limit: number }): RemarksView {
  const words = q.toLowerCase().split(/\s+/);
  const remarks = store.db
    .all<Remark>("select *, max(at) at from remarks group by id order by max(at) desc")
    .filter(({ id, text }) => words.every((word) => `${id} ${text}`.toLowerCase().includes(word)));
  const listed = remarks.slice(0, limit).map((remark) => {
    return { ...remark, answers: answeredBy(store, remark), record: findRecord(store, keptId(remark.id))?.id };
  });
  return { remarks: listed, more: remarks.length > limit };
}
