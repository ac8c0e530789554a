// Records with a `when`. Advice that comes with an action arrives after it, so a habit is told early where that can be
// foreseen, and otherwise stops the action once.
import type { Step } from "../../journal/event.ts";
import { appliesHere } from "../../memory/applies.ts";
import { MILESTONES, type Milestone } from "../../memory/enforce.ts";
import type { StoredRecord } from "../../memory/record.ts";
import { recordsByKeys } from "../../memory/records.ts";
import { isInForce, standingOf } from "../../memory/state.ts";
import type { Store } from "../../memory/store.ts";
import { type Action, actionOf, milestonesOf } from "../../rules/action.ts";
import { holdsAt } from "../../rules/breach.ts";
import { containsWords } from "../../text/terms.ts";
import { readSteps } from "../../work/session-lookup.ts";
import type { Candidate, Listener } from "../candidate.ts";
import { isInInstructions } from "../instructions.ts";
import { recordCandidate } from "../record-candidate.ts";
import { hasHeard } from "../told.ts";

const MAX_HABITS = 20;

/** An agent that was told a habit more steps ago than this may have lost sight of it. */
const FRESH_STEPS = 30;

const LABELS: Record<Milestone, string> = {
  commit: "Before a commit",
  push: "Before a push",
  pr: "For a pull request",
  finish: "Before you finish",
};

/** The names of git's own steps, which people use in every language. */
const NAMES: Partial<Record<Milestone, string[]>> = { commit: ["commit"], push: ["push"], pr: ["pr", "pull request"] };

function habitsAt(store: Store, moments: readonly Milestone[], listener?: Listener): StoredRecord[] {
  if (moments.length === 0) return [];
  const keys = moments.map((moment) => `when:${moment}`);
  return [...recordsByKeys(store, keys, MAX_HABITS)].filter(
    (record) =>
      (!record.applies || appliesHere(store.project, record.applies)) &&
      isInForce(standingOf(store, record)) &&
      !isInInstructions(store, record, listener),
  );
}

function habitLine(store: Store, record: StoredRecord, moments: readonly Milestone[]): Candidate {
  const moment = moments.find((one) => record.when?.includes(one)) ?? "finish";
  return { ...recordCandidate(store, record, standingOf(store, record)), kind: "habit", label: LABELS[moment] };
}

/** As with rules, only this user's own word may hold the agent up. A rule for the same moment does so by itself. */
function mayStop(store: Store, record: StoredRecord): boolean {
  const isOwn = record.basis === "user" && record.origin === "here" && standingOf(store, record).state === "current";
  return isOwn && store.config.guard === "block-once" && !(record.enforce && "passes" in record.enforce);
}

function isFresh(steps: readonly Step[], { id, quotes = [] }: StoredRecord, { key, agent }: Listener): boolean {
  const own = steps.map(({ event }) => event).filter((event) => event.agent === agent);
  return own
    .slice(own.findLastIndex(({ kind }) => kind === "compaction") + 1)
    .filter(({ kind }) => kind !== "tree" && kind !== "probe")
    .slice(-FRESH_STEPS)
    .some((event) =>
      event.kind === "told"
        ? event.ids.includes(id)
        : quotes.some(({ session, at }) => session === key && at === event.at),
    );
}

/** The habits for the steps that a request names. */
export function habitsForPrompt(store: Store, prompt: string, listener?: Listener): Candidate[] {
  const named = MILESTONES.filter((moment) => NAMES[moment]?.some((name) => containsWords(prompt, name)));
  return habitsAt(store, named, listener).map((record) => habitLine(store, record, named));
}

/** Once work has begun: how it should end, and the habits that will not be able to stop their action. */
export function habitsForEdit(store: Store, paths: readonly string[], listener?: Listener): Candidate[] {
  const sql =
    "select distinct id from record_keys cross join records using (row) where key in (select 'when:' || value from json_each(?))";
  const ids = store.db.all<{ id: string }>(sql, JSON.stringify(MILESTONES));
  if (!listener || ids.every(({ id }) => hasHeard(store, listener, id))) return [];
  return habitsAt(store, MILESTONES, listener)
    .filter((record) => record.when?.includes("finish") || !mayStop(store, record))
    .filter((record) => !hasHeard(store, listener, record.id) && paths.some((path) => holdsAt(record, path)))
    .map((record) => habitLine(store, record, MILESTONES));
}

/** The habits for a commit, push, pull request or finish that is about to happen. */
export function habitsOnAction(store: Store, action: Action, listener?: Listener): Candidate[] {
  const moments = milestonesOf(action);
  const habits = habitsAt(store, moments, listener);
  const steps = listener && habits.length > 0 ? readSteps(store, listener.key) : [];
  const turnBegan = action.finishes ? steps.findLastIndex(({ event }) => event.kind === "prompt" && !event.agent) : -1;
  const edited = steps.slice(turnBegan + 1).flatMap(({ event }) => actionOf(event, store.project.root)?.edits ?? []);
  const isDue = (record: StoredRecord): boolean =>
    (!action.finishes && (record.paths.length === 0 || !listener)) || edited.some(({ path }) => holdsAt(record, path));
  return habits.filter(isDue).map((record) => ({
    ...habitLine(store, record, moments),
    deny: listener !== undefined && mayStop(store, record) && !isFresh(steps, record, listener),
  }));
}
