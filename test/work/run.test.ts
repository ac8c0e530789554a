import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { logText } from "../../src/lifecycle/readable.ts";
import { BIN, cleanEnv } from "../support/scratch.ts";
import { shop } from "./support.ts";

test("`run` takes variables before the program, as a shell does", () => {
  const repo = shop({ "say.js": "console.log(process.env.WORDS)" });
  expect(repo.cli("run", "--", "WORDS=a b=c", "node", "say.js")).toContain("a b=c");
  expect(repo.cli("log", "last")).toContain("$ WORDS='a b=c' node say.js");
});

test("`run` keeps the status and the record of a command whose reader has gone", async () => {
  const script = `process.stdout.on("error", () => process.exit(3)); setInterval(() => console.log("line"), 5);`;
  const repo = shop({ "talk.js": script });
  const options = { cwd: repo.root, env: cleanEnv(repo.home) };
  const child = spawn(process.execPath, [BIN, "run", "--", "node", "talk.js"], options);
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await once(child, "exit")).toEqual([3, null]);
  expect(repo.cli("log", "last")).toContain("$ node talk.js");
});

test("a search of the log shows its match, however long the output around it", () => {
  const noise = "compiling module\n".repeat(2_000);
  const step = { session: "a", step: 1, at: "", kind: "command", text: `$ make\n${noise}Socket timed out\n${noise}` };
  expect(logText({ steps: [step] }, "--from", "socket")).toMatch(/\$ make[\s\S]*Socket timed out/);
});

test("`run` returns with its command, and a job left in the background lives on", async () => {
  const repo = shop();
  const job = "(while [ ! -f go ]; do sleep 0.05; done; echo late; touch done) & echo early; exit 4";
  const options = { cwd: repo.root, env: cleanEnv(repo.home), encoding: "utf8", timeout: 60_000 } as const;
  const ran = spawnSync(process.execPath, [BIN, "run", "--", "sh", "-c", job], options);
  repo.write({ go: "" });
  expect(ran).toMatchObject({ status: 4, stdout: "early\n" });
  await expect.poll(() => existsSync(repo.path("done")), { timeout: 30_000 }).toBe(true);
});
