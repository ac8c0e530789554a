import { join } from "node:path";
import type { Store } from "../memory/store.ts";
import { appendLines } from "../memory/undo.ts";
import { readText } from "../project/files.ts";
import { localFolder } from "../project/project.ts";
import { type Rule, versionOf } from "./rule.ts";

// A rule is accepted in one clone, for its exact terms. If a teammate changes them, it advises again.
const ACCEPTED_FILE = "accepted-rules";

export function acceptRule(store: Store, rule: Rule): void {
  appendLines(join(localFolder(store.project), ACCEPTED_FILE), [`${versionOf(rule)} ${store.now().toISOString()}`]);
}

/** When this user last accepted the rule as it stands. */
export function acceptedAt({ project }: Store, rule: Rule): string | undefined {
  const start = `${versionOf(rule)} `;
  const lines = readText(join(project.localDir, ACCEPTED_FILE))?.split(/\r?\n/);
  return lines?.findLast((line) => line.startsWith(start))?.slice(start.length);
}
