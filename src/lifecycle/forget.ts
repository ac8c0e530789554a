import { type Forgotten, forget } from "../memory/curate.ts";
import type { Store } from "../memory/store.ts";
import { forgetRemark } from "../work/remarks/table.ts";

/** Forgets whatever an agent was told under this id: a record, or one of the user's earlier remarks. */
export function forgetById(store: Store, id: string): Forgotten {
  return forgetRemark(store, id) ? { id, files: [] } : forget(store, id);
}
