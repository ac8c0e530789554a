// Times are in `npm run bench:speed`. What makes them hold is counted here: the calls that a hook makes to the system.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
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
  const bash = { tool_name: "Bash", tool_input: { command: "make" }, tool_use_id: "one" };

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
