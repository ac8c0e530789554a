import { spawn, spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test, vi } from "vitest";
import { deadlineIn, workLimit } from "../../src/project/deadline.ts";
import { Agent } from "../support/agent.ts";
import { eventsOf } from "../support/journals.ts";
import { BIN, CHECKOUT, cleanEnv, createRepo, Scratch, scratchFolder } from "../support/scratch.ts";
import { keep } from "../support/store.ts";

const SILENT = { status: 0, stdout: "", stderr: "" };
const start = (repo: Scratch, id = "one") =>
  JSON.stringify({ session_id: id, cwd: repo.root, hook_event_name: "SessionStart", source: "startup" });

test.each([
  ["nothing", "", /No payload/],
  ["broken JSON", '{"session_id":', /not a JSON object/],
  ["a list", "[]", /not a JSON object/],
])("a hook given %s exits 0 and leaves a note", (_name, input, note) => {
  const repo = createRepo();
  expect(repo.run(["hook", "claude-code"], { input })).toMatchObject(SILENT);
  expect(repo.cli("status")).toMatch(note);
});

test("a hook whose input never closes exits 0 by itself", async () => {
  const repo = createRepo();
  const hook = spawn(process.execPath, [BIN, "hook", "claude-code"], { cwd: repo.root, env: cleanEnv(repo.home) });
  expect(await new Promise((resolve) => hook.on("exit", resolve))).toBe(0);
  expect(repo.cli("status")).toMatch(/No payload/);
});

// Each holds the payload back from the moment that the hook begins to read, and then says so on descriptor 3.
test.each([
  ["the hook gets no core", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100); wake()"],
  ["the host is late with the rest", "setTimeout(wake, 1100)"],
])("a payload is journalled though %s for over a second", async (_name, delay) => {
  const repo = createRepo();
  const preload = new Scratch(scratchFolder());
  preload.write({
    "delay.cjs": `const wake = () => require("node:fs").writeSync(3, "!");
      process.stdin.once("resume", () => { ${delay} });`,
  });
  const hook = spawn(process.execPath, ["--require", preload.path("delay.cjs"), BIN, "hook", "claude-code"], {
    cwd: repo.root,
    env: cleanEnv(repo.home),
    stdio: ["pipe", "ignore", "ignore", "pipe"],
  });
  hook.stdin?.on("error", () => {}).write(start(repo).slice(0, 10));
  hook.stdio[3]?.on("data", () => hook.stdin?.end(start(repo).slice(10)));
  expect(await new Promise((resolve) => hook.on("exit", resolve))).toBe(0);
  expect(eventsOf(repo, "claude-code", "start")).toHaveLength(1);
});

test.each([".git/carryover/journal", ".git/carryover"])(
  "a hook that cannot write %s exits 0 and leaves a note",
  (blocked) => {
    const repo = createRepo();
    // A file in the folder's place stops even root.
    repo.write({ [blocked]: "" });
    expect(repo.run(["hook", "claude-code"], { input: start(repo) })).toMatchObject(SILENT);
    expect(repo.run(["status"]).stdout).toMatch(/Trouble:.*hook claude-code/);
  },
);

test("a broken config is named, and events are still journalled", () => {
  const repo = createRepo({ ".carryover/config.json": '{\n"guard": oops }' });
  new Agent(repo).prompt("Rewrite the parser");
  expect(repo.run(["resume"])).toMatchObject({ status: 0, stdout: expect.stringContaining("config.json:2") });
  repo.write({ ".carryover/config.json": "\uFEFF{}\r\n" });
  expect(repo.cli("log")).toContain("Rewrite the parser");
});

test("where SQLite's binary cannot load, commands and doctor say why, and hooks still journal", () => {
  const repo = createRepo();
  const copy = new Scratch(scratchFolder());
  for (const name of ["dist", "package.json"]) {
    cpSync(join(CHECKOUT, name), copy.path(name), { recursive: true, filter: (path) => !path.endsWith(".wasm") });
  }
  copy.write({ [`node_modules/@photostructure/sqlite/prebuilds/${process.platform}-${process.arch}/sqlite.node`]: "" });
  const options = { cwd: repo.root, env: cleanEnv(repo.home), input: start(repo), encoding: "utf8" } as const;
  const run = (...args: string[]) => spawnSync(process.execPath, [copy.path("dist/carryover.cjs"), ...args], options);
  expect(run("hook", "claude-code")).toMatchObject(SILENT);
  expect(eventsOf(repo, "claude-code", "start")).toHaveLength(1);
  expect(run("resume")).toMatchObject({ status: 1, stderr: expect.stringContaining("glibc 2.29") });
  expect(run("doctor")).toMatchObject({ status: 1, stdout: expect.stringMatching(/error +store .*glibc 2\.29/) });
});

