import { randomUUID } from "node:crypto";
import type { Moment, Reply } from "../../src/hosts/adapter.ts";
import type { Event, PlanEvent } from "../../src/journal/event.ts";
import { type FinalizeOptions, finalize } from "../../src/lifecycle/finalize.ts";
import { type GuardOptions, guard } from "../../src/lifecycle/guard.ts";
import { indexFileOf, withStore } from "../../src/lifecycle/open.ts";
import { respond } from "../../src/lifecycle/respond.ts";
import { removeDatabase } from "../../src/memory/database.ts";
import { locateProject } from "../../src/project/project.ts";
import { type TaskOptions, task } from "../../src/work/task.ts";
import { tick } from "../support/file-clock.ts";
import { createRepo, Scratch, scratchFolder } from "../support/scratch.ts";

export const SHOP = {
  "package.json": '{ "scripts": { "test": "node --test" } }\n',
  "src/cart.js": "export const total = 1;\n",
  "src/auth/login.js": "export const login = 1;\n",
  "test/cart.test.js": "// cart\n",
  "README.md": "# Shop\n",
};

export function shop(files: Record<string, string> = {}): Scratch {
  return createRepo({ ...SHOP, ...files });
}

export function cloneOf(repo: Scratch): Scratch {
  const clone = new Scratch(scratchFolder());
  clone.git("clone", "-q", repo.root, ".");
  return clone;
}

export function deleteIndex(repo: Scratch): void {
  removeDatabase(indexFileOf(locateProject(repo.root)));
}

/** A change that no tool reports. */
export function change(repo: Scratch, file: string, content = `${randomUUID()}\n`): void {
  tick();
  repo.write({ [file]: content });
}

type Untimed<T> = T extends Event ? Omit<T, "at"> : never;

/** A session that calls the hook's logic in this process, which spares a start of Node for each step. */
export class Session {
  readonly repo: Scratch;
  readonly host: string;
  readonly id = randomUUID();
  readonly brief: string;

  constructor(repo: Scratch, host = "codex") {
    this.repo = repo;
    this.host = host;
    this.brief = this.send({ kind: "start" }, { kind: "brief" }).context ?? "";
  }

  send(event: Untimed<Event> | undefined, moment: Moment = { kind: "observe" }): Reply {
    const events = event ? [{ at: new Date().toISOString(), ...event } as Event] : [];
    const call = { host: this.host, sessionId: this.id, cwd: this.repo.root, events, moment };
    return respond(locateProject(this.repo.root), call);
  }

  hear(text: string): string {
    return this.send({ kind: "prompt", text }, { kind: "prompt", text }).context ?? "";
  }

  asked(text: string): this {
    this.hear(text);
    return this;
  }

  edits(...paths: string[]): this {
    for (const path of paths) change(this.repo, path);
    this.send({ kind: "edit", paths });
    return this;
  }

  reads(path: string): string {
    return this.send({ kind: "read", paths: [path] }, { kind: "touch", paths: [path] }).context ?? "";
  }

  ran(command: string, exitCode = 0, output = ""): this {
    this.send({ kind: "command", command, status: exitCode === 0 ? "ok" : "error", exitCode, output });
    return this;
  }

  git(...args: string[]): this {
    this.repo.git(...args);
    return this.ran(`git ${args.join(" ")}`);
  }

  plans(steps: PlanEvent["steps"], partial = false): this {
    this.send({ kind: "plan", steps, partial });
    return this;
  }

  before(command: string): Reply {
    return this.send(undefined, { kind: "before-command", command });
  }

  closes(text: string): Reply {
    return this.send({ kind: "turn-end", text }, { kind: "turn-end", maySendBack: true });
  }

  says(text = "Done."): this {
    this.closes(text);
    return this;
  }

  compacts(): string {
    return this.send({ kind: "compaction" }, { kind: "brief" }).context ?? "";
  }
}

export async function tasks(repo: Scratch, options: TaskOptions) {
  return (await withStore(repo.root, (store) => task(store, options))).tasks;
}

export async function startTask(repo: Scratch, goal: string, options: Partial<TaskOptions> = {}): Promise<string> {
  return (await tasks(repo, { action: "start", goal, ...options }))[0]?.id ?? "";
}

export function finalized(repo: Scratch, options: FinalizeOptions = {}) {
  return withStore(repo.root, (store) => finalize(store, options));
}

export function guarded(repo: Scratch, options: GuardOptions = {}) {
  return withStore(repo.root, (store) => guard(store, options));
}
