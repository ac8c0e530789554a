import { basename, dirname, sep } from "node:path";
import { hardTemplates } from "../suite/hard.ts";
import type { Skipped } from "../suite/select.ts";
import { corpusHash, HALVES, TEMPLATES } from "../suite/suite.ts";
import { MEMORY_TYPES } from "../suite/template.ts";
import { type Disclosure, harness, INTEREST } from "./disclosure.ts";
import { readJobs, type TrialRecord } from "./jobs.ts";
import { type ArmScore, scoreArm, tally } from "./score.ts";

export interface ArmReport extends ArmScore {
  /** The name of the job's folder, after a folder above it where jobs share a name. */
  arm: string;
  agent: string;
  model: string | null;
  /** The arm that its lift is over: of the same agent, model and corpus, the nearest `none`, or else the first job. */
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
  const hard = HALVES.flatMap((half) => hardTemplates(half).map((template) => ({ ...template, half })));
  const names = [...TEMPLATES, ...hard].flatMap(({ name, half, memory }) =>
    half === group || memory === group ? name : [],
  );
  return trials.filter(({ task }) => names.includes(task.replace(/^carryover\//, "")));
}

/** A job's folder name. Namesakes are told apart by the first folder in which their paths differ. */
function labelOf(job: string, jobs: readonly string[]): string {
  const namesakes = jobs.filter((other) => basename(other) === basename(job)).map((other) => other.split(sep));
  const parts = job.split(sep);
  const differing = parts.slice(0, -1).filter((part, index) => namesakes.some((other) => other[index] !== part));
  return [...differing, basename(job)].join("/");
}

/** The jobs of one agent and model. Runs on different corpora share task names, but cannot be paired. */
function reportArms(trials: readonly TrialRecord[]): ArmReport[] {
  const jobs = unique(trials.map(({ job }) => job));
  const of = (job: string | undefined): TrialRecord[] => trials.filter((trial) => trial.job === job);
  const corpusOf = (job: string): string | undefined => of(job)[0]?.run?.corpusHash;
  const reports = jobs.map((job): ArmReport => {
    const comparable = jobs.filter((other) => corpusOf(other) === corpusOf(job));
    // Runs of one arm each, as on a folder of tasks, are compared with each other.
    const isAlone = !comparable.some((other) => other !== job && dirname(other) === dirname(job));
    const nearest = (name: string): string | undefined => {
      const named = comparable.filter((other) => basename(other) === name);
      return named.find((other) => dirname(other) === dirname(job) && !isAlone) ?? named[0];
    };
    const first = nearest("none") ?? comparable[0] ?? job;
    const [own, baseline] = [of(job), job === first ? [] : of(first)];
    const gold = of(nearest("gold"));
    const groups = [...HALVES, ...MEMORY_TYPES].filter((group) => inGroup(own, group).length > 0);
    return {
      arm: labelOf(job, jobs),
      agent: own[0]?.agent ?? "",
      model: own[0]?.model ?? null,
      baseline: job === first ? null : labelOf(first, jobs),
      ...scoreArm(own, baseline, gold),
      by: Object.fromEntries(groups.map((group) => [group, scoreArm(inGroup(own, group), baseline, gold)])),
      tasks: unique(own.map(({ task }) => task)).map((task) => ({
        task,
        ...tally(own.filter((trial) => trial.task === task)),
      })),
    };
  });
  return reports.toSorted((a, b) => Number(a.baseline !== null) - Number(b.baseline !== null));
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
  const ours = new Map(trials.flatMap(({ run }) => (run ? [[JSON.stringify(run), run]] : [])));
  const harbors = trials.filter(({ run }) => !run);
  const isOurs = HALVES.some((half) => inGroup(trials, half).length > 0);
  return {
    tier: "agent",
    ...tally(trials),
    errors: trials.flatMap(({ job, task, problem }) =>
      problem ? { name: `${task} in ${basename(job)}`, problem } : [],
    ),
    arms,
    scripted: trials.some(({ agent }) => agent === "oracle" || agent === "nop"),
    skipped,
    disclosures: [...ours.values(), ...(harbors.length > 0 ? [discloseJobs(harbors)] : [])],
    interest: isOurs ? INTEREST : `${INTEREST} These tasks are not from it.`,
  };
}
