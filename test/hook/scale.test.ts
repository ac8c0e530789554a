// Times are in `npm run bench:speed`. What makes them hold is counted here: the calls that a hook makes to the system.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { eventsOf } from "../support/journals.ts";
import { createRepo, scratchFolder } from "../support/scratch.ts";
import { Session } from "../work/support.ts";

/** A preload that notes each file that is opened or looked at, each folder listed and each program started. */
const spy = (log: string): string => `
  const calls = [];
  const watch = (module, names) => {
    for (const name of names) {
      const real = module[name];
      module[name] = Object.assign((...args) => (calls.push(name + " " + args[0]), real(...args)), real);
    }
  };
  const fs = require("node:fs");
  watch(fs, ["openSync", "readFileSync", "readdirSync", "opendirSync", "statSync", "lstatSync", "existsSync"]);
  watch(require("node:child_process"), ["spawn", "spawnSync", "execFileSync"]);
  process.on("exit", () => fs.writeFileSync(${JSON.stringify(log)}, calls.join("\\n")));`;

test("prompt and tool hooks start no program, and touch neither the tree's files nor other sessions' journals", () => {
  const repo = createRepo(Object.fromEntries(Array.from({ length: 15 }, (_, n) => [`src/part-${n}.js`, ""])));
  const past = Array.from({ length: 3 }, (_, n) => new Session(repo).asked(`Explain chapter ${n}`).says().id);
  const current = new Session(repo, "claude-code");
  const [preload, log] = ["spy.cjs", "calls"].map((name) => join(scratchFolder(), name)) as [string, string];
  writeFileSync(preload, spy(log));
  // Not a check, whose pass is tied to the tree at once.
  const bash = { tool_name: "Bash", tool_input: { command: "./generate" }, tool_use_id: "one" };

  for (const fields of [
    { hook_event_name: "UserPromptSubmit", prompt: "Add a discount to the basket" },
    { hook_event_name: "PreToolUse", ...bash },
    { hook_event_name: "PostToolUse", ...bash, tool_response: { stdout: "Built." } },
  ]) {
    const input = JSON.stringify({ session_id: current.id, cwd: repo.root, ...fields });
    repo.run(["hook", "claude-code"], { input, env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } });
    const calls = readFileSync(log, "utf8").split("\n");
    expect(calls.join()).toContain(current.id);
    const scanning = new RegExp(`^(?:spawn|execFile)|dirSync .*(?:journal|shop)$|part-\\d|${past.join("|")}`);
    expect(calls.filter((call) => scanning.test(call))).toEqual([]);
  }
});

test("in a large tree the end of a turn starts no git, and a worker then finds the shell's edits", async () => {
  const repo = createRepo({ "cart.js": "" });
  // What counts is the size of git's index. Files that a sparse checkout leaves out fill it quickly.
  const blob = repo.git("rev-parse", "HEAD:cart.js").trim();
  const paths = Array.from({ length: 4_000 }, (_, n) => `${"x".repeat(240)}/${n}`);
  const fill = (args: string[], lines: string[]) =>
    execFileSync("git", ["update-index", ...args], { cwd: repo.root, input: `${lines.join("\n")}\n` });
  fill(
    ["--index-info"],
    paths.map((path) => `100644 ${blob}\t${path}`),
  );
  fill(["--skip-worktree", "--stdin"], paths);
  repo.git("commit", "-qm", "Grow");
  const agent = new Agent(repo);
  agent.start();
  agent.prompt("Change the cart");
  agent.shell("echo total > cart.js");

  const [preload, log] = ["spy.cjs", "calls"].map((name) => join(scratchFolder(), name)) as [string, string];
  writeFileSync(preload, `if (process.argv.includes("hook")) {${spy(log)}}`);
  const input = JSON.stringify({ session_id: agent.id, cwd: repo.root, hook_event_name: "Stop" });
  repo.run(["hook", "claude-code"], { input, env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } });
  expect(readFileSync(log, "utf8")).not.toContain("spawnSync git");
  await expect
    .poll(() => eventsOf(repo, "claude-code", "tree").at(-1), { timeout: 60_000 })
    .toMatchObject({ changed: ["cart.js"] });
});
