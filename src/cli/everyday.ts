import { createProgram, runProgram } from "./program.ts";

/** The commands that an agent runs while it works, and so waits for. */
const COMMANDS = {
  resume: () => import("./commands/resume.ts"),
  recall: () => import("./commands/recall.ts"),
  remember: () => import("./commands/remember.ts"),
  show: () => import("./commands/show.ts"),
  guard: () => import("./commands/guard.ts"),
  finalize: () => import("./commands/finalize.ts"),
  task: () => import("./commands/task.ts"),
  log: () => import("./commands/log.ts"),
  run: () => import("./commands/run.ts"),
};

export type EverydayCommand = keyof typeof COMMANDS;

export async function runEveryday(name: EverydayCommand): Promise<void> {
  await runProgram(await createProgram(COMMANDS[name], name));
}
