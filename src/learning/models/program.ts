import { isOnPath, runToEnd } from "../../project/program.ts";
import { oneLine } from "../../project/text.ts";
import type { ProviderRequest } from "./provider.ts";

export function missingProgram(program: string): string | undefined {
  return isOnPath(program) ? undefined : `\`${program}\` is not on the PATH. Install it, or choose another model.`;
}

/** Runs an agent's program on a prompt. Give it an empty folder, where it finds no instructions, `.env` or source. */
export async function runProgram(
  program: string,
  args: string[],
  cwd: string,
  { prompt, signal }: ProviderRequest,
): Promise<{ stdout: string; failure?: string }> {
  // Hooks that an administrator manages run whatever the flags say.
  const env = { ...process.env, CARRYOVER_DISABLE: "1" };
  const { exitCode, stdout, stderr, output } = await runToEnd(program, args, { cwd, env, input: prompt, signal });
  const said = oneLine((stderr || output).slice(-300), 300);
  return { stdout, failure: exitCode === 0 ? undefined : `${program} exited with ${exitCode ?? "a signal"}: ${said}` };
}
