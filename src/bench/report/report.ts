import { basename } from "node:path";
import type { Skipped } from "../suite/select.ts";
import { corpusHash, HALVES, TEMPLATES } from "../suite/suite.ts";
import { MEMORY_TYPES } from "../suite/template.ts";
import { type Disclosure, harness, INTEREST } from "./disclosure.ts";
import { readDisclosure, readJobs, type TrialRecord } from "./jobs.ts";
import { type ArmScore, scoreArm } from "./score.ts";

export interface ArmReport extends ArmScore {
  /** The name of the job's folder. */
  arm: string;
  agent: string;
  model: string | null;
  /** The arm that its lift is over: `none`, or else the first job of the same agent and model. */
  baseline: string | null;
  /** The same score for each half and each type of memory, where the tasks are the built-in ones. */
  by: Record<string, ArmScore>;
  tasks: { task: string; passed: number; trials: number }[];
}

export interface AgentReport {
  tier: "agent";
  /** Over all arms. */
  passed: number;
  trials: number;
  errors: Skipped[];
  arms: ArmReport[];
  /** No model took part, so the scores show that the tasks and the harness work, and nothing about an agent. */
  scripted: boolean;
  skipped: Skipped[];
  disclosures: Disclosure[];
  interest: string;
}

const unique = <T>(items: readonly T[]): T[] => [...new Set(items)];

function inGroup(trials: readonly TrialRecord[], group: string): TrialRecord[] {
  const names = TEMPLATES.filter(({ half, memory }) => half === group || memory === group).map(({ name }) => name);
  return trials.filter(({ task }) => names.includes(task.replace(/^carryover\//, "")));
}

/** The jobs of one agent and model, which are the only ones that can be paired. */
function reportArms(trials: readonly TrialRecord[]): ArmReport[] {
  const jobs = unique(trials.map(({ job }) => job));
  const named = (name: string): string | undefined => jobs.find((job) => basename(job) === name);
  const of = (job: string | undefined): TrialRecord[] => trials.filter((trial) => trial.job === job);
  const first = named("none") ?? jobs[0] ?? "";
  const gold = of(named("gold"));
  return unique([first, ...jobs]).map((job) => {
    const [own, baseline] = [of(job), job === first ? [] : of(first)];
    const groups = [...HALVES, ...MEMORY_TYPES].filter((group) => inGroup(own, group).length > 0);
    return {
      arm: basename(job),
      agent: own[0]?.agent ?? "",
      model: own[0]?.model ?? null,
      baseline: job === first ? null : basename(first),
      ...scoreArm(own, baseline, gold),
      by: Object.fromEntries(groups.map((group) => [group, scoreArm(inGroup(own, group), baseline, gold)])),
      tasks: unique(own.map(({ task }) => task)).map((task) => {
        const { passed, trials } = scoreArm(
          own.filter((trial) => trial.task === task),
          [],
          [],
        );
        return { task, passed, trials };
      }),
    };
  });
}

/** As much as a Harbor job's own results tell. */
function discloseJobs(trials: readonly TrialRecord[]): Disclosure {
  return {
    harness: `Harbor job folders, read by ${harness()}`,
    agent: unique(trials.map(({ agent, version }) => [agent, version].join(" ").trim())).join(", "),
    models: unique(trials.flatMap(({ model }) => model ?? [])),
    prompts: "the agent's own; a job's results do not hold them",
    limits: "as in each trial's config",
    corpus: "the jobs' tasks",
    corpusHash: corpusHash(unique(trials.map(({ task, checksum }) => `${task} ${checksum}`)).sort()),
    arms: {},
  };
}

/** Scores runs of ours and Harbor's job folders alike, from each trial's own result. */
export function reportOn(paths: readonly string[]): AgentReport {
  const { trials, skipped } = readJobs(paths);
  const runner = ({ agent, model }: TrialRecord): string => `${agent}\n${model}`;
  const arms = unique(trials.map(runner)).flatMap((key) => reportArms(trials.filter((trial) => runner(trial) === key)));
  const ours = paths.flatMap((path) => readDisclosure(path) ?? []);
  const { passed, trials: finished } = scoreArm(trials, [], []);
  return {
    tier: "agent",
    passed,
    trials: finished,
    errors: trials.flatMap(({ job, task, problem }) =>
      problem ? { name: `${task} in ${basename(job)}`, problem } : [],
    ),
    arms,
    scripted: trials.some(({ agent }) => agent === "oracle" || agent === "nop"),
    skipped,
    disclosures: ours.length === paths.length ? ours : [...ours, discloseJobs(trials)],
    interest: INTEREST,
  };
}
