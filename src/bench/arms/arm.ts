import type { SuiteProject, SuiteTask } from "../suite/suite.ts";
import type { Files } from "../suite/template.ts";
import type { Trajectory } from "../trial/trajectory.ts";

/** What an arm gives the agent for one task. */
export interface Context {
  text: string;
  /** Files that it leaves in the agent's home folder. */
  home?: Files;
  /** Carryover's store. An agent that has hooks gets this in place of the text, and hears from them throughout. */
  memory?: Files;
}

/** One way to have a memory. It sees the history and each prompt; only `gold` looks at a task's answer. */
export interface Arm {
  name: string;
  /** What it is, as every report discloses it. */
  about: string;
  /** Builds memory from the history, and gives the context of each of the project's tasks, in order. */
  contexts(project: SuiteProject, history: readonly Trajectory[]): Promise<Context[]>;
}

/** For an arm that has nothing to build. */
export function simpleArm(
  name: string,
  about: string,
  give: (task: SuiteTask, history: readonly Trajectory[]) => Context,
): Arm {
  return { name, about, contexts: async (project, history) => project.tasks.map((task) => give(task, history)) };
}

/** Every arm's memory is put before the prompt in the same words. */
export function instructionWith({ text }: Context, prompt: string): string {
  return text ? `From earlier sessions in this repository:\n${text}\n\nTask: ${prompt}` : prompt;
}