test("a payload with a byte-order mark and CRLF is read", async () => {
  const repo = createRepo();
  await keep(repo, "Retries use jitter");
  expect(repo.run(["hook", "claude-code"], { input: `\uFEFF${start(repo)}\r\n` }).stdout).toContain("jitter");
});

test("with the off switch set, nothing is captured or said", async () => {
  const repo = createRepo();
  await keep(repo, "Retries use jitter");
  expect(repo.run(["hook", "claude-code"], { input: start(repo), env: { CARRYOVER_DISABLE: "1" } })).toMatchObject(
    SILENT,
  );
  expect(existsSync(repo.path(".git/carryover/journal"))).toBe(false);
});

test("a hook leaves nothing in a folder that is no project", () => {
  const folder = new Scratch(scratchFolder());
  expect(folder.run(["hook", "claude-code"], { input: start(folder) })).toMatchObject(SILENT);
  expect(readdirSync(folder.root)).toEqual([]);
});

test("work in many folders leaves the tree as it was", () => {
  const folders = Array.from({ length: 20 }, (_, n) => `packages/p${n}`);
  const repo = createRepo(Object.fromEntries(folders.map((folder) => [`${folder}/index.ts`, ""])));
  const agent = new Agent(repo);
  agent.start();
  for (const folder of folders) agent.send("UserPromptSubmit", { prompt: "Look around", cwd: repo.path(folder) });
  agent.stop();
  agent.end();
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
  expect(repo.git("rev-list", "--count", "HEAD")).toBe("1\n");
});

test("hooks never make the user's commit fail", async () => {
  const repo = createRepo();
  let running = true;
  const hooks = Promise.all(
    Array.from({ length: 12 }, (_, n) => repo.runAsync(["hook", "claude-code"], { input: start(repo, `s${n}`) })),
  ).finally(() => {
    running = false;
  });
  let commits = 0;
  while (running) {
    repo.write({ "counter.txt": String(++commits) });
    repo.commit();
    await new Promise((resolve) => setImmediate(resolve));
  }
  for (const ran of await hooks) expect(ran).toMatchObject(SILENT);
  expect(repo.git("rev-list", "--count", "HEAD")).toBe(`${commits + 1}\n`);
});

test("hooks never take git's index lock, even when the index could be refreshed", () => {
  const repo = createRepo({ "cart.js": "total\n" });
  utimesSync(repo.path("cart.js"), 1, 1);
  const index = (): Buffer => readFileSync(repo.path(".git/index"));
  const before = index();
  const agent = new Agent(repo);
  agent.start();
  agent.edit("tax.js", "tax\n");
  agent.stop();
  expect(index()).toEqual(before);
  repo.git("status");
  expect(index()).not.toEqual(before);
});

test("the hook's bundle holds no heavy library", () => {
  const inputs: string[] = JSON.parse(readFileSync(join(CHECKOUT, ".cache/hook-inputs.json"), "utf8"));
  const libraries = new Set(
    inputs.flatMap((input) => /node_modules\/((?:@[^/]+\/)?[^/]+)(?!.*node_modules)/.exec(input)?.[1] ?? []),
  );
  expect([...libraries].sort()).toEqual(["node-gyp-build", "picomatch", "porter2", "tokenx", "unbash"]);
});

test("the tests' slow clock is the one that deadlines read", () => {
  const [deadline, limit] = [deadlineIn(60_000), workLimit(60_000)];
  vi.spyOn(process, "uptime").mockReturnValue(process.uptime() + 600);
  const left = [deadline(), limit()];
  vi.restoreAllMocks();
  expect(Math.max(...left)).toBeLessThan(0);
});

test.skipIf(process.platform === "win32")("a hook gives up on a git that hangs, and still briefs", async () => {
  const repo = createRepo();
  await keep(repo, "Retries use jitter");
  const bin = scratchFolder();
  writeFileSync(join(bin, "git"), "#!/bin/sh\nexec sleep 600\n", { mode: 0o755 });
  const env = { ...cleanEnv(repo.home), PATH: bin + delimiter + process.env.PATH };
  const options = { cwd: repo.root, env, input: start(repo), encoding: "utf8", timeout: 100_000 } as const;
  expect(spawnSync(process.execPath, [BIN, "hook", "claude-code"], options)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("jitter"),
  });
});

test("no child process opens a console window on Windows", () => {
  const sources = new Scratch(join(CHECKOUT, "src"));
  const starters = readdirSync(sources.root, { recursive: true, encoding: "utf8" }).filter(
    (file) => file.endsWith(".ts") && /\b(?:spawn|execFile)(?:Sync)?\(/.test(sources.read(file)),
  );
  expect(starters.filter((file) => !sources.read(file).includes("windowsHide: true"))).toEqual([]);
});
