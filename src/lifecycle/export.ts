import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { sanitize } from "../journal/sanitize.ts";
import { publishable } from "../memory/save.ts";
import type { Store } from "../memory/store.ts";
import { CarryoverError } from "../project/errors.ts";
import { writePrivateText } from "../project/files.ts";
import { asArray, type JsonObject, mapStrings } from "../project/json.ts";
import { atifOf } from "../transcripts/atif-writer.ts";
import { readSteps, resolveSession } from "../work/session-lookup.ts";
import { type SessionState, selectSessions } from "../work/sessions.ts";

export interface ExportOptions {
  /** Sessions as `log` names them. Default: all. */
  sessions?: readonly string[];
  /** The folder to write to. */
  out: string;
}

const HOME_OF_ROOT = /^(?:\/home|\/Users|[A-Za-z]:[\\/]Users)[\\/][^\\/]+/;

/** Undefined for a session in which nothing happened, since a trajectory needs a step. */
function trajectoryOf(store: Store, { key, session }: SessionState): JsonObject | undefined {
  // A journal may be older than the rules by which secrets are known today.
  const events = readSteps(store, key).map(({ event }) => sanitize(event, session.root));
  const trajectory = atifOf(session, events);
  if (asArray(trajectory.steps).length === 0) return undefined;
  // An imported session has a root of its own, which names its machine as ours does.
  const home = HOME_OF_ROOT.exec(session.root)?.[0];
  const clean = (text: string): string =>
    publishable(store.project, publishable({ ...store.project, root: session.root }, text, home));
  return mapStrings(trajectory, clean);
}

function requireSteps(trajectory: JsonObject | undefined, { key }: SessionState): JsonObject {
  if (trajectory) return trajectory;
  throw new CarryoverError("NOT_FOUND", `Nothing happened in ${key}. Choose another session from: carryover log`);
}

/** One session as an ATIF trajectory, free of secrets and of paths that name a machine or its user. */
export function exportSession(store: Store, name = "last"): JsonObject {
  const state = resolveSession(store, name);
  return requireSteps(trajectoryOf(store, state), state);
}

/** Writes one ATIF file for each session. */
export function exportSessions(
  store: Store,
  { sessions = [], out }: ExportOptions,
): { session: string; file: string }[] {
  if (statSync(out, { throwIfNoEntry: false })?.isFile()) {
    throw new CarryoverError("USAGE", `${out} is a file. Name a folder, or for one session: carryover export > FILE`);
  }
  const named = sessions.map((name) => resolveSession(store, name));
  return (named.length > 0 ? named : selectSessions(store)).flatMap((state) => {
    const trajectory = trajectoryOf(store, state);
    if (!trajectory && named.length === 0) return [];
    const file = join(resolve(out), `${state.key}.json`);
    writePrivateText(file, `${JSON.stringify(requireSteps(trajectory, state), null, 2)}\n`);
    return { session: state.key, file };
  });
}
