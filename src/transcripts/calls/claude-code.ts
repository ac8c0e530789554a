import { asObject, asString, type JsonObject } from "../../project/json.ts";
import { exited, type Result } from "./call.ts";
import { tagged } from "./content.ts";

const REJECTED = /^(?:The user doesn't want to|User rejected tool use|Permission for this tool use was denied)/;
const ABORTED = "<error>Command was aborted before completion</error>";
const INTERRUPTED = /^(?:Exit code \d+\s+)?(?:\[Request interrupted|Interrupted by user|Command was aborted)/;
const NOT_RUN =
  /^(?:<tool_use_error>|<carryover|Stopped once by Carryover|Permission (?:to use|for this)|PreToolUse:|Hook PreToolUse|BLOCKED\b|Claude requested permissions|This (?:Bash )?command (?:requires approval|contains multiple)|\w+ operation blocked by hook|Tool permission (?:request|stream)|This command uses shell operators|Command contains [^\n]{1,80}(?:substitution|approval)|[^\n]{1,400} was blocked\. For security, Claude Code)/;

/** The title that a transcript's record gives its session. */
export function claudeTitle(record: JsonObject): string | undefined {
  return asString(record.customTitle ?? record.aiTitle);
}

/** Reads the text of a call that Claude Code marked as an error. */
export function claudeFailure(text: string): Result {
  if (REJECTED.test(text)) {
    const feedback = /(?:[Tt]he user said|reason for the rejection):\s*(.+)/s.exec(text)?.[1];
    return {
      status: "rejected",
      output: "",
      feedback: feedback?.split("\n\nNote: The user's next message")[0]?.trim(),
    };
  }
  if (NOT_RUN.test(text)) return { status: "not-run", output: text };
  const [header = "", code] = /^Exit code (-?\d+)\n?/.exec(text) ?? [];
  const output = text.slice(header.length);
  const wasCutOff = code === "137" && output.includes("This command was cut off");
  if (wasCutOff || INTERRUPTED.test(text) || text.endsWith(ABORTED)) return { status: "interrupted", output };
  return { status: "error", exitCode: code ? Number(code) : undefined, output };
}

/** Reads a call that Claude Code did not mark as an error. `response` is the hook's `tool_response`. */
export function claudeSuccess(output: string, response: unknown): Result {
  const details = asObject(response);
  const handle =
    asString(details.backgroundTaskId ?? details.taskId) ??
    /^Monitor started \(task ([\w-]+)/.exec(output)?.[1] ??
    /^Command (?:running in|was manually|did not complete)[^\n]{0,120}?\bID: ([\w-]+)/.exec(output)?.[1];
  if (handle) return { status: "unknown", output: "", handle };
  if (details.interrupted === true) return { status: "interrupted", output };
  // The host excuses exit 1 from programs such as grep, and only says so here.
  const wasExcused = details.exitMeaning !== undefined || details.returnCodeInterpretation !== undefined;
  return { status: "ok", exitCode: wasExcused ? 1 : undefined, output };
}

/** How a background command ended, from a notification or from the answer to a poll. */
export function claudeBackgroundEnd(text: string): (Result & { callId?: string }) | undefined {
  const status = tagged(text, "status");
  const code = tagged(text, "exit_code") ?? /exit code (-?\d+)\)?\.?$/.exec(tagged(text, "summary") ?? "")?.[1];
  const output = tagged(text, "output") ?? [tagged(text, "stdout"), tagged(text, "stderr")].filter(Boolean).join("\n");
  const handle = tagged(text, "task-id") ?? tagged(text, "task_id") ?? tagged(text, "shell-id");
  const names = { callId: tagged(text, "tool-use-id"), handle };
  if (status === "killed" || status === "stopped") return { status: "interrupted", output, ...names };
  return code === undefined ? undefined : { ...exited(Number(code), output.trim()), ...names };
}
