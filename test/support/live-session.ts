import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { ADAPTERS } from "../../src/hosts/adapters.ts";
import { respond } from "../../src/lifecycle/respond.ts";
import { locateProject } from "../../src/project/project.ts";
import { cleanEnv, type Scratch } from "./scratch.ts";

/** Plays a Claude Code session through the hook's code in this process. Each method returns the whole reply. */
export class LiveSession {
  readonly repo: Scratch;
  readonly id: string = randomUUID();

  constructor(repo: Scratch) {
    this.repo = repo;
  }

  send(event: string, fields: object = {}) {
    const payload = { session_id: this.id, cwd: this.repo.root, hook_event_name: event, ...fields };
    const call = ADAPTERS["claude-code"]?.parse(payload, undefined);
    return call ? respond(locateProject(this.repo.root), call) : {};
  }

  start() {
    return this.send("SessionStart", { source: "startup" });
  }

  prompt(prompt: string) {
    return this.send("UserPromptSubmit", { prompt });
  }

  /** Tries a command. Unless it is stopped it is reported as done, or with `really`, run. */
  run(command: string, { really = false } = {}) {
    const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: randomUUID() };
    const reply = this.send("PreToolUse", call);
    if (reply.deny) return reply;
    const options = { shell: true, cwd: this.repo.root, env: cleanEnv(this.repo.home), encoding: "utf8" } as const;
    const { status = 0, stdout = "", stderr = "" } = really ? spawnSync(command, options) : {};
    if (status === 0) this.send("PostToolUse", { ...call, tool_response: { stdout, stderr, interrupted: false } });
    else this.send("PostToolUseFailure", { ...call, error: `Exit code ${status}\n${stdout}${stderr}` });
    return reply;
  }

  /** Tries to write a file. The reply is the stop, or what was said after the edit. */
  write(file: string, content: string) {
    const call = {
      tool_name: "Write",
      tool_input: { file_path: this.repo.path(file), content },
      tool_use_id: randomUUID(),
    };
    const reply = this.send("PreToolUse", call);
    if (reply.deny) return reply;
    this.repo.write({ [file]: content });
    return this.send("PostToolUse", { ...call, tool_response: {} });
  }

  stop({ again = false } = {}) {
    return this.send("Stop", { last_assistant_message: "Done.", stop_hook_active: again });
  }
}
