import * as z from "zod";
import type { Store } from "../../memory/store.ts";
import { decide, findPending } from "../../review/review.ts";
import type { Made } from "./undo-stack.ts";

export const REVIEW_CHANGE = z.discriminatedUnion("action", [
  z.object({ action: z.enum(["keep", "share", "global", "reject"]) }),
  z.object({ action: z.literal("edit"), text: z.string() }),
]);

export function decideInPage(store: Store, id: string, change: z.infer<typeof REVIEW_CHANGE>): Made {
  const decision =
    change.action === "edit" ? { choice: "reword" as const, text: change.text } : { choice: change.action };
  return { label: decide(store, findPending(store, id), decision).message };
}
