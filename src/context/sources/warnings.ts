import { sep } from "node:path";
import { brokenRecords } from "../../memory/records.ts";
import type { Store } from "../../memory/store.ts";
import { relativeTo } from "../../project/paths.ts";
import { listSome } from "../../project/text.ts";
import type { Candidate } from "../candidate.ts";

function configWarning({ project, configProblems = [] }: Store): Candidate[] {
  if (configProblems.length === 0) return [];
  const problems = configProblems.slice(0, 2).join(" ").replaceAll(`${project.root}${sep}`, "");
  return [{ kind: "warning", body: `${problems} The default is used.`, basis: "observed" }];
}

export function warningBrief(store: Store): Candidate[] {
  return [...configWarning(store), ...recordWarning(store)];
}

function recordWarning(store: Store): Candidate[] {
  const files = brokenRecords(store).map(({ file }) => relativeTo(store.project.root, file) ?? file);
  if (files.length === 0) return [];
  const body = `skipped unreadable ${listSome(files, 2)}; \`carryover status\` says why`;
  return [{ kind: "warning", body, basis: "observed" }];
}
