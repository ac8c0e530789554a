import { existsSync } from "node:fs";
import type { Store } from "../memory/store.ts";
import { CarryoverError } from "../project/errors.ts";
import type { Skipped } from "../transcripts/collect.ts";
import { findSession, selectSessions } from "../work/sessions.ts";
import { exclusively } from "./exclusive.ts";
import { dropLapsedAdvice, retireHarmfulSkills } from "./gate/retirement.ts";
import { type Peers, peersAmong } from "./lessons/peers.ts";
import { hasFailed } from "./lessons/struggle.ts";
import { teach } from "./lessons/teach.ts";
import { isModelFailure, type Models, openModels } from "./models/model.ts";
import type { LearnedSession, LearnOptions, LearnResult, Noted } from "./operations.ts";
import { clearFailures, dequeue, enqueue, noteFailure, queued } from "./queue.ts";
import { hasUsersWords, plannedReading, readSession } from "./reader/read.ts";
import { mendPlainRoutines } from "./routines/offers.ts";
import { type Request, requestsIn } from "./routines/requests.ts";
import { latestRequests } from "./routines/skill.ts";
import { writeRoutines } from "./routines/write.ts";
import { readsOnlyBadSessions } from "./settings.ts";
import { withoutSettled } from "./settled.ts";
import { fromJournals, fromSources, fromTranscripts } from "./sources.ts";
import { type Habits, habitsOf } from "./templates/habits.ts";
import { pointsOf } from "./templates/points.ts";
import { saveTemplateSkills } from "./templates/skills.ts";
import { type Trajectory, verdictOf } from "./trajectory.ts";

/** The latest sessions that are read when none is named. Templates cost nothing, and need many to see a habit. */
const LATEST = { withModel: 10, withTemplates: 100 };

const LIVE = "session ->> 'origin' = 'live'";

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

interface Run {
  models: Models;
  result: LearnResult;
  /** The user has agreed that the model reads every session. */
  readsEach: boolean;
  peersOf: (trajectory: Trajectory) => Peers;
  /** The models that have failed. One agent that is logged out must not hold up the sessions of another. */
  failed: Set<string>;
  dryRun?: boolean;
}

/** The reader's call, then the lesson's. A failure of either leaves the session in the queue. */
async function learnWithModel(store: Store, trajectory: Trajectory, run: Run): Promise<LearnedSession> {
  const { project } = store;
  const { result, dryRun } = run;
  const { key: session, transcript } = trajectory;
  const model = run.models.of(trajectory.session);
  if ("problem" in model) {
    if (!dryRun) dequeue(project, session);
    return { session, outcome: "skipped", reason: model.problem };
  }
  const isToRead = run.readsEach && hasUsersWords(trajectory);
  // After a model's failure, its other sessions are only sorted into those that must wait and those that need no call.
  if (dryRun || run.failed.has(model.name)) {
    const readings = isToRead ? plannedReading(store, trajectory, model) : [];
    const taught = await teach(store, trajectory, model, run.peersOf(trajectory), true);
    if (dryRun) return { session, ...taught, readings };
    if (taught.outcome !== "planned" && readings.length === 0) {
      dequeue(project, session);
      return { session, ...taught };
    }
    if (!queued(project).some(({ key }) => key === session)) enqueue(project, session, transcript);
    return { session, outcome: "failed", reason: "not tried; it stays queued" };
  }
  let noted: Noted[] | undefined;
  try {
    for await (const part of isToRead ? readSession(store, trajectory, model) : []) {
      noted = [...(noted ?? []), ...part.noted];
    }
    const taught = await teach(store, trajectory, model, run.peersOf(trajectory));
    if (!result.failure && (noted || taught.outcome !== "skipped")) clearFailures(project);
    dequeue(project, session);
    return { session, ...taught, noted };
  } catch (error) {
    if (!isModelFailure(error)) throw error;
    enqueue(project, session, transcript);
    if (!result.failure) noteFailure(project, error.message);
    run.failed.add(model.name);
    result.failure ??= error.message;
    return { session, outcome: "failed", reason: "it stays queued", noted };
  }
}

async function learnRoutines(store: Store, history: Request[], { models, result, dryRun }: Run): Promise<void> {
  try {
    for await (const routine of writeRoutines(store, history, models, dryRun)) {
      result.routines.push(routine);
      if (routine.skill) result.skills.push(routine.skill);
    }
  } catch (error) {
    if (!isModelFailure(error)) throw error;
    noteFailure(store.project, error.message);
    result.failure = error.message;
  }
}

type Sessions = (models: Models | undefined, skipped: Skipped[]) => Iterable<Trajectory>[];

/** `where` picks the journals in which routines are sought. Without it, they are sought in the sessions given. */
async function run(store: Store, options: LearnOptions, sessions: Sessions, where?: string): Promise<LearnResult> {
  const models = openModels(options);
  const { dryRun } = options;
  // Naming a model is consent for this run.
  const readsEach = options.model !== undefined || !readsOnlyBadSessions(store.project);
  const retired = dryRun ? [] : [...retireHarmfulSkills(store), ...dropLapsedAdvice(store)];
  const result: LearnResult = {
    model: models?.name ?? null,
    skills: [],
    retired,
    sessions: [],
    routines: [],
    skipped: [],
  };
  const report = (session: LearnedSession): void => {
    result.sessions.push(session);
    if (session.skill) result.skills.push(session.skill);
    options.onSession?.(session);
  };
  const habits: Habits[] = [];
  const given: Request[] = [];
  const history = (): Request[] => (where && !options.failedOnly ? latestRequests(store, where) : given);
  const peersOf = peersAmong(models ? chosen(sessions(models, []), options, () => {}) : []);
  const withModel = models && { models, result, readsEach, dryRun, peersOf, failed: new Set<string>() };
  for (const trajectory of withoutSettled(store, chosen(sessions(models, result.skipped), options, report))) {
    if (withModel) report(await learnWithModel(store, trajectory, withModel));
    else habits.push(habitsOf(trajectory));
    if (!where && !verdictOf(trajectory)) given.push(...requestsIn(trajectory));
  }
  if (withModel && readsEach && !result.failure) await learnRoutines(store, history(), withModel);
  if (models || dryRun) return result;
  result.skills = [...saveTemplateSkills(store, pointsOf(habits)), ...mendPlainRoutines(store, history)];
  for (const { key } of habits) dequeue(store.project, key);
  if (queued(store.project).length === 0) clearFailures(store.project);
  return result;
}

function latest(store: Store, where: string, limit: number): Iterable<Trajectory> {
  return fromJournals(store, selectSessions(store, where, [], limit).reverse());
}

/** A model reads what the user said, and writes a lesson where a session went badly. With none, templates write skills. */
export function learn(store: Store, options: LearnOptions = {}): Promise<LearnResult> {
  const { sources = [], dryRun } = options;
  const work = (): Promise<LearnResult> =>
    run(
      store,
      options,
      (model, skipped) =>
        sources.length > 0
          ? [fromSources(store, sources, skipped)]
          : [fromQueue(store, skipped, dryRun), latest(store, "true", model ? LATEST.withModel : LATEST.withTemplates)],
      sources.length > 0 ? undefined : "true",
    );
  return dryRun ? work() : exclusively(store.project, work);
}

/** The automatic loop's step. It reads no imported session, since what those teach stays local until a person asks. */
export function drainQueue(store: Store): Promise<LearnResult> {
  return exclusively(store.project, () =>
    run(
      store,
      {},
      (model, skipped) => [fromQueue(store, skipped), model ? [] : latest(store, LIVE, LATEST.withTemplates)],
      LIVE,
    ),
  );
}
