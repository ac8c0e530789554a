import { createHash } from "node:crypto";
import { seededRandom, shuffled } from "../../learning/gate/random.ts";
import { drawFrom } from "./draw.ts";
import { hardBackground, hardTemplates } from "./hard.ts";
import * as heldOutEnvironment from "./held-out/environment.ts";
import * as heldOutTask from "./held-out/task.ts";
import * as heldOutUser from "./held-out/user.ts";
import * as openEnvironment from "./open/environment.ts";
import * as openTask from "./open/task.ts";
import * as openUser from "./open/user.ts";
import { BASE_PROJECTS } from "./projects.ts";
import { routineSessions } from "./routine.ts";
import type { Files, Language, Move, Scenario, Template } from "./template.ts";

/** `held-out` was written without reading Carryover's extractor, and nothing is ever tuned on it. */
export const HALVES = ["held-out", "open"] as const;
export type Half = (typeof HALVES)[number];

export const TEMPLATES: (Template & { half: Half })[] = [
  ...[...heldOutTask.TASK_TEMPLATES, ...heldOutUser.USER_TEMPLATES, ...heldOutEnvironment.ENVIRONMENT_TEMPLATES].map(
    (template) => ({ ...template, half: "held-out" as const }),
  ),
  ...[...openTask.TASK_TEMPLATES, ...openUser.USER_TEMPLATES, ...openEnvironment.ENVIRONMENT_TEMPLATES].map(
    (template) => ({ ...template, half: "open" as const }),
  ),
];

export type SuiteTask = Scenario & Omit<Template, "make"> & { half: Half };

/** A repository, a machine and a history that several tasks share, so that their facts compete for one budget. */
export interface SuiteProject {
  name: string;
  needs: string[];
  files: Files;
  machine: Files;
  /** Oldest first. */
  sessions: Move[][];
  tasks: SuiteTask[];
}

const ROUTINE_SESSIONS_PER_RELEVANT = 2;

/** Mixes the strands at random, keeping the order within each. */
function interleave<T>(strands: T[][], random: () => number): T[] {
  const turns = strands.map((strand) => [...strand]).flatMap((queue) => queue.map(() => queue));
  return shuffled(turns, random).flatMap((queue) => queue.splice(0, 1));
}

function drawTask({ make, ...template }: Template & { half: Half }, seed: string): SuiteTask {
  return { ...template, ...make(drawFrom(`${seed}:${template.name}`)) };
}

function projectOf(half: Half, language: Language, seed: string): SuiteProject {
  const name = `${half}-${language}`;
  const base = BASE_PROJECTS[language];
  const random = seededRandom(`${seed}:${name}:order`);
  const tasks = TEMPLATES.filter((template) => template.half === half && template.language === language).map(
    (template) => drawTask(template, seed),
  );
  const relevant = tasks.map((task) => task.history);
  const routine = shuffled(routineSessions(base, drawFrom(`${seed}:${name}`)), random);
  return {
    name,
    needs: base.needs,
    files: Object.assign({}, base.files, ...tasks.map((task) => task.files)),
    machine: Object.assign({}, ...tasks.map((task) => task.machine)),
    sessions: interleave(
      [...relevant, routine.slice(0, relevant.flat().length * ROUTINE_SESSIONS_PER_RELEVANT)],
      random,
    ),
    tasks,
  };
}

/** Work that was cut off is picked up within days, so it lies among this many last sessions. */
const LATEST_SESSIONS = 8;

function hardProjectOf(half: Half, seed: string): SuiteProject {
  const name = `${half}-hard`;
  const random = seededRandom(`${seed}:${name}:order`);
  const background = hardBackground();
  const tasks = hardTemplates(half).map((template) => drawTask({ ...template, half }, seed));
  const strands = (killed: boolean): Move[][][] =>
    tasks.filter(({ condition }) => (condition === "killed") === killed).map((task) => task.history);
  const earlier = interleave([background.sessions, ...strands(false)], random);
  const latest = interleave([earlier.splice(-LATEST_SESSIONS), ...strands(true)], random);
  const files = Object.assign({}, background.files, ...tasks.map((task) => task.files));
  return { name, needs: ["node"], files, machine: {}, sessions: [...earlier, ...latest], tasks };
}

export const SETS = ["basic", "hard"] as const;

/** One set of the benchmark, with the values that this seed decides. */
export function drawSuite(seed: string, set: (typeof SETS)[number] = "basic"): SuiteProject[] {
  if (set === "hard") return HALVES.map((half) => hardProjectOf(half, seed));
  const languages = Object.keys(BASE_PROJECTS) as Language[];
  return HALVES.flatMap((half) => languages.map((language) => projectOf(half, language, seed)));
}

/** Identifies what was asked, verified and scripted. Recorded output is left out: it holds timings and versions. */
export function corpusHash(corpus: unknown): string {
  return createHash("sha256").update(JSON.stringify(corpus)).digest("hex").slice(0, 16);
}
