// A dream is the reader over a whole history, then one consolidation. Code adds plain orders, traps and contrasts.
import type { StoredRecord } from "../../memory/record.ts";
import type { Store } from "../../memory/store.ts";
import { type FileChange, trackChanges } from "../../memory/undo.ts";
import { CarryoverError } from "../../project/errors.ts";
import { relativeTo } from "../../project/paths.ts";
import { proposePlainOrders } from "../../statements/from-orders.ts";
import type { Skipped } from "../../transcripts/collect.ts";
import { findSession } from "../../work/sessions.ts";
import { listChanges, noteChange } from "../history.ts";
import { isModelFailure, type Model, type Models, openModels, toSend } from "../models/model.ts";
import type { DreamOptions, DreamResult, Noted, SavedSkill } from "../operations.ts";
import { latestStatements } from "../reader/background.ts";
import { type HistoryPlan, planHistory, readHistory } from "../reader/history.ts";
import { offer } from "../reader/keep.ts";
import { turnsToRead } from "../reader/read.ts";
import { type Point, pointsOf } from "../templates/points.ts";
import { saveTemplateSkills } from "../templates/skills.ts";
import type { Trajectory } from "../trajectory.ts";
import { consolidate, consolidationQuestion } from "./consolidation.ts";
import { contrastsAmong } from "./contrast.ts";
import { cachedExtraction, type Extraction, extractionOf } from "./extraction.ts";
import { writeFolder } from "./folder.ts";
import { changesBetween, DREAM } from "./review.ts";
import { dreamFolder, dreamtSessions, migrateItems, saveDreamtSessions } from "./state.ts";

/** Lists the trajectories, oldest first. They may not fit in memory together, so each pass asks anew. */
export type History = (skipped: Skipped[]) => Iterable<Trajectory>;

/** What one dream has done so far. */
interface Run {
  store: Store;
  given: Map<string, Extraction>;
  noted: Noted[];
  skipped: Skipped[];
  /** Its changes to files, in order, for `--undo`. */
  changes: FileChange[];
  failure?: CarryoverError;
}

function tracked<Result>(run: Run, work: () => Result): Result {
  const { result, changes } = trackChanges(work);
  run.changes.push(...changes);
  return result;
}

/** Does what needs no model with each trajectory, and passes it on. */
function* extracted(run: Run, trajectories: Iterable<Trajectory>): Generator<Trajectory> {
  const { store } = run;
  for (const trajectory of trajectories) {
    const { key, session } = trajectory;
    run.given.set(key, extractionOf(trajectory, dreamFolder(store.project)));
    // The orders of a journalled session were kept when they were given.
    const turns = findSession(store, key) || session.task !== undefined ? [] : turnsToRead(trajectory);
    for (const turn of turns) tracked(run, () => proposePlainOrders(store, turn, session.root));
    yield trajectory;
  }
}

function allExtractions({ store: { project }, given }: Run): Extraction[] {
  const earlier = dreamtSessions(project).filter((key) => !given.has(key));
  return [...earlier.flatMap((key) => cachedExtraction(dreamFolder(project), key) ?? []), ...given.values()].sort(
    (a, b) => a.at.localeCompare(b.at) || a.key.localeCompare(b.key),
  );
}

/** Adds the consolidation's call. What it will hold is known only if no session is read before it. */
function withConsolidation(store: Store, plan: HistoryPlan): HistoryPlan {
  const { model, sessions, estimate } = plan;
  const asked = model && sessions === 0 && consolidationQuestion(store, model);
  if (!model || (sessions === 0 && !asked)) return plan;
  const requests = asked ? [{ session: "consolidation", ...toSend(asked.question) }] : plan.requests;
  const tokens = estimate.tokens + model.ownTokens + model.inputTokens / 2;
  return { ...plan, requests, estimate: { ...estimate, calls: estimate.calls + 1, tokens: Math.round(tokens) } };
}

