import { randomUUID } from "node:crypto";
import type { HookCall, Reply } from "../../src/hosts/adapter.ts";
import type { CommandEvent, Event } from "../../src/journal/event.ts";
import { respond } from "../../src/lifecycle/respond.ts";
import { locateProject } from "../../src/project/project.ts";
import type { Scratch } from "../support/scratch.ts";

export const MISSING_SCRIPT = 'npm error Missing script: "test"\nnpm error\nnpm error To see a list of scripts, run:';
export const TYPE_ERROR = "src/cart.ts(3,7): error TS2339: Property 'qty' does not exist on type 'Item'.";
export const FAILED_TEST =
  "FAILED tests/test_cart.py::test_total - assert 3 == 4\n===== 1 failed, 2 passed in 0.12s =====";

export function commandEvent(
  command: string,
  exitCode: number,
  output = "",
  more: Partial<CommandEvent> = {},
): CommandEvent {
  const status = exitCode === 0 ? "ok" : "error";
  return {
    kind: "command",
    at: new Date().toISOString(),
    callId: randomUUID(),
    command,
    status,
    exitCode,
    output,
    ...more,
  };
}

/** A live session that goes through the hook's own logic, in this process. */
export class Session {
  readonly repo: Scratch;
  readonly host: string;
  readonly id = randomUUID();

  constructor(repo: Scratch, host = "generic") {
    this.repo = repo;
    this.host = host;
  }

  send(events: Event[], moment: HookCall["moment"] = { kind: "observe" }, cwd = "."): Reply {
    const call = { host: this.host, sessionId: this.id, cwd: this.repo.path(cwd), events, moment };
    return respond(locateProject(this.repo.root), call);
  }

  brief(): string {
    return this.send([], { kind: "brief" }).context ?? "";
  }

  before(command: string, cwd?: string): Reply {
    return this.send([], { kind: "before-command", command }, cwd);
  }

  /** Reports a failure, and returns what the agent then hears. */
  fail(command: string, output: string, more: Partial<CommandEvent> = {}): string {
    return this.send([commandEvent(command, 1, output, more)]).context ?? "";
  }

  pass(command: string, output = "", more: Partial<CommandEvent> = {}): this {
    this.send([commandEvent(command, 0, output, more)]);
    // The next hook that opens the index would read it.
    this.before("true");
    return this;
  }

  edit(path: string, diff?: string): this {
    this.send([{ kind: "edit", at: new Date().toISOString(), paths: [path], diff }]);
    return this;
  }
}

/** One session meets a failure and finds the command that works. */
export function learn(
  repo: Scratch,
  failing: string,
  output: string,
  working: string,
  more: Partial<CommandEvent> = {},
): void {
  const session = new Session(repo);
  session.fail(failing, output, more.at ? { at: more.at } : {});
  session.pass(working, "", more);
}
