import { exposuresOf } from "../evidence/exposure.ts";
import type { Store } from "../memory/store.ts";
import type { Failure } from "./failure.ts";
import { isExemptFrom } from "./reach.ts";
import { failuresByKeys } from "./tables.ts";

/** Worked out when a fix is recorded, so that telling it needs no parser. */
export function exposuresOfFix({ fix, command }: Failure, root: string): Failure["fixExposures"] {
  if (fix?.kind !== "command") return undefined;
  const line = { command: fix.command, cwd: fix.folder ?? command.folder, escalated: fix.escalated };
  return exposuresOf(line, root).map(({ triggers, marks }) => ({ keys: triggers.map(({ key }) => key), marks }));
}

/** A working form can stop working. If it has become a trap itself, that trap's working form takes its place, or none. */
export function withCurrentFix(store: Store, failure: Failure): Failure {
  const { fix, streak, fixExposures = [] } = failure;
  if (fix?.kind !== "command" || !streak) return failure;
  const newer = fixExposures
    .flatMap(({ keys, marks }) => failuresByKeys(store, keys).filter((trap) => !isExemptFrom(trap, marks)))
    .find(({ id, lastAt }) => id !== failure.id && lastAt >= failure.firstAt);
  if (!newer) return failure;
  if (newer.fix?.kind !== "command") return { ...failure, fix: undefined, streak: { ...streak, workedAround: false } };
  const { command, folder = fix.folder, escalated } = newer.fix;
  return { ...failure, fix: { kind: "command", command, folder, escalated } };
}

/** As much of a fix as is known to hold for this command. */
export function fixFor(command: Failure["command"], fix: Failure["fix"]): Failure["fix"] {
  return fix?.kind === "command" && fix.piped && command.joint !== "|" ? { ...fix, swap: undefined } : fix;
}
