import type { Store } from "../../memory/store.ts";
import type { Remark } from "../../statements/remarks/table.ts";

export interface RemarksView {
  /** The newest first. */
  remarks: Remark[];
  more: boolean;
}

export function remarksView(store: Store, { q = "", limit }: { q?: string; limit: number }): RemarksView {
  const words = q.toLowerCase().split(/\s+/);
  const remarks = store.db
    .all<Remark>("select *, max(at) at from remarks group by id order by max(at) desc")
    .filter(({ id, text }) => words.every((word) => `${id} ${text}`.toLowerCase().includes(word)));
  return { remarks: remarks.slice(0, limit), more: remarks.length > limit };
}
