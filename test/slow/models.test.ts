import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { turnLearningOn } from "../../src/learning/automatic.ts";
import { openModel, openModels } from "../../src/learning/models/model.ts";
import type { ModelOptions } from "../../src/learning/operations.ts";
import { learningStatus } from "../../src/learning/status.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { readText } from "../../src/project/files.ts";
import { locateProject } from "../../src/project/project.ts";
import {
  author,
  CODEGEN,
  configure,
  fakeProgram,
  isReading,
  LESSON,
  learnIn,
  learningRepo,
  NAME,
  reading,
  record,
  saveFile,
  says,
  skillsOf,
} from "../learning/support.ts";
import { startModel } from "../real-hosts/support/model.ts";
import type { Scratch } from "../support/scratch.ts";
import { briefOf } from "../support/store.ts";

const statusOf = (repo: Scratch) => withStore(repo.root, learningStatus);

function setEnv(variables: Record<string, string>): void {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

type Reply = { status: number; headers?: Record<string, string>; body?: object };

const finished = (finish_reason = "stop", content = JSON.stringify(LESSON)): Reply => ({
  status: 200,
  body: { choices: [{ index: 0, finish_reason, message: { role: "assistant", content } }] },
});

/** A server that gives these replies in turn and then repeats the last, or never answers. */
async function serverOf(...replies: Reply[]) {
  const requests: { url?: string; at: number; key?: string; body: any }[] = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, at: Date.now(), key: request.headers.authorization, body: await json(request) });
    const reply = replies[requests.length - 1] ?? replies.at(-1);
    if (!reply) return;
    response
      .writeHead(reply.status, reply.headers)
      .end(JSON.stringify(reply.body ?? { error: { message: "Go away" } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, requests, options: { model: "openai-compatible:m", baseUrl: `${url}/v1` } };
}

const ask = (options: ModelOptions) =>
  openModel(options)!.ask({ system: "Answer.", prompt: "Why?", schema: z.object({ cause: z.string() }) });

describe("HTTP providers", () => {
  test("anthropic sends the key and the schema, and its usage is counted", async () => {
    const repo = learningRepo();
    const server = await startModel((request) => {
      const [{ tools }, input] = [request.body, isReading(request) ? reading() : LESSON];
      return tools ? { call: { name: tools[0].name, input } } : { text: JSON.stringify(input) };
    });
    onTestFinished(server.close);
    setEnv({ ANTHROPIC_API_KEY: "dummy" });
    record(repo, CODEGEN);
    expect((await learnIn(repo, { model: "anthropic:claude-haiku-4-5", baseUrl: server.url })).skills).toMatchObject([
      { name: NAME },
    ]);
    expect(server.requests[1]).toMatchObject({
      headers: { "x-api-key": "dummy" },
      body: { model: "claude-haiku-4-5" },
    });
    expect(JSON.stringify(server.requests[1]?.body)).toContain('"hasLesson":{"type":"boolean"');
    expect((await statusOf(repo)).spentToday).toEqual({ calls: 2, tokens: 220 });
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

  test("OPENAI_API_KEY goes to OpenAI, and elsewhere only where apiKeyEnv names it", async () => {
    const repo = learningRepo();
    const { options, requests } = await serverOf(finished());
    setEnv({ OPENAI_API_KEY: "dummy" });
    const payerAt = (baseUrl: string) => openModel({ ...options, baseUrl })?.payer;
    expect(payerAt("https://api.openai.com/v1")).toContain("with the key in OPENAI_API_KEY");
    for (const other of ["http://api.openai.com/v1", "https://api.openai.com.example/v1", "https://myapi.openai.com"]) {
      expect(payerAt(other)).toContain("with no key");
    }
    await ask(options);
    configure(repo, { ...options, baseUrl: "https://another.example/v1", apiKeyEnv: "OPENAI_API_KEY" });
    await ask(options);
    configure(repo, { apiKeyEnv: "OPENAI_API_KEY" });
    await ask(options);
    configure(repo, { baseUrl: options.baseUrl, apiKeyEnv: "OPENAI_API_KEY" });
    turnLearningOn(locateProject(repo.root), { model: "auto" });
    await ask(options);
    expect(requests.map(({ key }) => key)).toEqual([undefined, undefined, "Bearer dummy", "Bearer dummy"]);
  });

  test("a model that refuses max_tokens gets the limit under its newer name", async () => {
    learningRepo();
    const message = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
    const { options, requests } = await serverOf({ status: 400, body: { error: { message } } }, finished());
    await ask(options);
    expect(requests.map(({ body }) => [body.max_tokens, body.max_completion_tokens])).toEqual([
      [2048, undefined],
      [undefined, 2048],
    ]);
  });

  test("Retry-After is waited for, unless it is long", async () => {
    learningRepo();
    const busy = (seconds: string): Reply => ({ status: 429, headers: { "retry-after": seconds } });
    const { options, requests } = await serverOf(busy("0.6"), busy("3600"));
    await expect(ask(options)).rejects.toThrow("It asks us to wait 3600 s");
    expect(requests).toHaveLength(2);
    expect(requests[1]!.at - requests[0]!.at).toBeGreaterThan(550);
  });

  test("an answer that was cut off is reported as that, and not asked for again", async () => {
    learningRepo();
    const { options, requests } = await serverOf(finished("length", '{"cause": "The te'));
    await expect(ask(options)).rejects.toThrow(/cut off at 2048 tokens.*"contextTokens"/);
    expect(requests).toHaveLength(1);
  });

  test("a proxy carries the call, except to a server on this machine", async () => {
    learningRepo();
    const [proxy, local] = [await serverOf(finished()), await serverOf(finished())];
    setEnv({ http_proxy: proxy.url, no_proxy: "" });
    await ask({ ...local.options, baseUrl: "http://model.invalid/v1" });
    await ask(local.options);
    expect(proxy.requests.map(({ url }) => url)).toEqual(["http://model.invalid/v1/chat/completions"]);
    expect(local.requests).toHaveLength(1);
  });

  test.each([
    ["a refused key is not retried", 401, 1, "HTTP 401: Go away. No key was sent. In "],
    ["an overloaded server is tried three times", 503, 3, "HTTP 503"],
    ["a silent server is left at the deadline", undefined, 1, "no answer within 1 s"],
  ])("%s", async (_, status, calls, message) => {
    const repo = learningRepo();
    configure(repo, { timeoutSeconds: status ? 60 : 1 });
    record(repo, CODEGEN);
    record(repo, CODEGEN);
    expect((await learnIn(repo, (await serverOf(...(status ? [{ status }] : []))).options)).failure).toContain(message);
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
  expect(repo.cli("status")).toMatch(/4 calls.*196 calls[\s\S]*1 session[\s\S]*failed 1 time/);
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

  test("auto takes the small model of the session's own host, and never that of another", async () => {
    const repo = learningRepo();
    const calls = join(repo.home, "calls");
    const note = `require("fs").appendFileSync(${JSON.stringify(calls)}, JSON.stringify(process.argv.slice(2)) + "\\n");`;
    const models = [
      { slug: "gpt-9", visibility: "list" },
      { slug: "gpt-8-mini", visibility: "hide" },
      { slug: "gpt-9-mini", visibility: "list" },
    ];
    const said = { item: { type: "agent_message", text: "{}" } };
    fakeProgram(repo, "claude", `${note} console.log('{"structured_output":{}}')`);
    fakeProgram(repo, "codex", `${note} console.log(${JSON.stringify(JSON.stringify({ models, ...said }))})`);
    setEnv({ PATH: join(repo.home, "bin") });
    const modelOf = (host: string) => openModels({ model: "auto" })!.of({ host, root: repo.root });
    expect(modelOf("gemini")).toEqual({ problem: expect.stringContaining("`gemini` is not on the PATH") });
    expect(modelOf("cursor")).toEqual({ problem: expect.stringContaining("no model for sessions of Cursor") });
    for (const model of [modelOf("claude-code"), modelOf("codex")]) {
      if ("ask" in model) await model.ask({ system: "Two\nlines", prompt: "Why?", schema: z.object({}) });
    }
    const [claude, , codex] = readText(calls)!.split("\n");
    expect(claude).toContain('"--model","haiku","--effort","low"');
    expect(codex).toMatch(/model_reasoning_effort=\\"low.*"--model","gpt-9-mini"/);
    // Windows would end an argument at its line break.
    expect(readText(calls)).not.toContain("\\n");
  });

  test.each(["learn", "dream"])("an agent that is logged out does not hold up another's sessions in %s", (command) => {
    const repo = learningRepo();
    const said = { step: 1, quote: "Prices are cents", text: "Prices are cents.", op: "add", sure: true };
    const answer = JSON.stringify({ structured_output: reading({ statements: [said] }) });
    fakeProgram(repo, "codex", `console.log("Sign in with ChatGPT")`);
    const env = fakeProgram(repo, "claude", `console.log(${JSON.stringify(answer)})`);
    for (let session = 0; session < 4; session++) record(repo, [says("Add a cart")], { host: "codex" });
    record(repo, [says(said.quote)], { host: "claude-code" });
    const ran = repo.run([command, "--model", "auto"], { env });
    expect(ran).toMatchObject({ status: 1, stderr: expect.stringContaining("Sign in") });
    expect(repo.cli("recall")).toContain(said.text);
    expect(repo.cli("status")).toContain(`Spent:     ${command === "learn" ? 2 : 4} calls`);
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
  saveFile(file, '\ufeff{\r\n  // cheap\r\n  "Model": " claude:haiku ",\r\n  "daily_calls": "7",\r\n}');
  expect(await statusOf(repo)).toMatchObject({ model: "claude:haiku", leftToday: { calls: 7 } });
  saveFile(file, '{ "dailyCalls": "lots" }');
  await expect(learnIn(repo)).rejects.toThrow('"dailyCalls" must be a whole number');
});
