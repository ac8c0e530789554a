import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { selectProjects } from "../../src/bench/suite/select.ts";
import type { AgentTierOptions } from "../../src/bench/tiers/agent.ts";
import { type ModelRequest, startModel } from "../real-hosts/support/model.ts";
import { CHECKOUT, Scratch, scratchFolder } from "../support/scratch.ts";

/** Harbor tasks that are passed by writing "teal" to a file. They use a container's paths, as real ones do. */
export function paintTasks(...names: string[]): Scratch {
  const tasks = new Scratch(scratchFolder());
  for (const name of names) {
    tasks.write({
      [`${name}/task.toml`]: "[agent]\ntimeout_sec = 60.0\n",
      [`${name}/instruction.md`]: `Choose the banner colour for ${name}, and write it to /app/colour.txt.\n`,
      [`${name}/environment/Dockerfile`]: "FROM debian\nCOPY . /app\n",
      [`${name}/environment/colour.txt`]: "grey\n",
      [`${name}/tests/expected.txt`]: "teal\n",
      [`${name}/tests/test.sh`]:
        "cmp /tests/expected.txt /app/colour.txt && r=1 || r=0\necho $r > /logs/verifier/reward.txt\n",
      [`${name}/solution/solve.sh`]: "echo teal > /app/colour.txt\n",
    });
  }
  return tasks;
}

export function runOptions(options: Partial<AgentTierOptions>): AgentTierOptions {
  return { out: join(scratchFolder(), "run"), seed: "1", attempts: 1, concurrency: 1, ...options };
}

/** An OpenAI-compatible server for the length of one test. */
export async function serve(reply: (request: ModelRequest) => string) {
  const model = await startModel((request) => ({ text: reply(request) }));
  onTestFinished(model.close);
  return { url: `${model.url}/v1`, requests: model.requests };
}

/** A built-in task whose deciding fact Carryover delivers with no model, and a command that passes it. */
export function deliveredTask() {
  const task = selectProjects({ seed: "1", only: ["error-tag"] })[0]!.tasks[0]!;
  return { ...task, solution: task.solve(...task.facts) };
}

export const bash = (command: string): string => `\`\`\`bash\n${command}\n\`\`\``;

/** The lines of the Terminal-Bench page's shell blocks. */
export function recipeLines(): string[] {
  const page = readFileSync(join(CHECKOUT, "docs/terminal-bench.md"), "utf8");
  return [...page.matchAll(/```sh\n([\s\S]*?)\n```/g)].flatMap((block) => block[1]!.split("\n"));
}
