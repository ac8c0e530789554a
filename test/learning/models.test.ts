import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { learningStatus } from "../../src/learning/status.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { readText } from "../../src/project/files.ts";
import { startModel } from "../real-hosts/support/model.ts";
import type { Scratch } from "../support/scratch.ts";
import { briefOf } from "../support/store.ts";
import {
  author,
  CODEGEN,
  configure,
  fakeProgram,
  LESSON,
  learnIn,
  learningRepo,
  NAME,
  record,
  saveFile,
  skillsOf,
} from "./support.ts";

const statusOf = (repo: Scratch) => withStore(repo.root, learningStatus);

function setEnv(variables: Record<string, string>): void {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** A server that answers every request with one status, or never. */
async function faultyServer(status?: number) {
  const server = createServer((_request, response) => {
    if (status) response.writeHead(status).end('{ "error": { "message": "Go away" } }');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { model: "openai-compatible:m", baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1` };
}

describe("HTTP providers", () => {
  test("anthropic sends the key and the schema, and its usage is counted", async () => {
    const repo = learningRepo();
    const server = await startModel(({ body }) =>
      body.tools ? { call: { name: body.tools[0].name, input: LESSON } } : { text: JSON.stringify(LESSON) },
    );
    onTestFinished(server.close);
    setEnv({ ANTHROPIC_API_KEY: "dummy" });
    record(repo, CODEGEN);
    expect((await learnIn(repo, { model: "anthropic:claude-haiku-4-5", baseUrl: server.url })).skills).toMatchObject([
      { name: NAME },
    ]);
    expect(server.requests).toMatchObject([{ headers: { "x-api-key": "dummy" }, body: { model: "claude-haiku-4-5" } }]);
    expect(JSON.stringify(server.requests[0]?.body)).toContain('"hasLesson":{"type":"boolean"');
    expect((await statusOf(repo)).spentToday).toEqual({ calls: 1, tokens: 110 });
  });

  test("openai-compatible reads an answer behind reasoning, offers no tool, and never loads the project's .env", async () => {
    const repo = learningRepo({ ".env": "OPENAI_API_KEY=from-the-project\n" });
    const model = await author(`<think>{ hmm }</think>\n\`\`\`json\n${JSON.stringify(LESSON)}\n\`\`\``);
    record(repo, CODEGEN);
    await repo.runAsync(["learn", "--model", "openai-compatible:qwen3:8b", "--base-url", model.options.baseUrl]);
    expect(await skillsOf(repo)).toMatchObject([{ author: "openai-compatible:qwen3:8b" }]);
    expect(model.requests[0]?.headers.authorization).toBeUndefined();
    expect(model.requests[0]?.body.tools).toBeUndefined();
  });

  test.each([
    ["a refused key is not retried", 401, 1, "HTTP 401: Go away. Check the key in OPENAI_API_KEY."],
    ["an overloaded server is tried three times", 503, 3, "HTTP 503"],
    ["a silent server is left at the deadline", undefined, 1, "no answer within 1 s"],
  ])("%s", async (_, status, calls, message) => {
    const repo = learningRepo();
    configure(repo, { timeoutSeconds: status ? 60 : 1 });
    record(repo, CODEGEN);
    record(repo, CODEGEN);
    expect((await learnIn(repo, await faultyServer(status))).failure).toContain(message);
    expect(await statusOf(repo)).toMatchObject({ queued: 2, spentToday: { calls }, leftToday: { calls: 200 - calls } });
  });
});

test.each([
  ["dailyCalls", 0],
  ["dailyTokens", 50],
])("%s stops a call before it is made", async (cap, amount) => {
  const repo = learningRepo();
  const model = await author(LESSON);
  configure(repo, { [cap]: amount });
  record(repo, CODEGEN);
  expect((await learnIn(repo, model.options)).failure).toContain(`raise "${cap}"`);
  expect(model.requests).toEqual([]);
});

test("a malformed answer saves nothing, exits 1, shows in status and stays queued for a later run", async () => {
  const repo = learningRepo();
  const broken = await author('{"cause": "The tests');
  record(repo, CODEGEN);
  const ran = await repo.runAsync(["learn", ...broken.flags]);
  expect(ran).toMatchObject({ status: 1, stderr: expect.stringContaining("not the JSON that was asked for") });
  expect(ran.stdout).not.toContain("Nothing new");
  expect(broken.requests).toHaveLength(3);
  expect(repo.cli("status")).toMatch(/3 calls.*197 calls[\s\S]*1 session[\s\S]*failed 1 time/);
  await learnIn(repo, (await author(LESSON)).options);
  expect(await statusOf(repo)).toMatchObject({ queued: 0, failures: null, skills: { active: 1 } });
});

describe.skipIf(process.platform === "win32")("command-line providers", () => {
  test.each([
    ["claude", "Not logged in. Please run /login"],
    ["claude", '{"is_error":true,"result":"You have hit your usage limit"}'],
    ["codex", "Sign in with ChatGPT to continue"],
  ])("%s printing %j and exiting 0 is a failure, and the third reaches the brief", async (model, notice) => {
    const repo = learningRepo();
    setEnv(fakeProgram(repo, model, `console.log(${JSON.stringify(notice)})`));
    record(repo, CODEGEN);
    for (let run = 0; run < 3; run++) {
      expect(await briefOf(repo)).not.toContain("learning has failed");
      expect((await learnIn(repo, { model })).failure).toMatch(/login|usage limit|Sign in/);
    }
    expect(await statusOf(repo)).toMatchObject({
      queued: 1,
      failures: { count: 3 },
      skills: { active: 0, pending: 0 },
    });
    expect(await briefOf(repo)).toContain("learning has failed 3 times in a row");
  });

  test("a program that hangs is ended at the deadline, with its child", async () => {
    const repo = learningRepo();
    const pids = join(repo.home, "pids");
    // A shell starts far sooner than Node does on a busy machine.
    setEnv(fakeProgram(repo, "claude", ""));
    saveFile(join(repo.home, "bin/claude"), `#!/bin/sh\nsleep 600 &\necho $$ $! > "${pids}"\nwait\n`);
    configure(repo, { timeoutSeconds: 2 });
    record(repo, CODEGEN);
    expect((await learnIn(repo, { model: "claude" })).failure).toContain("no answer within 2 s");
    const isRunning = (pid: string): boolean => {
      try {
        return process.kill(Number(pid), 0) && !/\) Z /.test(readText(`/proc/${pid}/stat`) ?? "");
      } catch {
        return false;
      }
    };
    await expect
      .poll(() => readText(pids)?.trim().split(" ").map(isRunning), { timeout: 10_000 })
      .toEqual([false, false]);
  });
});

test("the settings are read as people save them, and a bad value is named", async () => {
  const repo = learningRepo();
  const file = join(repo.home, ".config/carryover/learning.json");
  saveFile(file, '\ufeff{\r\n  // cheap\r\n  "Model": " claude:haiku ",\r\n  "dailycalls": "7",\r\n}');
  expect(await statusOf(repo)).toMatchObject({ model: "claude:haiku", leftToday: { calls: 7 } });
  saveFile(file, '{ "dailyCalls": "lots" }');
  await expect(learnIn(repo)).rejects.toThrow('"dailyCalls" must be a whole number');
});