async function consolidateWith(run: Run, model: Model): Promise<void> {
  const asked = consolidationQuestion(run.store, model);
  if (!asked) return;
  try {
    const answer = await model.ask(asked.question);
    const typed = new Set(allExtractions(run).flatMap(({ key, isTyped }) => (isTyped ? key : [])));
    run.noted.push(...tracked(run, () => consolidate(run.store, answer, asked.notes, typed)));
  } catch (error) {
    if (!isModelFailure(error)) throw error;
    run.failure = error;
  }
}

async function readAll(
  run: Run,
  trajectories: Iterable<Trajectory>,
  models: Models,
  onRead: (done: number) => void,
): Promise<void> {
  const reading = await readHistory(run.store, trajectories, models, onRead, run.changes);
  run.noted.push(...reading.noted);
  run.skipped.push(...reading.skipped);
  run.failure = reading.failure;
}

function idleSessions({ given }: Run, records: readonly StoredRecord[], points: readonly Point[]): number {
  const used = new Set([
    ...records.flatMap(({ source, quotes = [] }) => [source ?? {}, ...quotes].map(({ session }) => session)),
    ...points.flatMap(({ sessions }) => sessions),
  ]);
  return [...given.keys()].filter((key) => !used.has(key)).length;
}

/** Dreams into a repository's store or, with `options.out`, into the store of a memory folder. */
export async function dreamInto(store: Store, history: History, options: DreamOptions): Promise<DreamResult> {
  const { dryRun, onProgress, out } = options;
  const models = openModels(options);
  const run: Run = { store, given: new Map(), noted: [], skipped: [], changes: [] };
  const plan = models && withConsolidation(store, planHistory(store, history(dryRun ? run.skipped : []), models));
  const about = { estimate: plan?.estimate ?? null, skipped: run.skipped };
  if (dryRun) {
    let trajectories = plan?.given ?? 0;
    for (const _ of plan ? [] : history(run.skipped)) trajectories++;
    return {
      ...about,
      trajectories,
      irrelevant: 0,
      requests: plan?.requests ?? [],
      changes: [],
      refused: [],
      skills: [],
    };
  }
  if (plan?.estimate.calls && (await options.approve?.(plan.estimate)) === false) {
    throw new CarryoverError("REFUSED", "The dream was called off. Nothing was sent.");
  }

  const changesBefore = listChanges(store).length;
  try {
    if (out !== undefined) tracked(run, () => migrateItems(store));
    const before = latestStatements(store);
    const trajectories = extracted(run, history(run.skipped));
    if (models) await readAll(run, trajectories, models, (done) => onProgress?.(done, plan?.sessions ?? 0));
    else for (const _ of trajectories) onProgress?.(run.given.size, 0);
    if (plan?.model && !run.failure) await consolidateWith(run, plan.model);

    const all = allExtractions(run);
    tracked(run, () => {
      run.noted.push(...contrastsAmong(all, before).map((proposal) => offer(store, proposal)));
      saveDreamtSessions(
        store.project,
        all.map(({ key }) => key),
      );
    });
    const [after, points] = [latestStatements(store), pointsOf(all)];
    const skills: SavedSkill[] =
      out === undefined ? saveTemplateSkills(store, points) : tracked(run, () => writeFolder(store, after, points));
    if (run.failure) {
      const advice = "What was read is kept. Run the same command to go on from there.";
      throw new CarryoverError(run.failure.code, `${run.failure.message}\n${advice}`);
    }
    return {
      ...{ ...about, skills, trajectories: run.given.size, irrelevant: idleSessions(run, after, points) },
      changes: changesBetween(before, after),
      refused: run.noted.filter(({ result }) => result === "refused"),
    };
  } finally {
    const includes = listChanges(store)
      .slice(changesBefore)
      .map(({ id }) => id);
    // A global record that was said again lies outside the project, and keeps its new quote.
    const { root, localDir } = store.project;
    const own = run.changes.filter(({ file }) => relativeTo(root, file) ?? relativeTo(localDir, file));
    noteChange(store, { subject: DREAM, action: "revise", includes }, own);
  }
}
