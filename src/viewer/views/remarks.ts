import type { Store } from "../../memory/store.ts";
import type { Remark } from "../../work/remarks/table.ts";

export interface RemarksView {
  /** The newest first. */
  remarks: Remark[];
  more: boolean;
}

const SELECT = "select id, session, at, basis, text, occasion from remarks";

export function findRemark(store: Store, id: string): Remark | undefined {
  return store.db.get<Remark>(`${SELECT} where id = ?`, id);
}

export function remarksView(store: Store, { q = "", limit }: { q?: string; limit: number }): RemarksView {
  const words = q.toLowerCase().split(/\s+/);
  const remarks = store.db
    .all<Remark>(`${SELECT} order by at desc`)
    .filter(({ id, text }) => words.every((word) => `${id} ${text}`.toLowerCase().includes(word)));
  return { remarks: remarks.slice(0, limit), more: remarks.length > limit };
}
