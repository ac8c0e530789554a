import { asNumber, asString, parseObject } from "../../project/json.ts";
import { ended, type Result } from "./call.ts";
import { claudeFailure, claudeSuccess } from "./claude-code.ts";
import { codexOutput } from "./codex.ts";
import { splitTrailer, tagged } from "./content.ts";
import { copilotShellResult } from "./copilot.ts";

const TRAILER =
  /\n{0,3}(?:\(exit_code=(-?\d+)\)|\[(?:The command completed|Command finished) with exit code (-?\d+)\.?\]|Command exited with code (\d+))\s*$/;

/** Whether it says that the command has ended, or that it is still running. */
function isTelling({ exitCode, handle }: Result): boolean {
  return exitCode !== undefined || handle !== undefined;
}

/** Reads a result in a format that has no field for its status, by the way in which some harness prints one. */
export function printedResult(text: string): Result {
  const opening = /^(?:<exception>[^<]*<\/exception>\s*)?<returncode>(-?\d+)<\/returncode>\s*/.exec(text);
  if (opening) return ended(Number(opening[1]), tagged(text, "output")?.trim() ?? text.slice(opening[0].length));
  const wrapped = text.startsWith("{") ? parseObject(text) : undefined;
  const code = asNumber(wrapped?.returncode);
  if (code !== undefined) return ended(code, asString(wrapped?.output) ?? text);
  const { body, match } = splitTrailer(text, TRAILER);
  if (match) return ended(Number(match[1] ?? match[2] ?? match[3]), body);
  if (/^Exit code \d/.test(text)) return claudeFailure(text);
  const others = [codexOutput, copilotShellResult].map((read) => read(text));
  return others.find(isTelling) ?? { status: "unknown", output: text };
}

/** The same, for a result that comes with a flag for failure, or without one. */
export function flaggedResult(text: string, failed: boolean | undefined): Result {
  const printed = printedResult(text);
  if (failed === undefined || isTelling(printed)) return printed;
  return failed ? claudeFailure(text) : claudeSuccess(text, undefined);
}
