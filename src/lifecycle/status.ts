import { readTroubles, type Trouble } from "../journal/troubles.ts";
import { brokenSkills } from "../learning/skills/catalog.ts";
import { type LearningStatus, learningStatus } from "../learning/status.ts";
import { hasCheckout, offeredLibraries } from "../libraries/subscriptions.ts";
import { unsharedRecords } from "../memory/curate.ts";
import { acceptedLibraries, type Library } from "../memory/libraries.ts";
import type { Basis, Kind, State } from "../memory/record.ts";
import { brokenRecords } from "../memory/records.ts";
import { type SearchStatus, searchStatus } from "../memory/search/semantic/switch.ts";
import type { Store } from "../memory/store.ts";
import { configFile, isInitialised } from "../project/config.ts";
import { DAY_MS } from "../project/dates.ts";
import { count } from "../project/text.ts";
import { suggestedRecords } from "../review/records.ts";
import { enforceProblem } from "../rules/account.ts";
import { NOT_A_ROUTE, selectSessions } from "../work/sessions.ts";
import { describeSession, type LoggedSession } from "./log.ts";
import { proposePrunes, surveyRecords } from "./prune.ts";

export interface Status {
  root: string;
  initialised: boolean;
  records: {
    total: number;
    byKind: Partial<Record<Kind, number>>;
    byBasis: Partial<Record<Basis, number>>;
    byState: Partial<Record<State, number>>;
    unshared: number;
    prunable: number;
  };
  /** Files that could not be read as records, skills or settings. */
  broken: { file: string; problem: string }[];
  sessions: { total: number; last?: LoggedSession };
  learning: LearningStatus;
  search: SearchStatus;
  /** `offered` are named in the committed config, and unused until this user adds them. */
  libraries: { accepted: Library[]; offered: string[] };
  /** What went wrong in hooks and background work during the last week. */
  troubles: Trouble[];
  /** The most useful thing to fix. */
  next?: string;
}

const TROUBLE_DAYS = 7;

function tally<Key extends string>(keys: Key[]): Partial<Record<Key, number>> {
  const counts: Partial<Record<Key, number>> = {};
  for (const key of keys) counts[key] = (counts[key] ?? 0) + 1;
  return counts;
}

function nextStep(
  { initialised, broken, troubles, records, libraries, learning }: Status,
  idIn: (state: State) => string | undefined,
  hasHooksFired: boolean,
  suggestions: number,
  malformedRule: string | undefined,
): string | undefined {
  if (broken[0]) return `Fix ${broken[0].file}, which is being skipped.`;
  if (malformedRule) return `Mend a rule that cannot be read: \`carryover show ${malformedRule}\`.`;
  const lost = libraries.accepted.find((library) => !hasCheckout(library));
  if (lost) return `Run \`carryover library sync\`: this machine has no copy of ${lost.name}.`;
  if (!initialised) return "Run `carryover init` to connect your agents.";
  if (troubles.length > 0) return "Run `carryover doctor` to find the cause of the trouble above.";
  if (learning.failures) return "Mend what made learning fail, then run `carryover learn` again.";
  if (learning.skills.pending > 0) return "Run `carryover skills list`, and approve or retire what is pending.";
  const [contradicted, stale] = [idIn("contradicted"), idIn("stale")];
  if (contradicted)
    return `Settle a contradiction: \`carryover show ${contradicted}\`, then forget or supersede one side.`;
  if (stale) return `Check a stale record: \`carryover show ${stale}\`, then remember it again or forget it.`;
  if (suggestions > 0) return `Run \`carryover review\` to keep or reject ${count(suggestions, "suggestion")}.`;
  if (records.unshared > 0)
    return `Run \`carryover share\` to give your team ${count(records.unshared, "record")} that only this clone has.`;
  if (records.prunable > 0) return "Run `carryover prune` to see what can be set aside.";
  return hasHooksFired
    ? undefined
    : "No agent has been seen in this clone yet. `carryover doctor` shows whether its hooks are wired and trusted.";
}

export function status(store: Store): Status {
  const { project } = store;
  const survey = surveyRecords(store);
  const [last] = selectSessions(store, NOT_A_ROUTE, [], 1);
  const since = new Date(store.now().getTime() - TROUBLE_DAYS * DAY_MS).toISOString();
  const result: Status = {
    root: project.root,
    initialised: isInitialised(project),
    records: {
      total: survey.length,
      byKind: tally(survey.map(({ record }) => record.kind)),
      byBasis: tally(survey.map(({ record }) => record.basis)),
      byState: tally(survey.map(({ standing }) => standing.state)),
      unshared: unsharedRecords(store).length,
      prunable: proposePrunes(store, survey).length,
    },
    broken: [
      ...brokenRecords(store),
      ...brokenSkills(store),
      ...(store.configProblems ?? []).map((problem) => ({ file: configFile(project), problem })),
    ],
    learning: learningStatus(store),
    search: searchStatus(store),
    libraries: { accepted: acceptedLibraries(project), offered: offeredLibraries(store).map(({ url }) => url) },
    sessions: {
      total: store.db.get<{ n: number }>(`select count(*) n from sessions where ${NOT_A_ROUTE}`)?.n ?? 0,
      last: last && describeSession(last),
    },
    troubles: readTroubles(project).filter((trouble) => trouble.at >= since),
  };
  return {
    ...result,
    next: nextStep(
      result,
      (state) => survey.find(({ record, standing }) => record.file && standing.state === state)?.record.id,
      selectSessions(store, `session ->> 'origin' = 'live' and ${NOT_A_ROUTE}`, [], 1).length > 0,
      suggestedRecords(store).length,
      survey.find(({ record }) => !record.archived && enforceProblem(record))?.record.id,
    ),
  };
}
