import type { Step } from "../journal/event.ts";
import type { PassesRule } from "../memory/enforce.ts";
import type { Store } from "../memory/store.ts";
import { deadlineIn } from "../project/deadline.ts";
import { checksIn } from "../work/checks/check.ts";
import { hasPassed } from "../work/checks/has-passed.ts";
import { readSteps } from "../work/session-lookup.ts";
import { selectSessions } from "../work/sessions.ts";
import { takeSnapshot } from "../work/tree.ts";
import { isCode } from "./action.ts";
import { holdsAt, type Terms } from "./breach.ts";
import { afterStep, type CheckSinceEdit, NO_EDITS } from "./passes.ts";

const TREE_DEADLINE_MS = 600;
const RECENT_SESSIONS = 5;

type CheckRule = Terms & { enforce: PassesRule };

function pathsChangedIn({ event }: Step): string[] {
  return event.kind === "tree" ? event.changed : event.kind === "edit" ? event.paths : [];
}

/** Whether there is anything to commit or push that this session's tools did not write. */
function hasOtherEdits(store: Store, rule: CheckRule): boolean {
  const matters = (path: string): boolean => holdsAt(rule, path) && isCode({ path });
  if (rule.enforce.before === "commit") {
    return Object.keys(takeSnapshot(store.project, deadlineIn(TREE_DEADLINE_MS))?.dirty ?? {}).some(matters);
  }
  const recent = rule.enforce.before === "finish" ? [] : selectSessions(store, "true", [], RECENT_SESSIONS);
  return recent.some(({ key }) => readSteps(store, key).flatMap(pathsChangedIn).some(matters));
}

/**
 * How a check stands to the code as it is now. The session's steps give a first answer. For a check that we can
 * recognise, the evidence behind "Verified" overrules them, since it also sees other sessions and edits by scripts.
 */
export function checkNow(store: Store, rule: CheckRule, steps: readonly Step[]): CheckSinceEdit {
  const seen = steps.reduce((check, step) => afterStep(check, rule, step, store.project.root), NO_EDITS);
  const isNarrowed = seen.outcome === "passed" && rule.paths.length > 0;
  if (seen.outcome === "unknown" || isNarrowed || checksIn(rule.enforce.passes).length === 0) return seen;
  const changedAt = steps.findLast((step) =>
    pathsChangedIn(step).some((path) => holdsAt(rule, path) && isCode({ path })),
  );
  const editedAt = Math.max(seen.editedAt, changedAt?.number ?? 0);
  if (editedAt === 0 && !hasOtherEdits(store, rule)) return seen;
  // It may have passed with a variable or flag that the rule does not name, so the form that ran is the one to ask about.
  const passed = hasPassed(store, seen.passedAs ?? rule.enforce.passes, deadlineIn(TREE_DEADLINE_MS));
  if (passed === "no") return { editedAt, outcome: "failed" };
  return { editedAt, outcome: passed === "yes" ? "passed" : "unknown" };
}
