import { DEFAULT_LIMIT, instantOf, type RecallOptions, type RecallResult, recall } from "../context/recall.ts";
import { remarksForQuery } from "../context/sources/remarks.ts";
import type { Store } from "../memory/store.ts";
import { sharedCount, stemsOf } from "../text/likeness.ts";

/** Finds whatever an agent may be told. Remarks have no kind and no path, so either filter leaves them out. */
export function recallWithRemarks(store: Store, options: RecallOptions = {}, cwd?: string): RecallResult {
  const found = recall(store, options, cwd);
  const { query, kind, path, asOf, limit = DEFAULT_LIMIT } = options;
  if (!query || kind || path) return found;
  const remarks = remarksForQuery(store, query, limit + 1, asOf && instantOf(asOf));
  if (remarks.length === 0) return found;
  const shared = (text = ""): number => sharedCount(stemsOf(text), stemsOf(query));
  const remarksFirst = found.results.length > 0 && shared(remarks[0]) > shared(found.results[0]?.text);
  const more = found.more || remarks.length > limit;
  return { ...found, remarks: remarks.slice(0, limit), more, ...(remarksFirst && { remarksFirst }) };
}
