import { adviceOnCommand, adviceOnEdit, adviceOnPaths, type Touched } from "../context/advice.ts";
import type { Listener, PlannedCommand } from "../context/candidate.ts";
import { type Edit, sidesOf } from "../evidence/shell/edits.ts";
import { mayProveTrap } from "../failures/pending.ts";
import type { HookCall } from "../hosts/adapter.ts";
import type { Store } from "../memory/store.ts";
import { relativeTo } from "../project/paths.ts";
import { mayInheritByEdit } from "../work/in-force.ts";
import { undigestedBytes } from "./digest.ts";

/** Past this, a hook digests although it need not, so that no later one has a long wait. */
const MOST_UNDIGESTED_BYTES = 64 * 1024;

/** Those of a call's paths that are in the project, relative to its root. */
export function pathsInside({ project }: Store, { cwd }: HookCall, paths: readonly string[]): string[] {
  return paths.flatMap((path) => relativeTo(project.root, path, cwd) ?? []);
}

export function plannedCommand(
  store: Store,
  call: HookCall,
  { command, shell, escalated }: PlannedCommand,
): PlannedCommand {
  return { command, shell, escalated, cwd: pathsInside(store, call, [call.cwd])[0] };
}

export function plannedEdits(store: Store, call: HookCall, added: Record<string, string>): Edit[] {
  return Object.entries(added).flatMap(([given, text]) =>
    pathsInside(store, call, [given]).map((path) => ({ path, added: text })),
  );
}

export function touched(store: Store, call: HookCall, paths: readonly string[]): Touched {
  const edits = call.events.flatMap((event) =>
    event.kind === "edit"
      ? pathsInside(store, call, event.paths).map((path) => ({ path, ...sidesOf(event.diff ?? "") }))
      : [],
  );
  return { paths: pathsInside(store, call, paths), edits };
}

/**
 * Whether a tool call has nothing to be told, judged without digesting, which would be half of its hook's work. Failures
 * and the user's words are digested as they arrive. Of what waits, only a pass that proves a trap, or an edit that
 * shows whose work a session carries on, could add advice.
 */
export function isQuiet(store: Store, listener: Listener, call: HookCall): boolean {
  const { moment } = call;
  if (moment.kind === "before-edit")
    return adviceOnEdit(store, plannedEdits(store, call, moment.added), listener).length === 0;
  if (moment.kind !== "touch" && moment.kind !== "before-command") return false;
  const waiting = undigestedBytes(store, listener.key);
  if (waiting === undefined || waiting > MOST_UNDIGESTED_BYTES) return false;
  if (waiting > 0 && mayProveTrap(store, listener.key)) return false;
  const hasEdited = call.events.some(({ kind }) => kind === "edit");
  if (hasEdited && mayInheritByEdit(store, listener.key)) return false;
  const advice =
    moment.kind === "touch"
      ? adviceOnPaths(store, touched(store, call, moment.paths), listener)
      : adviceOnCommand(store, plannedCommand(store, call, moment), listener);
  return advice.length === 0;
}
