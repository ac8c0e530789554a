import { type ChildProcess, spawn } from "node:child_process";
import { existsSync, fstatSync } from "node:fs";
import { constants } from "node:os";
import { StringDecoder } from "node:string_decoder";
import { noteOnCommand } from "../context/notes.ts";
import { noteBeginning } from "../journal/beginnings.ts";
import type { CommandEvent, Session } from "../journal/event.ts";
import { sessionKey } from "../journal/journal.ts";
import { noteTrouble } from "../journal/troubles.ts";
import { dayOf } from "../project/dates.ts";
import { deadlineIn } from "../project/deadline.ts";
import { codeOf } from "../project/errors.ts";
import { relativeTo } from "../project/paths.ts";
import { locateProject, type Project } from "../project/project.ts";
import { currentBranch } from "../project/refs.ts";
import { shellWord } from "../project/shell-words.ts";
import { clipMiddle, fingerprint } from "../project/text.ts";
import { checkpoint } from "../work/checkpoint.ts";
import { observe } from "./digest.ts";
import { withStore } from "./open.ts";
import { liveSession, respond } from "./respond.ts";
import { sweep } from "./sweep.ts";

const KEPT_OUTPUT = 200_000;
const TREE_DEADLINE_MS = 2_000;
/** How long output may go on after the command has ended, before it is taken for a background job's. */
const DRAIN_MS = 200;

const ASSIGNMENT = /^[A-Za-z_]\w*=/;

function quote(word: string): string {
  const name = ASSIGNMENT.exec(word)?.[0] ?? "";
  return name && word === name ? word : name + shellWord(word.slice(name.length));
}

/** One argument that is no file and holds shell syntax is a whole command line. */
function isCommandLine([first = "", ...rest]: string[]): boolean {
  return rest.length === 0 && /[\s|&;<>]/.test(first) && !existsSync(first);
}

type Result = Pick<CommandEvent, "status" | "output" | "durationMs"> & { exitCode: number };

/** A background job would die at its next write to a pipe that no one reads, so a small process reads it from here on. */
function handOver(child: ChildProcess): void {
  for (const name of ["stdout", "stderr"] as const) {
    const pipe = child[name];
    if (!pipe || pipe.destroyed) continue;
    // Our caller may be waiting for a pipe of ours to close.
    const onward = process[name].isTTY || fstatSync(process[name].fd).isFile() ? process[name].fd : "ignore";
    spawn(process.execPath, ["-e", "process.stdin.pipe(process.stdout)"], {
      stdio: [pipe, onward, "ignore"],
      windowsHide: true,
    })
      .on("error", () => {})
      .unref();
    pipe.destroy();
  }
}

/** Runs the command with our own streams, keeping a copy of what it prints. */
function execute(argv: string[]): Promise<Result> {
  // As in a shell, `CI=1 npm test` sets a variable.
  const start = Math.max(
    0,
    argv.findIndex((word) => !ASSIGNMENT.test(word)),
  );
  const variables = Object.fromEntries(argv.slice(0, start).map((word) => word.split(/=(.*)/s, 2)));
  const [program = "", ...args] = argv.slice(start);
  const started = performance.now();
  // On Windows most launchers are batch files, which only a shell can start.
  const shell = isCommandLine(argv) || process.platform === "win32";
  const child = spawn(program, shell ? args.map((arg) => `"${arg.replaceAll('"', '""')}"`) : args, {
    shell,
    env: { ...process.env, ...variables },
    stdio: ["inherit", "pipe", "pipe"],
  });
  let output = "";
  let wasCut = false;
  const keep = (text: string): void => {
    output += text;
    if (output.length > 2 * KEPT_OUTPUT) output = clipMiddle(output, KEPT_OUTPUT);
  };
  for (const name of ["stdout", "stderr"] as const) {
    const decoder = new StringDecoder();
    child[name].on("data", (chunk: Buffer) => keep(decoder.write(chunk))).pipe(process[name], { end: false });
    // A reader such as `head` has gone. The command meets a closed pipe, as it would without us, and is still recorded.
    process[name].removeAllListeners("error").on("error", () => {
      wasCut = true;
      child[name].destroy();
    });
  }
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));

  return new Promise((resolve) => {
    const finish = (status: Result["status"], exitCode: number): void =>
      resolve({ status, exitCode, output, durationMs: Math.round(performance.now() - started) });
    child.on("error", (error) => {
      // The words and the statuses that a shell would give.
      const isMissing = codeOf(error) === "ENOENT";
      const message = `sh: ${program}: ${isMissing ? "command not found" : "Permission denied"}\n`;
      process.stderr.write(message);
      keep(message);
      finish("error", isMissing ? 127 : 126);
    });
    child.on("exit", (code, signal) => {
      const end = (): void => {
        clearTimeout(timer);
        if (signal) finish("interrupted", 128 + constants.signals[signal]);
        else finish(code === 0 ? "ok" : wasCut ? "interrupted" : "error", code ?? 1);
      };
      // What is left in the pipes is taken at once, however slowly our own output is read.
      for (const name of ["stdout", "stderr"] as const) {
        child[name]
          .unpipe()
          .on("data", (chunk: Buffer) => process[name].write(chunk))
          .resume();
      }
      // On a busy machine the timer may fire before the pipes were read, which `setImmediate` waits for.
      const timer = setTimeout(() => setImmediate(handOver, child), DRAIN_MS);
      child.on("close", end);
    });
  });
}

/** Commands that are run this way have no session of their own, so a day's work on one branch counts as one. */
function sessionOf(project: Project): Session {
  const place = fingerprint(`${project.worktree}:${currentBranch(project)}`).slice(0, 6);
  return liveSession(project, "generic", `run-${dayOf(new Date().toISOString())}-${place}`);
}

async function prepare(project: Project, session: Session, command: string): Promise<string | undefined> {
  return withStore(project.root, (store) => {
    const deadline = deadlineIn(TREE_DEADLINE_MS);
    const baseline = checkpoint(project, undefined, sweep(store, deadline), deadline);
    // The exit status must be the command's own, so a trap is only pointed out.
    const planned = { command, cwd: relativeTo(project.root, process.cwd()) };
    const told = noteOnCommand(store, { key: sessionKey(session), session }, planned, "advice");
    observe(store, session, told ? [baseline, told] : [baseline]);
    noteBeginning(project, { sessionId: session.id, cwd: process.cwd() }, command);
    return told?.text;
  });
}

/** Observes a command for an agent that has no hooks, and returns its exit status. Notes go to standard error. */
export async function runObserved(argv: string[]): Promise<number> {
  const cwd = process.cwd();
  const project = locateProject(cwd);
  const session = sessionOf(project);
  const command = isCommandLine(argv) ? argv.join("") : argv.map(quote).join(" ");
  const advise = async (work: () => Promise<string | undefined>): Promise<void> => {
    const note = await work().catch((error) => noteTrouble(project, "run", error));
    if (note) process.stderr.write(`${note}\n`);
  };

  await advise(() => prepare(project, session, command));
  const result = await execute(argv);
  const events: CommandEvent[] = [{ kind: "command", at: new Date().toISOString(), command, cwd, ...result }];
  const moment = { kind: "turn-end", maySendBack: false } as const;
  await advise(
    async () => respond(project, { host: session.host, sessionId: session.id, cwd, events, moment }).context,
  );
  return result.exitCode;
}
