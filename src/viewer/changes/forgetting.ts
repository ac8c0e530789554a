import { describeRevived, forgetById } from "../../lifecycle/forget.ts";
import type { Store } from "../../memory/store.ts";
import { oneLine } from "../../project/text.ts";
import type { Made } from "./undo-stack.ts";

/** Forgets a record, a remark or a constraint. */
export function forgetInPage(store: Store, id: string): Made {
  const forgotten = forgetById(store, id);
  return { label: `Forgot “${oneLine(forgotten.text, 60)}”`, notes: describeRevived(forgotten), forgot: true };
}
