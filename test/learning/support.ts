import { randomUUID } from "node:crypto";
import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import type { Event } from "../../src/journal/event.ts";
import { appendEvents, sessionKey } from "../../src/journal/journal.ts";
import { learn } from "../../src/learning/learn.ts";
import type { Lesson } from "../../src/learning/lessons/question.ts";
import type { LearnOptions } from "../../src/learning/operations.ts";
import { listSkills } from "../../src/learning/skills/catalog.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { locateProject } from "../../src/project/project.ts";
import { type ModelRequest, startModel } from "../real-hosts/support/model.ts";
import { createRepo, type Scratch } from "../support/scratch.ts";

export type Act = Event extends infer E ? (E extends Event ? Omit<E, "at"> : never) : never;

export const says = (text: string): Act => ({ kind: "prompt", text });
export const edits = (path: string): Act => ({ kind: "edit", paths: [path] });
export const scores = (reward: number): Act => ({ kind: "reward", reward });
export const replies = (text = "Done."): Act => ({ kind: "turn-end", text });
export const runs = (command: string, output = ""): Act => ({
  kind: "command",
  command,
  status: "ok",
  exitCode: 0,
  output,
});
export const fails = (command: string, output: string): Act => ({
  kind: "command",
  command,
  status: "error",
  exitCode: 1,
  output,
});

export const MISSING_CLIENT = "Error: Cannot find module './generated/client'";

/** The tests fail until the client is generated. */
export const CODEGEN: Act[] = [
  says("Add a discount to the cart."),
  fails("npm test", MISSING_CLIENT),
  runs("npm run codegen"),
  runs("npm test", "12 passing"),
];

export const LESSON: Lesson = {
  cause: "The tests import generated code that is not checked in.",
  evidence: [2],
  hasLesson: true,
  when: "running the tests in a fresh checkout",
  do: ["Run `npm run codegen` before the tests."],
  avoid: "",
  check: "npm test",
};
export const NAME = "use-when-running-tests-in-fresh-checkout";
export const FILE = `.agents/skills/${NAME}/SKILL.md`;

/** A repository whose home is this process's home too, so that library calls and the command share their settings. */
export function learningRepo(files: Record<string, string> = {}): Scratch {
  const repo = createRepo(files);
  for (const name of ["HOME", "USERPROFILE"]) process.env[name] = repo.home;
  return repo;
}

export function saveFile(file: string, text: string): string {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

export function configure(repo: Scratch, settings: object): void {
  saveFile(join(repo.home, ".config/carryover/learning.json"), JSON.stringify(settings));
}

let clock = Date.now() - 10 * 60_000;

/** Journals a session, later than every one before it, and returns its key. */
export function record(
  repo: Scratch,
  acts: Act[],
  { task = undefined as string | undefined, minutesAgo = 0, host = "generic" } = {},
): string {
  const session = { host, id: randomUUID(), origin: "live", root: repo.root, task } as const;
  const events = acts.map((act) => ({ ...act, at: new Date(clock++ - minutesAgo * 60_000).toISOString() }) as Event);
  appendEvents(locateProject(repo.root), session, events);
  return sessionKey(session);
}

/** The same acts as an ATIF transcript. */
export function transcript(acts: Act[], day = "2026-03-01"): string {
  const steps = acts.map((act, index) => {
    const step = { step_id: index + 1, timestamp: `${day}T10:00:${String(index).padStart(2, "0")}Z` };
    if (act.kind === "prompt") return { ...step, source: "user", message: act.text };
    if (act.kind === "reward")
      return { ...step, source: "user", message: `# Verifier result\n\n${act.reward ? "PASS" : "FAIL"}` };
    if (act.kind !== "command") return { ...step, source: "agent", message: "Done." };
    const id = randomUUID();
    return {
      ...{ ...step, source: "agent", message: "" },
      tool_calls: [{ tool_call_id: id, function_name: "bash", arguments: { command: act.command } }],
      observation: { results: [{ source_call_id: id, content: act.output, extra: { exit_code: act.exitCode } }] },
    };
  });
  return JSON.stringify({
    schema_version: "ATIF-v1.7",
    session_id: randomUUID(),
    agent: { name: "a", version: "1" },
    steps,
  });
}

type Script = object | string | ((request: ModelRequest) => object | string);

export const isReading = ({ text }: ModelRequest): boolean => text.includes("never has to say a thing twice");

/** An answer of the reader's. */
export const reading = (fields: object = {}): object => ({
  ...{ title: "", asked: "", done: "", rejected: [], left: [], statements: [], findings: [] },
  ...fields,
});

/**
 * A scripted model on loopback. An object is answered as JSON, and a string as it is. The reader's calls get the second
 * script, and are listed in `readings`, not in `requests`.
 */
export async function author(answer: Script, readerAnswer: Script = reading()) {
  const [requests, readings]: [ModelRequest[], ModelRequest[]] = [[], []];
  const server = await startModel((request) => {
    (isReading(request) ? readings : requests).push(request);
    const script = isReading(request) ? readerAnswer : answer;
    const said = typeof script === "function" ? script(request) : script;
    return { text: typeof said === "string" ? said : JSON.stringify(said) };
  });
  onTestFinished(server.close);
  const options = { model: "openai-compatible:scripted", baseUrl: `${server.url}/v1` };
  return { ...server, requests, readings, options, flags: ["--model", options.model, "--base-url", options.baseUrl] };
}

/** Puts a Node script on the PATH as an agent's program, and returns the variables that find it. */
export function fakeProgram(repo: Scratch, name: string, script: string): { PATH: string } {
  chmodSync(saveFile(join(repo.home, "bin", name), `#!${process.execPath}\n${script}`), 0o755);
  return { PATH: join(repo.home, "bin") + delimiter + process.env.PATH };
}

export const learnIn = (repo: Scratch, options: LearnOptions = {}) =>
  withStore(repo.root, (store) => learn(store, options));
export const skillsOf = (repo: Scratch) => withStore(repo.root, listSkills);

/** Has the scripted author answer one session with these changes to the usual lesson. */
export async function taught(repo: Scratch, acts: Act[], changes: Partial<Lesson> = {}) {
  const { options } = await author({ ...LESSON, ...changes });
  const { sessions } = await learnIn(repo, { ...options, sources: [record(repo, acts)] });
  return sessions[0]!;
}
