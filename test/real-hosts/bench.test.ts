import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { deliveredTask } from "../bench/support.ts";
import { createRepo, scratchFolder } from "../support/scratch.ts";
import { DRIVERS } from "./support/drivers.ts";
import { startModel } from "./support/model.ts";

const PROGRAMS = {
  "claude-code": "claude",
  codex: "codex",
  copilot: "copilot",
  gemini: "gemini",
  opencode: "opencode",
} as const;

const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

test.each(Object.entries(PROGRAMS))(
  "the %s preset has the real host pass a task, with hooks and without",
  async (host, program) => {
    const driver = DRIVERS[host as keyof typeof PROGRAMS];
    const task = deliveredTask();
    // Only an agent that was told the fact can act on it.
    const calls = [driver.shell(task.solution)];
    const model = await startModel((request) => {
      const call = !driver.isAside(request) && request.text.includes(task.facts[0]!) && calls.shift();
      return call ? { call } : { text: "Done." };
    });
    onTestFinished(model.close);

    // A launcher under the host's usual name points it at the scripted model, and passes on the preset's arguments.
    const repo = createRepo();
    const home = scratchFolder();
    const { command, env } = await driver.launch({ url: model.url, home, root: repo.root, prompt: "", resume: false });
    const start = command.slice(
      0,
      command.findIndex((word) => ["-p", "exec", "run"].includes(word)),
    );
    const settings = command.filter((word, index) => word === "-c" || command[index - 1] === "-c");
    const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    const launch = ["env", ...variables, ...start, ...settings].map(quoted).join(" ");
    repo.write({ [`bin/${program}`]: `#!/bin/sh\ncp -Rn ${quoted(home)}/. "$HOME"\nexec ${launch} "$@"\n` });
    chmodSync(repo.path("bin", program), 0o755);

    const args = [
      "bench",
      "run",
      "--tier",
      "agent",
      "--agent",
      host,
      "--only",
      task.name,
      "-k",
      "1",
      "--arm",
      "none",
      "--arm",
      "carryover",
    ];
    const named = host === "gemini" ? ["--agent-model", "gemini-2.5-pro"] : [];
    const { stdout } = await repo.runAsync([...args, ...named, "--timeout", "300", "--out", "run", "--yes", "--json"], {
      env: { PATH: repo.path("bin") + delimiter + process.env.PATH },
    });
    const report = JSON.parse(stdout);
    expect(report).toMatchObject({
      errors: [],
      arms: [
        { arm: "none", passed: 0 },
        { arm: "carryover", passed: 1 },
      ],
    });
    if (host === "claude-code" || host === "codex") expect(report.arms[0].inputTokens).toBe(100);
  },
);
