import type { Event, Session } from "../journal/event.ts";
import type { JsonObject } from "../project/json.ts";

/** The newest version that the format's other readers accept. */
const SCHEMA_VERSION = "ATIF-v1.7";
/** Marks a document whose ids are those of a journal, however plain they look. */
export const EXPORTER = "carryover";

function callStep(id: string, name: string, input: object, content = "", extra?: JsonObject): JsonObject {
  return {
    source: "agent",
    message: "",
    tool_calls: [{ tool_call_id: id, function_name: name, arguments: input }],
    observation: { results: [{ source_call_id: id, content, extra }] },
  };
}

/** Undefined for what Carryover itself measured or said, which is no part of the agent's trajectory. */
function stepOf(event: Event, id: string): JsonObject | undefined {
  switch (event.kind) {
    case "prompt":
      return { source: "user", message: event.text };
    case "message":
    case "turn-end":
      return event.text ? { source: "agent", message: event.text } : undefined;
    case "command": {
      const { command, cwd, shell = "bash", status, exitCode, durationMs, output } = event;
      const isError = status === "ok" || status === "error" ? status === "error" : undefined;
      const extra = { status, exit_code: exitCode, tool_result_is_error: isError, duration_ms: durationMs };
      return callStep(id, shell, { command, cwd }, output, extra);
    }
    case "edit":
      return callStep(id, "edit", { paths: event.paths, diff: event.diff });
    case "read":
      return callStep(id, "read", { paths: event.paths });
    case "plan":
      return callStep(id, "update_plan", { steps: event.steps, merge: event.partial });
    case "feedback": {
      const { command, paths, text } = event;
      return callStep(id, command ? "bash" : "edit", { command, paths }, text, {
        status: "rejected",
        user_feedback: text,
      });
    }
    case "compaction":
      return {
        source: "system",
        message: "",
        extra: { context_management: { type: "compaction", boundary: "replace" } },
      };
    default:
      return undefined;
  }
}

/** A session as an ATIF trajectory. The version has no place for a status or a reward, so they go under `extra`. */
export function atifOf(session: Session, events: readonly Event[]): JsonObject {
  const steps = new Map<string, JsonObject>();
  events.forEach((event, index) => {
    const id = ("callId" in event && event.callId) || `call-${index + 1}`;
    const step = stepOf(event, id);
    if (!step) return;
    // A later event with the same id settles the earlier one, or gives the user's reason for refusing it.
    const key = `${event.kind === "feedback" ? "command" : event.kind} ${id}`;
    const extra = event.agent ? { ...(step.extra as JsonObject), subagent: event.agent } : step.extra;
    steps.delete(key);
    steps.set(key, { timestamp: event.at, ...step, extra });
  });
  return {
    schema_version: SCHEMA_VERSION,
    session_id: session.id,
    agent: { name: session.host, version: "unknown", model_name: session.model },
    steps: [...steps.values()].map((step, index) => ({ step_id: index + 1, ...step })),
    extra: {
      exported_by: EXPORTER,
      task: session.task,
      git_branch: events.find((event) => event.kind === "start")?.branch,
      reward: events.findLast((event) => event.kind === "reward")?.reward,
    },
  };
}
