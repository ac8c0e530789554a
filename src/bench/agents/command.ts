import { existsSync } from "node:fs";
import { join } from "node:path";
import type { HeadlessHost } from "../../hosts/headless.ts";
import { shell } from "../../learning/gate/place.ts";
import { inEmptyFolder } from "../../project/program.ts";
import { stageScripts, standIns } from "../trial/trial.ts";
import type { Agent } from "./agent.ts";

/** The named variables of our own environment that are set. */
export function passedOn(names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])));
}

/** Any program that takes its prompt on standard input. An exit other than 0 means that it could not do its job. */
export function commandAgent(
  name: string,
  { command, withHooks = command, variables, usage }: HeadlessHost,
  model?: string,
): Agent {
  return {
    name,
    model,
    setup: `Command: ${command}`,
    async run({ instruction, place, signal, hooked }) {
      // Hooks that are installed for the whole machine would give every arm the same extra memory.
      const given = { ...passedOn(variables), MODEL: model ?? "", ...(!hooked && { CARRYOVER_DISABLE: "1" }) };
      const ended = await shell(place, hooked ? withHooks : command, { input: instruction, variables: given, signal });
      if (ended.exitCode === 0 || ended.aborted) return { log: ended.output, ...usage?.(ended.stdout) };
      throw new Error(`The agent exited with ${ended.exitCode ?? "a signal"}: ${ended.output.slice(-300)}`);
    },
  };
}

/** Runs each task's own solution, which shows that the task can be passed on this machine. */
export const oracle: Agent = {
  name: "oracle",
  setup: "Runs solution/solve.sh.",
  run: ({ task, place, signal }) =>
    inEmptyFolder(async (folder) => {
      if (!existsSync(join(task.folder, "solution", "solve.sh"))) throw new Error("It has no solution/solve.sh.");
      stageScripts(join(task.folder, "solution"), folder, { "/solution": folder, ...standIns(task, place) });
      const ended = await shell(place, 'bash "$SOLUTION"', {
        variables: { SOLUTION: join(folder, "solve.sh") },
        signal,
      });
      return { log: ended.output };
    }),
};
