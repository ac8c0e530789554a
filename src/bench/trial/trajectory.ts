import { packageVersion } from "../../installation.ts";

/** One step of a session that the benchmark scripted or ran. */
export interface TrajectoryStep {
  source: "user" | "agent";
  message: string;
  at: string;
  call?: { name: "bash" | "write_file"; arguments: Record<string, string>; output: string; exitCode?: number };
}

export interface Trajectory {
  id: string;
  agent: string;
  model?: string;
  notes?: string;
  branch?: string;
  steps: TrajectoryStep[];
}

/** The trajectory as an ATIF v1.7 document. */
export function formatTrajectory({ id, agent, model, notes, branch, steps }: Trajectory): string {
  const rows = steps.map(({ source, message, at, call }, index) => {
    const callId = `${id}-${index + 1}`;
    const extra = call?.exitCode === undefined ? undefined : { exit_code: call.exitCode };
    return {
      step_id: index + 1,
      timestamp: at,
      source,
      message,
      tool_calls: call && [{ tool_call_id: callId, function_name: call.name, arguments: call.arguments }],
      observation: call && { results: [{ source_call_id: callId, content: call.output, extra }] },
    };
  });
  const author = { name: agent, version: packageVersion(), model_name: model };
  const extra = branch && { git_branch: branch };
  return `${JSON.stringify({ schema_version: "ATIF-v1.7", session_id: id, agent: author, notes, extra, steps: rows }, null, 2)}\n`;
}

/** The steps as a person would read them, with or without what the commands printed. */
export function plainText(steps: readonly TrajectoryStep[], { output }: { output: boolean }): string {
  const lines = steps.flatMap(({ source, message, call }) => [
    message && `${source}: ${message}`,
    call?.name === "write_file" && `wrote ${call.arguments.path}`,
    call?.name === "bash" && `$ ${call.arguments.command}${call.exitCode ? ` (exit ${call.exitCode})` : ""}`,
    call?.name === "bash" && output && call.output,
  ]);
  return lines.filter(Boolean).join("\n");
}
