import type { Command } from "commander";
import { type SkillTrialOptions, withSkillTrials } from "../bench/skill-trials.ts";
import { type SkillTest, type Trials, testSkill } from "../learning/gate/ladder.ts";
import { type Optimized, optimizeSkill, type Tally } from "../learning/gate/optimize.ts";
import { FEWEST_PAIRS } from "../learning/gate/statistics.ts";
import { openModel } from "../learning/models/model.ts";
import type { ModelOptions } from "../learning/operations.ts";
import { getSkill } from "../learning/skills/catalog.ts";
import { withStore } from "../lifecycle/open.ts";
import { CarryoverError } from "../project/errors.ts";
import { shortPath } from "../project/paths.ts";
import { count } from "../project/text.ts";
import { withProgress } from "./interaction.ts";
import { type JsonFlag, reporting } from "./options.ts";
import { print, table } from "./output.ts";
import { agentOptions, atLeast, consent } from "./trials.ts";

type TrialFlags = JsonFlag & SkillTrialOptions & { yes?: boolean };
type TestFlags = Omit<TrialFlags, "tasks"> & { tasks?: string; reproduce?: boolean };

function withTrials<T>(flags: TrialFlags, work: (trials: Trials) => Promise<T>): Promise<T> {
  return withProgress("Pairs of runs", (onProgress) =>
    withSkillTrials({ ...flags, onProgress }, async (trials, skipped) => {
      for (const { name, problem } of skipped) console.error(`Skipped ${name}: ${problem}`);
      await consent(`an agent many times on ${count(trials.tasks.length, "task")}`, flags.yes);
      return work(trials);
    }),
  );
}

function describeTest({ name, rungs, trust, verdict, inUse, retired }: SkillTest): string {
  return [
    table(rungs.map(({ level, result, detail }) => [level, result, detail])),
    inUse.shown > 0 && `In use, ${inUse.passed} of ${count(inUse.shown, "session")} that were shown it ended well.`,
    `Trust: ${trust}. Against no skill: ${verdict}.`,
    retired && `Retired. To bring it back: carryover skills approve ${name}`,
  ]
    .filter(Boolean)
    .join("\n");
}

async function test(name: string, flags: TestFlags): Promise<void> {
  const { tasks, reproduce } = flags;
  if (!tasks && (flags.agent ?? flags.agentCommand ?? flags.agentModel ?? flags.agentUrl))
    throw new CarryoverError("USAGE", "Give the agent its tasks with --tasks.");
  const result = await withStore(undefined, async (store) => {
    const { failing, remedy } = getSkill(store, name);
    if (reproduce && failing && remedy)
      await consent(`${JSON.stringify(failing)} and ${JSON.stringify(remedy)}`, flags.yes);
    const climb = (trials?: Trials): Promise<SkillTest> => testSkill(store, name, { reproduce, trials });
    return tasks ? withTrials({ ...flags, tasks }, climb) : climb();
  });
  print(flags, result, describeTest);
  if (result.rungs.some((rung) => rung.result === "failed")) process.exitCode = 1;
}

function describeOptimized({ rounds, tasks, unseen, saved }: Optimized): string {
  const lines = rounds.flatMap(({ edits, accepted, reason }, index) => [
    `Round ${index + 1}: ${accepted ? "accepted. " : edits.length > 0 ? "rejected. " : ""}${reason}`,
    ...edits.map(
      ({ operation, target, text }) =>
        `  ${operation} ${[target, text]
          .filter(Boolean)
          .map((part) => JSON.stringify(part))
          .join(" ")}`,
    ),
  ]);
  if (!saved || !unseen) return [...lines, "The skill is unchanged."].join("\n");
  const score = ({ passed, trials }: Tally): string => `${passed} of ${trials}`;
  return [
    ...lines,
    `On ${count(tasks.unseen.length, "task")} that the gate never saw, ${score(unseen.before)} runs passed before and ${score(unseen.after)} after.`,
    saved.outcome === "held" ? `Held for approval. ${saved.reason}` : `Saved: ${shortPath(saved.file)}`,
  ].join("\n");
}

async function optimize(name: string, flags: TrialFlags & ModelOptions & { rounds: number }): Promise<void> {
  const model = openModel(flags);
  if (!model) throw new CarryoverError("USAGE", "A model must write the edits. Name one with --model PROVIDER:NAME.");
  const result = await withStore(undefined, (store) => {
    // A wrong name is told before the question is asked.
    getSkill(store, name);
    return withTrials(flags, (trials) => optimizeSkill(store, name, { model, trials, rounds: flags.rounds }));
  });
  print(flags, result, describeOptimized);
}

/** Adds `test` and `optimize` to the `skills` command. */
export function defineGate(skills: Command): void {
  const gated = (verb: string, description: string, ...examples: string[]): Command =>
    agentOptions(
      reporting(
        skills.command(verb),
        description,
        ...examples.map((flags) => `skills ${verb} use-when-running-tests${flags}`),
      ),
    )
      .argument("<name>", "the skill's name")
      .option("--agent-model <name>", "the agent's model")
      .option("--pairs <count>", "the most pairs of runs for one verdict", atLeast(FEWEST_PAIRS), 20);
  const tasks = ["--tasks <folder>", "Harbor tasks that the skill should help with"] as const;

  gated(
    "test",
    "Test whether a skill is well formed, findable, reproduced and proven",
    "",
    " --tasks ../tasks --agent codex",
  )
    .option(...tasks)
    .option("--reproduce", "run the commands that the skill records, in a clone")
    .action(test);

  gated(
    "optimize",
    "Edit a skill, keeping only what paired runs show to be better",
    " --tasks ../tasks --agent codex --model claude",
  )
    .requiredOption(...tasks)
    .option("--model <provider:name>", "the model that writes the edits")
    .option("--base-url <url>", "that model's server")
    .option("--rounds <count>", "the most sets of edits to try", atLeast(1), 3)
    .action(optimize);
}
