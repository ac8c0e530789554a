// What the providers that run an agent's program share.
import { type JsonObject, parseObject } from "../../project/json.ts";
import { isOnPath, runToEnd } from "../../project/program.ts";
import { oneLine } from "../../project/text.ts";
import type { ProviderRequest } from "./provider.ts";

export function missingProgram(program: string): string | undefined {
  return isOnPath(program) ? undefined : `\`${program}\` is not on the PATH. Install it, or choose another model.`;
}

interface Run {
  /** Give an empty folder, where the program finds no instructions, `.env` or source. */
  folder: string;
  /** Text with line breaks goes here or in a file. On Windows, an argument ends at its first line break. */
  input?: string;
  /** Added to our own environment. */
  env?: Record<string, string>;
  signal: AbortSignal;
}

export async function runProgram(
  program: string,
  args: string[],
  { folder, input, env, signal }: Run,
): Promise<{ stdout: string; failure?: string }> {
  const { exitCode, stdout, stderr, output } = await runToEnd(program, args, {
    cwd: folder,
    // Some hooks run whatever the flags say, so ours are told to do nothing.
    env: { ...process.env, ...env, PWD: folder, CARRYOVER_DISABLE: "1" },
    input,
    signal,
  });
  // The cause is usually at the end. A cut starts at a whole word, and shows.
  const printed = stderr || output;
  const said = oneLine(printed.length > 300 ? printed.slice(-300).replace(/^\S*/, "…") : printed, 301);
  return { stdout, failure: exitCode === 0 ? undefined : `${program} exited with ${exitCode ?? "a signal"}: ${said}` };
}

/** The events that a program printed, one JSON object a line. */
export function printedEvents(stdout: string): JsonObject[] {
  return stdout.split("\n").map((line) => parseObject(line) ?? {});
}

/** The instructions for a program that cannot be given a schema in any other way. */
export function instructionsWithSchema({ system, schema }: ProviderRequest): string {
  return `${system}\nReply with one JSON object and nothing else. Its schema:\n${JSON.stringify(schema)}`;
}
