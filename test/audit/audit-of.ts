import { type AuditOptions, audit } from "../../src/lifecycle/audit.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import type { Scratch } from "../support/scratch.ts";

export function auditOf(repo: Scratch, options?: AuditOptions) {
  return withStore(repo.root, (store) => audit(store, options));
}

/** Each finding as "file:line rule". */
export async function findingsOf(repo: Scratch): Promise<string[]> {
  return (await auditOf(repo)).findings.map(({ file, line, rule }) => `${file}:${line} ${rule}`);
}
