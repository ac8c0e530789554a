import { join } from "node:path";
import type { Store } from "../../memory/store.ts";
import { CarryoverError } from "../../project/errors.ts";
import { readText } from "../../project/files.ts";
import { parseObject } from "../../project/json.ts";
import type { Skipped } from "../../transcripts/collect.ts";
import { NOT_A_ROUTE, selectSessions } from "../../work/sessions.ts";
import { exclusively } from "../exclusive.ts";
import { applyChange, listChanges } from "../history.ts";
import { openModel, tokensOf, toSend } from "../models/model.ts";
import { leftToday } from "../models/usage.ts";
import type { DreamOptions, DreamResult, Estimate } from "../operations.ts";
import { clearFailures, noteFailure } from "../queue.ts";
import { readSettings } from "../settings.ts";
import { withoutSettled } from "../settled.ts";
import { fromJournals, fromTranscripts } from "../sources.ts";
import { pointsOf } from "../templates/points.ts";
import type { Trajectory } from "../trajectory.ts";
import { type RememberingModel, remembering } from "./answers.ts";
import { consolidate } from "./consolidation.ts";
import { contrastsOf, differenceOf } from "./contrast.ts";
import type { Destination, Dreamt } from "./destination.ts";
import { cachedExtraction, type Extraction, extractionOf } from "./extraction.ts";
import type { Finding } from "./finding.ts";
import { findingId, Ledger } from "./ledger.ts";
import { checkFindings, digestRoom, planReadings, type Reading } from "./reading.ts";
import { changesBetween, DREAM } from "./review.ts";
import { folderDestination } from "./to-folder.ts";
import { storeDestination } from "./to-store.ts";

interface State extends Dreamt {
  sessions: string[];
  /** The ids of the findings that have been merged. */
  merged: string[];
}

const BLANK: State = { items: [], points: [], sessions: [], merged: [] };

function estimateOf(model: RememberingModel, unanswered: Reading[]): Estimate {
  const tokens = unanswered.reduce((sum, { question }) => sum + tokensOf(toSend(question)), 0);
  const { name, payer } = model;
  return { model: name, payer, calls: unanswered.length, tokens, leftToday: leftToday(readSettings()) };
}

/** Where a model has put a user's turn into a sentence that stands alone, the raw words would only repeat it. */
function withoutRepeats(statements: Finding[], read: Finding[]): Finding[] {
  const isRead = ({ session, step }: Finding): boolean =>
    read.some((other) => other.session === session && other.step === step && !other.tentative && !other.hold);
  return [...statements.filter((statement) => !isRead(statement)), ...read];
}

async function findingsIn(
  all: Extraction[],
  readings: Reading[],
  model: RememberingModel | undefined,
  { onProgress }: DreamOptions,
): Promise<Finding[]> {
  const read: Finding[] = [];
  for (const [index, { extraction, question }] of readings.entries()) {
    if (model) read.push(...checkFindings(await model.ask(question), extraction));
    onProgress?.(index + 1, readings.length);
  }
  const differences = contrastsOf(all).flatMap((contrast) => differenceOf(contrast) ?? []);
  return [
    ...withoutRepeats(
      all.flatMap(({ statements }) => statements),
      read,
    ),
    ...differences,
  ];
}

async function dreamInto(
  destination: Destination,
  trajectories: Iterable<Trajectory>,
  skipped: Skipped[],
  options: DreamOptions,
): Promise<DreamResult> {
  const folder = join(destination.project.localDir, "learning", "dream");
  const stateFile = join(folder, "state.json");
  const before = (destination.isIntact() && (parseObject(readText(stateFile) ?? "") as State | undefined)) || BLANK;
  const author = openModel(options);
  const model = author && remembering(author, folder);

  const reading = { digestTokens: model && digestRoom(model.inputTokens), save: !options.dryRun };
  const given = new Map<string, Extraction>();
  for (const trajectory of trajectories) {
    given.set(trajectory.key, extractionOf(trajectory, folder, reading));
    options.onProgress?.(given.size, 0);
  }
  const earlier = before.sessions.flatMap((key) => (given.has(key) ? [] : (cachedExtraction(folder, key) ?? [])));
  const all = [...earlier, ...given.values()].sort((a, b) => a.at.localeCompare(b.at) || a.key.localeCompare(b.key));
  const readings = model
    ? planReadings(all).filter(({ extraction, question }) => given.has(extraction.key) || model.hasAnswered(question))
    : [];
  const unanswered = readings.filter(({ question }) => !model?.hasAnswered(question));
  const estimate = model ? estimateOf(model, unanswered) : null;
  const result: DreamResult = {
    trajectories: given.size,
    irrelevant: 0,
    estimate,
    changes: [],
    refused: [],
    skills: [],
    skipped,
  };
  if (options.dryRun) {
    return {
      ...result,
      requests: unanswered.map(({ extraction, question }) => ({ session: extraction.key, ...toSend(question) })),
    };
  }
  if (estimate && estimate.calls > 0 && (await options.approve?.(estimate)) === false) {
    throw new CarryoverError("REFUSED", "The dream was called off. Nothing was sent.");
  }

  const merged = new Set(before.merged);
  const found = await findingsIn(all, readings, model, options);
  const ledger = new Ledger(before.items);
  await consolidate(
    ledger,
    found.filter((finding) => !merged.has(findingId(finding)) && merged.add(findingId(finding))),
    model,
  );
  const after: State = {
    items: ledger.items,
    points: pointsOf(all),
    sessions: all.map(({ key }) => key),
    merged: [...merged],
  };

  const writes = destination.writes(before, after);
  const changesBefore = listChanges(destination).length;
  result.skills = destination.saveSkills(before, after);
  const includes = listChanges(destination)
    .slice(changesBefore)
    .map(({ id }) => id);
  applyChange(destination, { subject: DREAM, action: "revise", includes }, [
    ...writes,
    [stateFile, JSON.stringify(after)],
  ]);
  destination.refresh();
  const used = new Set([...after.items, ...after.points].flatMap(({ sessions }) => sessions));
  return {
    ...result,
    irrelevant: [...given.keys()].filter((key) => !used.has(key)).length,
    changes: changesBetween(before.items, after.items),
  };
}

export function destinationOf(store: Store | undefined, out: string | undefined): Destination {
  if (out !== undefined) return folderDestination(out);
  if (store) return storeDestination(store);
  throw new CarryoverError("USAGE", "A dream needs a repository, or a folder to write to.");
}

/** Consolidates many trajectories into task, user and environment memory. With `paths` and `out` it needs no store. */
export async function dream(store: Store | undefined, options: DreamOptions = {}): Promise<DreamResult> {
  const { paths = [], out, dryRun } = options;
  const destination = destinationOf(store, out);
  const skipped: Skipped[] = [];
  const trajectories =
    paths.length === 0 && store
      ? fromJournals(store, selectSessions(store, NOT_A_ROUTE))
      : fromTranscripts(paths, skipped);
  const work = (): Promise<DreamResult> =>
    dreamInto(destination, store ? withoutSettled(store, trajectories) : trajectories, skipped, options);
  try {
    const result = await (dryRun ? work() : exclusively(destination.project, work));
    if (!dryRun && result.estimate?.calls) clearFailures(destination.project);
    return result;
  } catch (error) {
    if (!(error instanceof CarryoverError) || error.code !== "MODEL_FAILED") throw error;
    noteFailure(destination.project, error.message);
    throw new CarryoverError(
      error.code,
      `${error.message}\nNo memory changed. Run the same command to go on from here.`,
    );
  }
}
