import { brokenRecords } from "../../memory/records.ts";
import type { Store } from "../../memory/store.ts";
import { relativeTo } from "../../project/paths.ts";
import { listSome } from "../../project/text.ts";
import type { Line } from "../line.ts";

export function warningBrief(store: Store): Line[] {
  const files = brokenRecords(store).map(({ file }) => relativeTo(store.project.root, file) ?? file);
  if (files.length === 0) return [];
  const text = `Warning: skipped unreadable ${listSome(files, 2)}; \`carryover status\` says why`;
  return [{ section: "warnings", text, basis: "observed", state: "current", priority: 75 }];
}
