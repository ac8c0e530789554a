import picomatch from "picomatch";
import { CarryoverError, oneOf } from "../../project/errors.ts";
import { isOnPath } from "../../project/program.ts";
import { drawSuite, SETS, type SuiteProject, type SuiteTask } from "./suite.ts";

/** Something that could not be used. It is named, and the rest go on. */
export interface Skipped {
  name: string;
  problem: string;
}

export interface Selection {
  seed: string;
  /** One of `SETS`. Default: `basic`. */
  set?: string;
  /** Patterns for a task's name, half, memory type or language. A task that matches any is taken. */
  only?: string[];
}

export function describeSelection({ seed, set = "basic", only }: Selection): string {
  return `the ${set} set of built-in tasks, seed ${seed}${only ? `, only ${only.join(" or ")}` : ""}`;
}

function matches({ name, half, memory, language }: SuiteTask, pattern: string): boolean {
  return (
    pattern !== "" &&
    [name, half, memory, language].some((label) => picomatch.isMatch(label, pattern, { nocase: true }))
  );
}

/** The chosen tasks in their projects. A project keeps its whole history, however few of its tasks are chosen. */
export function selectProjects({ seed, set = "basic", only = ["*"] }: Selection): SuiteProject[] {
  const projects = drawSuite(seed, oneOf("set", set, SETS));
  const stray = only.find((pattern) => !projects.some(({ tasks }) => tasks.some((task) => matches(task, pattern))));
  if (stray !== undefined)
    throw new CarryoverError("USAGE", `No task matches "${stray}". List them with: carryover bench list`);
  const isChosen = (task: SuiteTask): boolean => only.some((pattern) => matches(task, pattern));
  return projects
    .map((project) => ({ ...project, tasks: project.tasks.filter(isChosen) }))
    .filter((project) => project.tasks.length > 0);
}

/** Leaves out the tasks whose programs this machine lacks. */
export function runnableProjects(selection: Selection): { projects: SuiteProject[]; skipped: Skipped[] } {
  const skipped: Skipped[] = [];
  const projects = selectProjects(selection).filter(({ needs, tasks }) => {
    const missing = ["bash", "git", ...needs].find((program) => program !== "node" && !isOnPath(program));
    if (missing) skipped.push(...tasks.map(({ name }) => ({ name, problem: `It needs ${missing} on the PATH.` })));
    return !missing;
  });
  if (projects.length > 0) return { projects, skipped };
  throw new CarryoverError("NOT_FOUND", `No task can run here. ${skipped[0]?.problem}`);
}
