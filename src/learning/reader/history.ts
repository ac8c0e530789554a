// The reader over many sessions, for `init` and `dream`.
import type { Store } from "../../memory/store.ts";
import type { FileChange } from "../../memory/undo.ts";
import type { CarryoverError } from "../../project/errors.ts";
import type { Skipped } from "../../transcripts/collect.ts";
import { isModelFailure, type Model, type Models, tokensOf } from "../models/model.ts";
import { leftToday } from "../models/usage.ts";
import type { Estimate, Noted, Sent } from "../operations.ts";
import { clearFailures, noteFailure } from "../queue.ts";
import { readSettings } from "../settings.ts";
import type { Trajectory } from "../trajectory.ts";
import { plannedReading, readSession } from "./read.ts";

/** What a request's text does not show: its schema, the answer, and the records that earlier sessions will add. */
const FURTHER_TOKENS_PER_CALL = 1_000;

/** One failure may be the session's, and must not bar those behind it. This many are the model's. */
const MAX_FAILURES_IN_A_ROW = 3;

export interface HistoryPlan {
  /** All that were given, and those of them that have something unread. */
  given: number;
  sessions: number;
  requests: (Sent & { session: string })[];
  estimate: Estimate;
  /** The model of the latest session. */
  model?: Model;
}

/** What reading these sessions would send and cost. It calls nothing. */
export function planHistory(store: Store, trajectories: Iterable<Trajectory>, models: Models): HistoryPlan {
  const requests: HistoryPlan["requests"] = [];
  const used = new Map<string, Model>();
  let latest: Model | undefined;
  let [given, sessions, tokens] = [0, 0, 0];
  for (const trajectory of trajectories) {
    given++;
    const model = models.of(trajectory.session);
    if ("problem" in model) continue;
    latest = model;
    const planned = plannedReading(store, trajectory, model);
    if (planned.length > 0) sessions++;
    for (const sent of planned) {
      used.set(model.name, model);
      requests.push({ session: trajectory.key, ...sent });
      tokens += tokensOf(sent) + model.ownTokens + FURTHER_TOKENS_PER_CALL;
    }
  }
  if (latest) used.set(latest.name, latest);
  const all = (key: "name" | "payer" | "billing"): string[] => [...used.values()].flatMap((model) => model[key] ?? []);
  const estimate: Estimate = {
    model: all("name").join(" and ") || models.name,
    payer: all("payer").join(" and ") || "nobody",
    billing: all("billing").join(" ") || undefined,
    ...{ calls: requests.length, tokens, leftToday: leftToday(readSettings()) },
  };
  return { given, sessions, requests, estimate, model: latest };
}

export interface HistoryReading {
  /** How many sessions were read. */
  read: number;
  noted: Noted[];
  /** The sessions that no model may read, and why. */
  skipped: Skipped[];
  /** Why some sessions were not read. A later run takes those alone. */
  failure?: CarryoverError;
}

/**
 * Give the sessions oldest first, so that each is read with what the earlier ones left. What it does to files is added
 * to `changed`.
 */
export async function readHistory(
  store: Store,
  trajectories: Iterable<Trajectory>,
  models: Models,
  onRead?: (sessions: number) => void,
  changed: FileChange[] = [],
): Promise<HistoryReading> {
  const reading: HistoryReading = { read: 0, noted: [], skipped: [] };
  const failuresInARow = new Map<string, number>();
  for (const trajectory of trajectories) {
    const model = models.of(trajectory.session);
    if ("problem" in model) {
      reading.skipped.push({ path: trajectory.transcript ?? trajectory.key, reason: model.problem });
      continue;
    }
    const failures = failuresInARow.get(model.name) ?? 0;
    if (failures === MAX_FAILURES_IN_A_ROW) continue;
    try {
      let calls = 0;
      for await (const { noted, changes } of readSession(store, trajectory, model)) {
        changed.push(...changes);
        reading.noted.push(...noted);
        calls++;
      }
      if (calls === 0) continue;
      failuresInARow.delete(model.name);
      reading.read++;
      onRead?.(reading.read);
    } catch (error) {
      if (!isModelFailure(error)) throw error;
      reading.failure = error;
      if (error.code === "REFUSED") break;
      failuresInARow.set(model.name, failures + 1);
    }
  }
  if (reading.failure) noteFailure(store.project, reading.failure.message);
  else if (reading.read > 0) clearFailures(store.project);
  return reading;
}
