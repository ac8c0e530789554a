import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { cleanEnv, type Scratch } from "./scratch.ts";

/** Plays a Claude Code session against the real hook. Each method returns what the agent was told. */
export class Agent {
  readonly repo: Scratch;
  readonly id: string;

  constructor(repo: Scratch, id: string = randomUUID()) {
    this.repo = repo;
    this.id = id;
  }

  send(event: string, fields: object = {}): string {
    const reply = this.repo.hook("claude-code", {
      session_id: this.id,
      cwd: this.repo.root,
      hook_event_name: event,
      ...fields,
    });
    const output = reply?.hookSpecificOutput;
    return output?.additionalContext ?? output?.permissionDecisionReason ?? reply?.reason ?? "";
  }

  start(source = "startup"): string {
    return this.send("SessionStart", { source });
  }

  prompt(prompt: string): string {
    return this.send("UserPromptSubmit", { prompt });
  }

  before(command: string): string {
    return this.send("PreToolUse", { tool_name: "Bash", tool_input: { command }, tool_use_id: randomUUID() });
  }

  /** Reports a command's result without running it. */
  ran(command: string, exitCode: number, output = ""): string {
    const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: randomUUID() };
    return exitCode === 0
      ? this.send("PostToolUse", { ...call, tool_response: { stdout: output, stderr: "", interrupted: false } })
      : this.send("PostToolUseFailure", { ...call, error: `Exit code ${exitCode}\n${output}`, is_interrupt: false });
  }

  /** Really runs a command, then reports it. */
  shell(command: string): string {
    const { status, stdout, stderr } = spawnSync(command, {
      shell: true,
      cwd: this.repo.root,
      env: cleanEnv(this.repo.home),
      encoding: "utf8",
    });
    return this.ran(command, status ?? 1, stdout + stderr);
  }

  edit(file: string, content: string): string {
    this.repo.write({ [file]: content });
    const tool_input = { file_path: this.repo.path(file), content };
    return this.send("PostToolUse", { tool_name: "Write", tool_input, tool_use_id: randomUUID(), tool_response: {} });
  }

  stop(words = "Done."): string {
    return this.send("Stop", { last_assistant_message: words, stop_hook_active: false });
  }

  end(): string {
    return this.send("SessionEnd", { reason: "other" });
  }
}
