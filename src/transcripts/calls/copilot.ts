import { ended, type Result } from "./call.ts";
import { splitTrailer } from "./content.ts";

const EXIT = /\n?<(?:[^<>\n]{0,40}?(?:shellId|id): (\S+) )?[^<>\n]{0,40}with exit code (-?\d+)>\s*$/;
const RUNNING = /\n?<command [^<>]{0,40}?(?:shellId|sessionId|id): ([\w.-]*\w)[^<>]*>\s*$/;

/** Reads the last line of a Copilot shell result. `handle` is the shell's id, by which later reads name the command. */
export function copilotShellResult(text: string): Result {
  const exit = splitTrailer(text, EXIT);
  if (exit.match) return { ...ended(Number(exit.match[2]), exit.body), handle: exit.match[1] };
  const { body, match } = splitTrailer(text, RUNNING);
  return { status: "unknown", output: body, handle: match?.[1] };
}
