import { createHash } from "node:crypto";
import { chunksOf } from "./lines.ts";

/** A UUID, a time in milliseconds, or a long run of letters and digits. */
const DRAWN = /[\da-f]{8}-[\da-f]{4}-|\d{13}|[a-z\d]{16}/i;

/** Whether an id was drawn so as never to recur. `run-1`, `call_0` and `unknown` stand for many things. */
export function isUnique(id: string): boolean {
  return DRAWN.test(id);
}

/** Identifies a file by all that it holds, so that a copy has the same id and no other file does. */
export function contentId(file: string): string {
  const hash = createHash("sha256");
  for (const chunk of chunksOf(file)) hash.update(chunk);
  return hash.digest("hex").slice(0, 16);
}
