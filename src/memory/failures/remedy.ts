import { exposuresOf } from "../../evidence/exposure.ts";
import type { Store } from "../store.ts";
import type { Failure } from "./failure.ts";
import { failuresByKeys } from "./tables.ts";
import { isExemptFrom } from "./traps.ts";

/** A working form can stop working. If it has become a trap itself, that trap's working form takes its place, or none. */
export function withCurrentFix(store: Store, failure: Failure): Failure {
  const { fix, streak } = failure;
  if (fix?.kind !== "command" || !streak) return failure;
  const line = { command: fix.command, cwd: fix.folder ?? failure.command.folder, escalated: fix.escalated };
  const newer = exposuresOf(line, store.project.root)
    .flatMap(({ triggers, marks }) => {
      const traps = failuresByKeys(
        store,
        triggers.map(({ key }) => key),
      );
      return traps.filter((trap) => !isExemptFrom(trap, marks));
    })
    .find(({ id, lastAt }) => id !== failure.id && lastAt >= failure.firstAt);
  if (!newer) return failure;
  if (newer.fix?.kind !== "command") return { ...failure, fix: undefined, streak: { ...streak, workedAround: false } };
  const { command, folder = fix.folder, escalated } = newer.fix;
  return { ...failure, fix: { kind: "command", command, folder, escalated } };
}
