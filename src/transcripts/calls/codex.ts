import { asNumber, asObject, asString, asStrings, type JsonObject, parseObject } from "../../project/json.ts";
import { type Call, ended, exited, type Result } from "./call.ts";
import { changedLines, diffOf } from "./diff.ts";
import { describeCall } from "./tools.ts";

function milliseconds(seconds: number | undefined): number | undefined {
  return seconds === undefined ? undefined : Math.round(seconds * 1000);
}

/** What the model is told has no code until the command has ended. */
function resultOf(code: number | undefined, output: string): Result {
  return code === undefined ? { status: "unknown", output } : ended(code, output);
}

/** Reads what a shell or patch tool told the model: JSON in early versions, later a header above `Output:`. */
export function codexOutput(text: string): Result {
  const wrapped = text.startsWith('{"') ? parseObject(text) : undefined;
  if (wrapped) {
    const metadata = asObject(wrapped.metadata ?? wrapped);
    const result = resultOf(asNumber(metadata.exit_code), asString(wrapped.output) ?? "");
    return { ...result, durationMs: milliseconds(asNumber(metadata.duration_seconds ?? metadata.wall_time_seconds)) };
  }
  const start = text.slice(0, 300);
  if (/^(?:Wall time: .*\n)?aborted\b/.test(start)) return { status: "interrupted", output: "" };
  if (/^[^\n]{0,200}rejected by user/.test(start)) return { status: "rejected", output: "" };
  const sandboxCode = /^failed in sandbox.*exit code: (\d+)/.exec(start)?.[1];
  if (sandboxCode) return exited(Number(sandboxCode), text);
  if (
    /^(?:\w+ (?:verification )?failed|execution error|failed to parse|patch rejected|approval policy|[\w ]+ blocked by)/.test(
      start,
    )
  ) {
    return { status: "not-run", output: text };
  }
  const divider = /^Output:\n?/m.exec(text);
  if (!divider) return { status: "unknown", output: text };
  const header = text.slice(0, divider.index);
  const code = /^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(header)?.[1];
  const seconds = /^Wall time: (\d+(?:\.\d+)?)/m.exec(header)?.[1];
  return {
    ...resultOf(code ? Number(code) : undefined, text.slice(divider.index + divider[0].length)),
    durationMs: milliseconds(Number(seconds) || undefined),
    handle: /^Process running with session ID (\d+)/m.exec(header)?.[1],
  };
}

function pathOfUrl(url: string): string {
  if (!url.startsWith("file://")) return url;
  // Not `fileURLToPath`: the transcript may come from another platform.
  const path = url.slice("file://".length).replace(/^\/(?=[a-z]:)/i, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Reads a `CommandExecution` item, or the `exec_command_end` event that came before it. */
export function codexExecution(item: JsonObject): { call: Call | undefined; result: Result } {
  const call = describeCall("shell", { command: item.command, cwd: pathOfUrl(asString(item.cwd) ?? "") });
  const output = asString(item.aggregated_output) || asStrings([item.stdout, item.stderr]).join("");
  const code = asNumber(item.exit_code);
  const { secs, nanos } = asObject(item.duration);
  const durationMs = milliseconds((asNumber(secs) ?? 0) + (asNumber(nanos) ?? 0) / 1e9) || undefined;
  if (item.status === "declined") return { call, result: { status: "rejected", output: "" } };
  return { call, result: code === -1 ? { status: "interrupted", output } : { ...exited(code, output), durationMs } };
}

/** Reads a `FileChange` item, or the `patch_apply_end` event that came before it. */
export function codexFileChange(item: JsonObject): { call: Call | undefined; result: Result } {
  const changes = Object.entries(asObject(item.changes)).map(([path, change]) => ({ path, change: asObject(change) }));
  const paths = changes.flatMap(({ path, change }) => [path, ...asStrings(change.move_path)]);
  const diffs = changes.map(({ change }) =>
    change.type === "add"
      ? diffOf("", asString(change.content) ?? "")
      : changedLines(asString(change.unified_diff) ?? ""),
  );
  const failed = item.success === false || item.status === "failed" || item.status === "declined";
  return {
    call: paths.length > 0 ? { kind: "edit", paths, diff: diffs.filter(Boolean).join("\n") } : undefined,
    result: { status: failed ? "error" : "ok", output: "" },
  };
}
