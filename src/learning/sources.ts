import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Store } from "../memory/store.ts";
import { CarryoverError } from "../project/errors.ts";
import { listSome } from "../project/text.ts";
import type { Skipped } from "../transcripts/collect.ts";
import { streamTranscripts } from "../transcripts/read.ts";
import { readSteps, resolveSession } from "../work/session-lookup.ts";
import type { SessionState } from "../work/sessions.ts";
import type { Trajectory } from "./trajectory.ts";

export function* fromJournals(store: Store, sessions: Iterable<SessionState>): Generator<Trajectory> {
  for (const { key, session } of sessions) yield { key, session, steps: readSteps(store, key) };
}

/** The sessions in transcripts and folders of them. A file that cannot be read is added to `skipped`. */
export function* fromTranscripts(paths: readonly string[], skipped: Skipped[]): Generator<Trajectory> {
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined) throw new CarryoverError("NOT_FOUND", `There is no file or folder "${missing}".`);
  let found = false;
  for (const { key, session, events, files } of streamTranscripts(paths, skipped)) {
    found = true;
    const steps = events.map((event, index) => ({ number: index + 1, event }));
    yield { key, session, steps, transcript: resolve(files[0] ?? "") };
  }
  if (found || paths.length === 0) return;
  const cause = skipped[0] ? `${skipped[0].path}: ${skipped[0].reason}` : "Give a transcript, or a folder of them.";
  throw new CarryoverError("INVALID_FILE", `No session was found in ${listSome(paths, 3)}. ${cause}`);
}

/** Each source is a path where one exists or is plainly meant, and otherwise the name of a journalled session. */
export function* fromSources(store: Store, sources: readonly string[], skipped: Skipped[]): Generator<Trajectory> {
  const isPath = (source: string): boolean => existsSync(source) || /[\\/.]/.test(source);
  const sessions = sources.filter((source) => !isPath(source)).map((name) => resolveSession(store, name));
  yield* fromTranscripts(sources.filter(isPath), skipped);
  yield* fromJournals(store, sessions);
}
