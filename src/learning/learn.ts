import { existsSync } from "node:fs";
import type { Store } from "../memory/store.ts";
import { CarryoverError } from "../project/errors.ts";
import type { Skipped } from "../transcripts/collect.ts";
import { findSession, selectSessions } from "../work/sessions.ts";
import { exclusively } from "./exclusive.ts";
import { retireHarmfulSkills } from "./gate/retirement.ts";
import { hasFailed } from "./lessons/struggle.ts";
import { teach } from "./lessons/teach.ts";
import { type Models, openModels } from "./models/model.ts";
import type { LearnedSession, LearnOptions, LearnResult, Taught } from "./operations.ts";
import { clearFailures, dequeue, enqueue, noteFailure, queued } from "./queue.ts";
import { withoutSettled } from "./settled.ts";
import { fromJournals, fromSources, fromTranscripts } from "./sources.ts";
import { type Habits, habitsOf } from "./templates/habits.ts";
import { pointsOf } from "./templates/points.ts";
import { saveTemplateSkills } from "./templates/skills.ts";
import type { Trajectory } from "./trajectory.ts";

/** The latest sessions that are read when none is named. Templates cost nothing, and need many to see a habit. */
const LATEST = { withModel: 10, withTemplates: 100 };

/** What the automatic learner takes on in one run. */
const MOST_DRAINED = 20;

function* fromQueue(store: Store, skipped: Skipped[], dryRun = false): Generator<Trajectory> {
  for (const { key, transcript } of queued(store.project).slice(0, MOST_DRAINED)) {
    let found: Trajectory | undefined;
    try {
      const sessions =
        transcript && existsSync(transcript)
          ? fromTranscripts([transcript], [])
          : fromJournals(store, [findSession(store, key) ?? []].flat());
      found = [...sessions].find((trajectory) => trajectory.key === key);
    } catch (error) {
      if (!(error instanceof CarryoverError)) throw error;
      skipped.push({ path: transcript ?? key, reason: error.message });
    }
    if (found) yield found;
    else if (!dryRun) dequeue(store.project, key);
  }
}

/** Each session once, and with `failedOnly` none that may have passed. */
function* chosen(
  lists: Iterable<Trajectory>[],
  { failedOnly }: LearnOptions,
  skip: (session: LearnedSession) => void,
): Generator<Trajectory> {
  const seen = new Set<string>();
  for (const list of lists) {
    for (const trajectory of list) {
      if (seen.has(trajectory.key)) continue;
      seen.add(trajectory.key);
      if (!failedOnly || hasFailed(trajectory)) yield trajectory;
      else skip({ session: trajectory.key, outcome: "skipped", reason: "not known to have failed" });
    }
  }
}

async function learnWithModel(
  store: Store,
  trajectory: Trajectory,
  models: Models,
  result: LearnResult,
  dryRun = false,
): Promise<Taught> {
  const { project } = store;
  const model = models.of(trajectory.session);
  if ("problem" in model) {
    if (!dryRun) dequeue(project, trajectory.key);
    return { outcome: "skipped", reason: model.problem };
  }
  try {
    // After one failure, the rest are only sorted into those that must wait and those that need no call.
    const taught = await teach(store, trajectory, model, dryRun || result.failure !== undefined);
    if (taught.outcome === "planned" && !dryRun) {
      if (!queued(project).some(({ key }) => key === trajectory.key))
        enqueue(project, trajectory.key, trajectory.transcript);
      return { outcome: "failed", reason: "not tried; it stays queued" };
    }
    if (dryRun) return taught;
    if (taught.outcome !== "skipped") clearFailures(project);
    dequeue(project, trajectory.key);
    return taught;
  } catch (error) {
    if (!(error instanceof CarryoverError) || !/^(?:MODEL_FAILED|REFUSED)$/.test(error.code)) throw error;
    enqueue(project, trajectory.key, trajectory.transcript);
    noteFailure(project, error.message);
    result.failure = error.message;
    return { outcome: "failed", reason: "it stays queued" };
  }
}

type Reader = (model: Models | undefined, skipped: Skipped[]) => Iterable<Trajectory>[];

async function run(store: Store, options: LearnOptions, read: Reader): Promise<LearnResult> {
  const model = openModels(options);
  const retired = options.dryRun ? [] : retireHarmfulSkills(store);
  const result: LearnResult = { model: model?.name ?? null, skills: [], retired, sessions: [], skipped: [] };
  const report = (session: LearnedSession): void => {
    result.sessions.push(session);
    if (session.skill) result.skills.push(session.skill);
    options.onSession?.(session);
  };
  const habits: Habits[] = [];
  for (const trajectory of withoutSettled(store, chosen(read(model, result.skipped), options, report))) {
    if (model)
      report({ session: trajectory.key, ...(await learnWithModel(store, trajectory, model, result, options.dryRun)) });
    else habits.push(habitsOf(trajectory));
  }
  if (model || options.dryRun) return result;
  result.skills = saveTemplateSkills(store, pointsOf(habits));
  for (const { key } of habits) dequeue(store.project, key);
  if (queued(store.project).length === 0) clearFailures(store.project);
  return result;
}

function latest(store: Store, where: string, limit: number): Iterable<Trajectory> {
  return fromJournals(store, selectSessions(store, where, [], limit).reverse());
}

/** Turns sessions that failed or struggled into skills: one lesson each with a model, by template without one. */
export function learn(store: Store, options: LearnOptions = {}): Promise<LearnResult> {
  const { sources = [], dryRun } = options;
  const work = (): Promise<LearnResult> =>
    run(store, options, (model, skipped) =>
      sources.length > 0
        ? [fromSources(store, sources, skipped)]
        : [fromQueue(store, skipped, dryRun), latest(store, "true", model ? LATEST.withModel : LATEST.withTemplates)],
    );
  return dryRun ? work() : exclusively(store.project, work);
}

/** The automatic loop's step. It reads no imported session, since what those teach stays local until a person asks. */
export function drainQueue(store: Store): Promise<LearnResult> {
  return exclusively(store.project, () =>
    run(store, {}, (model, skipped) => [
      fromQueue(store, skipped),
      model ? [] : latest(store, "session ->> 'origin' = 'live'", LATEST.withTemplates),
    ]),
  );
}
