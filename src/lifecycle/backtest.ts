import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Outcome } from "../evidence/outcome.ts";
import type { Failure } from "../failures/failure.ts";
import { likelyFailures } from "../failures/list.ts";
import { describeFailure } from "../failures/wording.ts";
import { syncRecords } from "../memory/record-sync.ts";
import { isInitialised } from "../project/config.ts";
import { CarryoverError } from "../project/errors.ts";
import { locateProject, type Project } from "../project/project.ts";
import { type PastViolation, replayRules } from "../rules/history.ts";
import { allRules, type Rule } from "../rules/rule.ts";
import { type ReadSession, readTranscripts } from "../transcripts/read.ts";
import { openStore } from "./open.ts";
import { type Replayed, replay, withThrowawayStore } from "./replay.ts";
import { replayTold, type ToldSession } from "./replay-told.ts";

export interface BacktestOptions {
  /** Transcripts, or folders of them. Default: those of the repository that holds `cwd`. */
  paths?: readonly string[];
  cwd?: string;
  /** Also give each session's brief and each prompt's note. */
  told?: boolean;
}

export interface BacktestCommand {
  callId: string | null;
  command: string;
  outcome: Outcome;
  /** The guard would have stopped it. */
  warned: boolean;
  /** Its failure was recognised from an earlier session. */
  recalled: boolean;
  /** The fix that the agent would have been given. */
  fix: string | null;
}

export interface BacktestSummary {
  sessions: number;
  commands: number;
  failures: number;
  /** Failures that the host reported as successes. */
  hidden: number;
  /** Failures that an earlier session had met, and those of them for which a fix was known. */
  repeats: number;
  repeatsWithFix: number;
  warnings: number;
  /** Warnings before a command that then worked. */
  wrongWarnings: number;
  /** From the step before each repeat to the step after it. */
  secondsOnRepeats: number;
  /** What the next session would be told of. */
  lessons: { text: string; sessions: number }[];
  /** Files that could not be read. */
  skipped: { path: string; reason: string }[];
}

export interface BacktestRule {
  id: string;
  text: string;
  /** The ids of the calls that it would have stopped. A turn that it would have sent back has none, and is left out. */
  fired: string[];
  /** Each action that it would have stopped. */
  actions: Omit<PastViolation, "stopped">[];
}

export interface Backtest {
  summary: BacktestSummary;
  commands: BacktestCommand[];
  /** The project's rules, and those that the user stated in these sessions. */
  rules: BacktestRule[];
  /** With `told`, in the order in which they began. */
  sessions?: ToldSession[];
}

const MOST_LESSONS = 5;

function reportOn({ event, outcome, warning, recall, fix }: Replayed): BacktestCommand {
  const told = { warned: warning !== undefined, recalled: recall !== undefined, fix: fix ?? null };
  return { callId: event.callId ?? null, command: event.command, outcome, ...told };
}

function lessonOf(failure: Failure): BacktestSummary["lessons"][number] {
  return { text: describeFailure(failure, 90), sessions: failure.sessions };
}

function projectRules(project: Project, scratch: string): Rule[] {
  const hasStore = existsSync(project.localDir);
  if (!hasStore && !isInitialised(project)) return [];
  // Opening a store would create one, so the rules of a fresh clone are indexed elsewhere.
  const store = openStore(hasStore ? project : { ...project, localDir: scratch, writableDir: scratch });
  try {
    syncRecords(store);
    return allRules(store);
  } finally {
    store.close();
  }
}

function reportOnRules(rules: readonly Rule[], sessions: readonly ReadSession[]): BacktestRule[] {
  const distinct = rules.filter(({ id }, index) => rules.findIndex((other) => other.id === id) === index);
  return [...replayRules(distinct, sessions).violations].map(([{ id, text }, violations]) => {
    const actions = violations.flatMap(({ stopped, ...action }) => (stopped ? action : []));
    return { id, text, fired: actions.flatMap(({ callId }) => callId ?? []), actions };
  });
}

/** Replays history to show what Carryover would have caught. It changes nothing and runs no recorded command. */
export function backtest({ paths = [], cwd = process.cwd(), told }: BacktestOptions = {}): Backtest {
  const project = locateProject(cwd);
  const { sessions, skipped } = readTranscripts(paths, project);
  if (sessions.length === 0) {
    const cause = skipped[0] ? `${skipped[0].path}: ${skipped[0].reason}` : "No transcripts were found.";
    throw new CarryoverError("NOT_FOUND", `${cause} Give the path of a transcript, or of a folder of them.`);
  }
  return withThrowawayStore((store) => {
    const replayed = replay(store, sessions);
    const repeats = replayed.filter(({ recall }) => recall);
    const warned = replayed.filter(({ warning }) => warning);
    const summary: BacktestSummary = {
      sessions: sessions.length,
      commands: replayed.length,
      failures: replayed.filter(({ outcome }) => outcome === "failed").length,
      hidden: replayed.filter(({ hidden }) => hidden).length,
      repeats: repeats.length,
      repeatsWithFix: repeats.filter(({ fix }) => fix).length,
      warnings: warned.length,
      wrongWarnings: warned.filter(
        ({ outcome, event }) => outcome !== "failed" && (outcome !== "unknown" || event.status === "ok"),
      ).length,
      secondsOnRepeats: Math.round(repeats.reduce((total, { spentMs }) => total + spentMs, 0) / 1000),
      lessons: likelyFailures(store, MOST_LESSONS).map(lessonOf),
      skipped,
    };
    const rules = reportOnRules(
      [...projectRules(project, join(store.project.root, "rules")), ...allRules(store)],
      sessions,
    );
    return { summary, commands: replayed.map(reportOn), rules, ...(told && { sessions: replayTold(sessions) }) };
  });
}
