import { isDeepStrictEqual } from "node:util";
import { redact } from "../../journal/redact.ts";
import type { Store } from "../../memory/store.ts";
import { CarryoverError } from "../../project/errors.ts";
import { fingerprint } from "../../project/text.ts";
import { reasonsToReview } from "../../safety/hazards.ts";
import type { Model } from "../models/model.ts";
import type { SavedSkill } from "../operations.ts";
import { getSkill } from "../skills/catalog.ts";
import type { SkillDraft } from "../skills/skill.ts";
import { saveSkill } from "../skills/store.ts";
import { applyEdits, type Edit, proposeEdits, readRejections, rememberRejection } from "./edits.ts";
import { describeComparison, skillContext } from "./ladder.ts";
import { comparePaired, type PairedOptions } from "./paired.ts";
import { checkForm } from "./rungs.ts";

export interface OptimizeOptions {
  model: Model;
  trials: PairedOptions;
  rounds: number;
}

/** The editor sees runs of the first, the gate decides on the second, and only the report touches the third. */
export interface Split {
  study: string[];
  gate: string[];
  unseen: string[];
}

export interface Round {
  edits: Edit[];
  accepted: boolean;
  reason: string;
}

export interface Tally {
  passed: number;
  trials: number;
  errors: number;
}

export interface Optimized {
  name: string;
  tasks: Split;
  rounds: Round[];
  /** On the tasks that neither the editor nor the gate saw; null when no edit was accepted. */
  unseen: { before: Tally; after: Tally } | null;
  saved: SavedSkill | null;
}

const UNSEEN_ATTEMPTS = 3;

/** By name alone, so that running again on the same tasks cannot deal an unseen task to the gate. */
export function splitTasks(tasks: readonly string[]): Split {
  if (tasks.length < 3) {
    throw new CarryoverError("USAGE", "Give at least three tasks: to study, to gate edits on, and to report on.");
  }
  const ordered = tasks.toSorted((a, b) => (fingerprint(a) < fingerprint(b) ? -1 : 1));
  const third = (part: number): string[] => ordered.filter((_, index) => index % 3 === part);
  return { gate: third(0), study: third(1), unseen: third(2) };
}

async function failedRuns(skill: SkillDraft, { tasks, runTrial }: PairedOptions): Promise<string[]> {
  const runs = [];
  for (const task of tasks) runs.push(await runTrial(task, skillContext(skill)));
  if (runs.every(({ outcome }) => outcome === "error")) {
    throw new CarryoverError("MODEL_FAILED", `No trial could be run: ${runs[0]?.problem}`);
  }
  return runs.flatMap(({ outcome, trace = "" }) => (outcome === "failed" ? redact(trace) : []));
}

/** The edited skill if it passes the gate. What needs no trial is checked first. */
async function gate(
  store: Store,
  skill: SkillDraft,
  edits: Edit[],
  trials: PairedOptions,
): Promise<{ reason: string; edited?: SkillDraft }> {
  const applied = applyEdits(skill.body, edits);
  if ("problem" in applied) return { reason: applied.problem };
  // An edit that turns a check off would win its trials.
  const changedLines = applied.body.split("\n").filter((line) => !skill.body.split("\n").includes(line));
  const hazards = reasonsToReview(changedLines.join("\n"));
  if (hazards.length > 0) return { reason: `It ${hazards.join(", and ")}.` };
  const edited = { ...skill, body: applied.body };
  const form = checkForm(store, edited);
  if (form.result === "failed") return { reason: form.detail };
  const comparison = await comparePaired(skillContext(edited), skillContext(skill), trials);
  return { reason: describeComparison(comparison), edited: comparison.verdict === "better" ? edited : undefined };
}

async function scoreUnseen(
  skills: Record<"before" | "after", SkillDraft>,
  { tasks, runTrial }: PairedOptions,
): Promise<Optimized["unseen"]> {
  const tallies = { before: { passed: 0, trials: 0, errors: 0 }, after: { passed: 0, trials: 0, errors: 0 } };
  for (const task of Array.from({ length: UNSEEN_ATTEMPTS }, () => tasks).flat()) {
    for (const side of ["before", "after"] as const) {
      const { outcome } = await runTrial(task, skillContext(skills[side]));
      tallies[side][outcome === "error" ? "errors" : "trials"]++;
      if (outcome === "passed") tallies[side].passed++;
    }
  }
  return tallies;
}

/** Has a model make small edits to a skill, and keeps only those that paired runs show to be better. */
export async function optimizeSkill(
  store: Store,
  name: string,
  { model, trials, rounds: most }: OptimizeOptions,
): Promise<Optimized> {
  const before = getSkill(store, name);
  const tasks = splitTasks(trials.tasks);
  const rounds: Round[] = [];
  let skill: SkillDraft = before;
  let saved: SavedSkill | null = null;
  while (rounds.length < most) {
    const failures = await failedRuns(skill, { ...trials, tasks: tasks.study });
    const rejections = readRejections(store.project, name);
    const edits = failures.length > 0 ? await proposeEdits(model, skill, failures, rejections) : [];
    if (edits.length === 0) {
      const reason =
        failures.length > 0 ? "The model proposed no edit." : "No run failed, so there is nothing to mend.";
      rounds.push({ edits, accepted: false, reason });
      break;
    }
    // Trying one edit again and again would get it through the gate by luck.
    if (rejections.some((rejection) => isDeepStrictEqual(rejection.edits, edits))) {
      rounds.push({ edits, accepted: false, reason: "It was rejected before." });
      continue;
    }
    const { reason, edited } = await gate(store, skill, edits, {
      ...trials,
      tasks: tasks.gate,
      seed: `${trials.seed}:${rounds.length}`,
    });
    rounds.push({ edits, accepted: edited !== undefined, reason });
    if (!edited) {
      rememberRejection(store.project, name, { edits, reason });
      continue;
    }
    skill = edited;
    // It beat its earlier text, which does not show that it beats having no skill.
    saved = saveSkill(store, { ...skill, trust: "well-formed", author: model.name }, { personal: !before.shared });
  }
  const unseen = saved && (await scoreUnseen({ before, after: skill }, { ...trials, tasks: tasks.unseen }));
  return { name, tasks, rounds, unseen, saved };
}
